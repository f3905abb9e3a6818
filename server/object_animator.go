package server

import (
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
	"github.com/gasmirror/gasmirror/server/internal/component"
)

// Animator is an object's NetworkAnimator. Names are those of the manifest, and one that it lacks is an error.
// An owner that drives the animator is not sent these changes, apart from the parameters and states that it spawns with.
type Animator struct {
	object *Object
	shared *component.Animator
}

// Animator returns its first animator, or nil.
func (o *Object) Animator() *Animator {
	if all := o.Animators(); len(all) > 0 {
		return all[0]
	}
	return nil
}

// Animators returns its animators in the order of its components.
func (o *Object) Animators() (all []*Animator) {
	for _, c := range o.subject.Components {
		if shared, ok := c.(*component.Animator); ok {
			all = append(all, &Animator{o, shared})
		}
	}
	return all
}

// Float returns the value of a float parameter.
func (a *Animator) Float(name string) (float32, error) {
	value, err := a.value(name, mirrorproto.FloatParameter)
	return float32(value), err
}

// Int returns the value of an int parameter.
func (a *Animator) Int(name string) (int32, error) {
	value, err := a.value(name, mirrorproto.IntParameter)
	return int32(value), err
}

// Bool returns the value of a bool parameter.
func (a *Animator) Bool(name string) (bool, error) {
	value, err := a.value(name, mirrorproto.BoolParameter)
	return value != 0, err
}

func (a *Animator) value(name string, of mirrorproto.ParameterType) (float64, error) {
	index, err := animator.FindParameter(a.shared.Settings, name, of)
	if err != nil {
		return 0, err
	}
	return a.shared.Value(index), nil
}

// SetFloat sets a float parameter.
func (a *Animator) SetFloat(name string, value float32) error {
	return a.setValue(name, mirrorproto.FloatParameter, float64(value))
}

// SetInt sets an int parameter.
func (a *Animator) SetInt(name string, value int32) error {
	return a.setValue(name, mirrorproto.IntParameter, float64(value))
}

// SetBool sets a bool parameter.
func (a *Animator) SetBool(name string, on bool) error {
	if on {
		return a.setValue(name, mirrorproto.BoolParameter, 1)
	}
	return a.setValue(name, mirrorproto.BoolParameter, 0)
}

func (a *Animator) setValue(name string, of mirrorproto.ParameterType, value float64) error {
	index, err := animator.FindParameter(a.shared.Settings, name, of)
	if err == nil && !a.shared.SetValue(index, value) {
		return fmt.Errorf("%s must be within ±%v, not %v", name, component.MaxFloat, value)
	}
	return a.outcome(err)
}

// SetTrigger sets a trigger on the clients that have the object at the end of this tick.
func (a *Animator) SetTrigger(name string) error { return a.setTrigger(name, true) }

// ResetTrigger resets a trigger.
func (a *Animator) ResetTrigger(name string) error { return a.setTrigger(name, false) }

func (a *Animator) setTrigger(name string, raised bool) error {
	index, err := animator.FindParameter(a.shared.Settings, name, mirrorproto.TriggerParameter)
	if err == nil {
		a.shared.SetTrigger(index, raised)
	}
	return a.outcome(err)
}

// Play jumps to a state, such as "Run" or "Base Layer.Run", at a normalized time: 0 is its start, and 1 its end.
func (a *Animator) Play(state string, time float32) error {
	layer, found, err := animator.FindState(a.shared.Settings, state)
	if err == nil && !a.shared.Play(layer, found, time) {
		return fmt.Errorf("a normalized time must be within ±%v, not %v", component.MaxTime, time)
	}
	return a.outcome(err)
}

// State returns the state that a layer was last played in, or that its owner last reported, with its normalized time.
// The server runs no transitions. The state of a synced layer is "".
func (a *Animator) State(layer string) (state string, time float32, err error) {
	index, err := animator.FindLayer(a.shared.Settings, layer)
	if err != nil {
		return "", 0, err
	}
	now := a.shared.Layer(index)
	if found := a.shared.State(index, now.State); found != nil {
		state = found.Name
	}
	return state, now.Time, nil
}

// Weight returns a layer's weight.
func (a *Animator) Weight(layer string) (float32, error) {
	index, err := animator.FindLayer(a.shared.Settings, layer)
	if err != nil {
		return 0, err
	}
	return a.shared.Layer(index).Weight, nil
}

// SetWeight sets a layer's weight.
func (a *Animator) SetWeight(layer string, weight float32) error {
	index, err := animator.FindLayer(a.shared.Settings, layer)
	if err == nil && !a.shared.SetWeight(index, weight) {
		return fmt.Errorf("a layer's weight must be from 0 to 1, not %v", weight)
	}
	return a.outcome(err)
}

// Speed returns the speed at which it plays, which is 1 at first.
func (a *Animator) Speed() float32 { return a.shared.Speed() }

// SetSpeed sets the speed at which it plays.
func (a *Animator) SetSpeed(speed float32) error {
	if !a.shared.SetSpeed(speed) {
		return fmt.Errorf("an animator's speed must be from 0 to %d, not %v", component.MaxSpeed, speed)
	}
	return a.outcome(nil)
}

func (a *Animator) outcome(err error) error {
	if err == nil && a.object.subject.Gone() {
		return errGone
	}
	return err
}
