package component

import (
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
)

// cmdState is the id of the Command by which our adapter reports a layer's state. No stock function has it in any release.
// Its arguments are a u8 layer, a fixed i32 state hash and an f32 normalized time.
const cmdState = 0x6761

// Command lets nothing through that would make another client log an error or a warning.
// Unlike a stock server, it takes no speed from an owner that has no authority over the animator.
func (v *animatorView) Command(hash uint16, args []byte, _ float64) error {
	function, stock := animator.FunctionOf(hash)
	if !stock && hash != cmdState {
		return v.animator.body.subclassCommand(v.Slot, hash, args)
	}
	if !v.Writes() {
		return nil
	}
	if v.Settings().Bare() {
		v.refuse("the manifest does not list its layers")
		return nil
	}
	r := mirrorproto.NewReader(args)
	if stock {
		v.takeCall(r, function)
	} else {
		v.takeState(r)
	}
	if errors.Is(r.Err(), animator.ErrOtherController) {
		v.refuse(r.Err().Error())
		return nil
	}
	return r.Err()
}

func (v *animatorView) takeCall(r *mirrorproto.Reader, function animator.Function) {
	a := v.animator
	values := slices.Clone(a.state.Values)
	call := animator.ReadCall(r, function, a.Settings, values)
	if r.Err() != nil {
		return
	}
	switch function {
	case animator.CmdAnimation:
		v.takeValues(values)
		v.takeLayer(int(call.Index), call.Layer)
	case animator.CmdParameters:
		v.takeValues(values)
	case animator.CmdTrigger, animator.CmdResetTrigger:
		v.takeTrigger(call.Trigger, function == animator.CmdTrigger)
	case animator.CmdSpeed:
		v.checkRange(a.SetSpeed(call.Speed))
	}
}

func (v *animatorView) takeValues(values []float64) {
	for i, value := range values {
		v.checkRange(v.animator.SetValue(i, value))
	}
}

func (v *animatorView) takeLayer(index int, sent animator.Layer) {
	if !v.hasLayer(index) {
		return
	}
	v.checkRange(v.animator.SetWeight(index, min(max(sent.Weight, 0), 1)))
	if state := v.stateOf(index, sent.State); state != nil {
		v.checkRange(v.animator.Play(index, state, sent.Time))
	}
}

func (v *animatorView) takeState(r *mirrorproto.Reader) {
	index, hash, time := int(r.Uint8()), int32(r.Uint32()), r.Float32()
	if r.Err() != nil || !v.hasLayer(index) {
		return
	}
	if state := v.stateOf(index, hash); state != nil {
		v.checkRange(v.animator.Follow(index, state, time))
	}
}

func (v *animatorView) takeTrigger(hash int32, raised bool) {
	index := slices.IndexFunc(v.animator.Settings.Parameters, func(p mirrorproto.AnimatorParameter) bool {
		return p.Hash == hash && p.Type == mirrorproto.TriggerParameter
	})
	if index < 0 {
		v.refuse("the manifest has no such trigger")
		return
	}
	v.animator.SetTrigger(index, raised)
}

func (v *animatorView) hasLayer(index int) bool {
	has := 0 <= index && index < len(v.animator.layers)
	if !has {
		v.refuse("the manifest has no such layer")
	}
	return has
}

// stateOf returns nil if there is nothing to play. A synced layer follows its source.
func (v *animatorView) stateOf(layer int, hash int32) *mirrorproto.AnimatorState {
	if hash == 0 || len(v.animator.Settings.Layers[layer].States) == 0 {
		return nil
	}
	state := v.animator.State(layer, hash)
	if state == nil {
		v.refuse("the manifest has no such state")
	}
	return state
}

func (v *animatorView) checkRange(ok bool) {
	if !ok {
		v.refuse("a number is out of range")
	}
}

func (v *animatorView) refuse(reason string) {
	const message = "something that an owner's animator sent is not passed on: if the prefab has changed, export the manifest again"
	name := v.Subject().Prefab.Name
	v.Warn(name+"/animator", message, "prefab", name, "reason", reason)
}
