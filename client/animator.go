package client

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
)

// Animator is what a client has been told of an object's NetworkAnimator. It runs no state machine.
// If it syncs from this client, changes to its State are sent.
type Animator struct {
	// Settings has the parameters and layers, in the order of State's.
	Settings *mirrorproto.Animator
	animator.State
	// Triggers counts how often each parameter has been set as a trigger.
	Triggers []int

	object *Object
	index  int
	sent   animator.State
}

// Animator returns its first animator, or nil.
func (o *Object) Animator() *Animator {
	for _, c := range o.components {
		if a, ok := c.(*Animator); ok {
			return a
		}
	}
	return nil
}

func newAnimator(o *Object, index int) *Animator {
	settings := o.prefab.Components[index].Animator
	return &Animator{
		Settings: settings, State: animator.NewState(settings), Triggers: make([]int, len(settings.Parameters)),
		object: o, index: index, sent: animator.NewState(settings),
	}
}

func (a *Animator) read(r *mirrorproto.Reader, initial bool) error {
	if initial {
		a.ReadInitial(r, a.Settings)
	} else {
		a.ReadDelta(r)
	}
	a.sent = a.Clone()
	return r.Err()
}

func (a *Animator) call(hash uint16, args []byte) error {
	function, known := animator.FunctionOf(hash)
	if !known || a.object.writes(a.index) {
		return nil
	}
	r := mirrorproto.NewReader(args)
	switch call := animator.ReadCall(r, function, a.Settings, a.Values); {
	case r.Err() != nil:
		return r.Err()
	case function == animator.RPCAnimation:
		if call.Index < 0 || int(call.Index) >= len(a.Layers) {
			return errors.New("the server animates a layer that its layout lacks")
		}
		if call.Layer.State == 0 {
			a.Layers[call.Index].Weight = call.Layer.Weight
		} else {
			a.Layers[call.Index] = call.Layer
		}
	case function == animator.RPCTrigger:
		for i, p := range a.Settings.Parameters {
			if p.Hash == call.Trigger {
				a.Triggers[i]++
			}
		}
	}
	a.sent = a.Clone()
	return nil
}

// update sends only Commands.
func (a *Animator) update(time.Duration) (bool, error) {
	calls := a.changes()
	for _, call := range calls {
		w := a.object.client.writer()
		call.Write(w, a.Settings, a.Values)
		if err := a.object.command(mirrorproto.Reliable, a.index, call.Function.Hash(a.object.client.options.Mirror), w.Bytes()); err != nil {
			return false, err
		}
	}
	if len(calls) > 0 {
		a.sent = a.Clone()
	}
	return false, nil
}

func (a *Animator) changes() (calls []animator.Call) {
	var changed animator.Mask
	for i, sent := range a.sent.Values {
		if a.Values[i] != sent {
			changed |= animator.Bit(i)
		}
	}
	if changed != 0 {
		calls = append(calls, animator.Call{Function: animator.CmdParameters, Mask: changed})
	}
	for i, sent := range a.sent.Layers {
		layer := a.Layers[i]
		if layer == sent {
			continue
		}
		if layer.State == sent.State && layer.Time == sent.Time {
			layer.State, layer.Time = 0, 0
		}
		calls = append(calls, animator.Call{Function: animator.CmdAnimation, Index: int32(i), Layer: layer})
	}
	if a.Speed != a.sent.Speed {
		calls = append(calls, animator.Call{Function: animator.CmdSpeed, Speed: a.Speed})
	}
	return calls
}

func (*Animator) writeDelta(*mirrorproto.Writer) {}
