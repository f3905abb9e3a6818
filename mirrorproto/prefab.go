package mirrorproto

import "slices"

// Prefab is what both ends must agree on about a networked prefab or scene
// object, since none of it is on Mirror's wire.
type Prefab struct {
	Name    string
	AssetID uint32 // 0 for a scene object
	SceneID uint64 // 0 for a prefab
	// Scale is what a prefab spawns with. Nil stands for 1 on each axis.
	Scale *Vector3
	// Components are its NetworkBehaviours, in Unity's order. There are at most 64.
	Components []Component
}

// Component is one NetworkBehaviour of a prefab, with its settings in the inspector.
type Component struct {
	// Type is the C# class with its namespace.
	Type string
	// FromOwner is the sync direction Client To Server.
	FromOwner bool
	// OwnerOnly is the sync mode Owner.
	OwnerOnly bool
	// Hybrid is the sync method Hybrid.
	Hybrid bool
	// Transform is set for the NetworkTransform that moves the object itself.
	Transform *Transform
}

// Transform holds the settings of a NetworkTransform.
type Transform struct {
	// Unreliable is set for NetworkTransformUnreliable.
	Unreliable bool
	// Position, Rotation and Scale say which parts are synchronized.
	Position, Rotation, Scale         bool
	CompressRotation                  bool
	PositionPrecision, ScalePrecision float32
	// Interval is the sync interval in seconds.
	Interval float64
	// AllowTeleport lets the owner's CmdTeleport through.
	AllowTeleport bool
}

// TransformIndex returns the index of the component with a Transform, or -1.
func (p *Prefab) TransformIndex() int {
	return slices.IndexFunc(p.Components, func(c Component) bool { return c.Transform != nil })
}
