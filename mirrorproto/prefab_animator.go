package mirrorproto

import "hash/crc32"

// Animator describes the controller of a NetworkAnimator. With no layers, nothing is known of it.
type Animator struct {
	// Parameters are in the controller's order, without those that curves drive. There are at most 255.
	Parameters []AnimatorParameter
	// Layers are in the controller's order. There are at most 255.
	Layers []AnimatorLayer
}

// ParameterType is the type of an [AnimatorParameter].
type ParameterType uint8

// The types of parameter.
const (
	FloatParameter ParameterType = iota
	IntParameter
	BoolParameter
	TriggerParameter
)

// AnimatorParameter is one parameter of a controller.
type AnimatorParameter struct {
	Name string
	Hash int32
	Type ParameterType
	// Default is 0 or 1 for a bool.
	Default float64
}

// AnimatorLayer is one layer of a controller.
type AnimatorLayer struct {
	Name   string
	Weight float32
	// States has the default state first. It is empty for a layer that cannot be played, such as a synced one.
	States []AnimatorState
}

// AnimatorState is one state of a layer.
type AnimatorState struct {
	// Name is its path within the layer, such as "Run" or "Air.Fall".
	Name string
	// Hash is that of its full path, which begins with the layer's name.
	Hash int32
	// Seconds is its length at normal speed, or 0 if that is not known.
	Seconds float32
}

// AnimatorHash is Unity's Animator.StringToHash.
func AnimatorHash(name string) int32 { return int32(crc32.ChecksumIEEE([]byte(name))) }
