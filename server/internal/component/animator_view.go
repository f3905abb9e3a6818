package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// playedOut is the normalized time at which a state ends, or loops.
const playedOut = 1

// animatorView is a NetworkAnimator as one client has it.
type animatorView struct {
	replica.Slot
	animator *Animator
	version  uint64 // that the client has
	inSpawn  bool
	writing  bool // as far as the client has been told
	// What the client lacks, whatever its version.
	lacksValues, lacksStates, lacksSpeed bool
	// triggersFrom is the tick from which a new client is sent triggers, whatever its version.
	triggersFrom gas.Tick
}

func (a *Animator) View(slot replica.Slot) replica.ComponentView {
	if v, again := slot.Before().(*animatorView); again && !slot.Survived() {
		v.inSpawn = false // its states would start over
		return v
	}
	v := &animatorView{Slot: slot, animator: a, version: a.version, writing: slot.Writes(), triggersFrom: a.world.Tick()}
	if v.Settings().Bare() {
		return v
	}
	v.inSpawn = a.playable() && slot.Visible()
	if v.writing && !slot.Survived() {
		v.adoptOwners()
	} else {
		v.lacksValues, v.lacksStates, v.lacksSpeed = !v.inSpawn, !v.inSpawn, !v.inSpawn
		v.Hurry()
	}
	return v
}

// adoptOwners sets what a new client that drives the animator cannot be told to what it starts with.
func (v *animatorView) adoptOwners() {
	a := v.animator
	a.SetSpeed(1)
	if !v.inSpawn {
		for i, p := range a.Settings.Parameters {
			a.SetValue(i, p.Default)
		}
	}
}

func (v *animatorView) Visible() bool { return v.inSpawn }

func (v *animatorView) WriteInitial(w *mirrorproto.Writer) {
	state := v.animator.state
	state.Layers = make([]animator.Layer, len(state.Layers))
	for i := range state.Layers {
		state.Layers[i] = v.animator.Layer(i)
		if v.Survived() && v.animator.layers[i].unsure {
			// The client's own state is the better one. It plays some state in any case, and 0 is the one that it is in.
			state.Layers[i].State, state.Layers[i].Time = 0, playedOut
		}
	}
	state.WriteInitial(w, v.animator.Settings)
}

func (v *animatorView) Due() gas.Tick {
	if v.version == v.animator.version {
		return replica.Never
	}
	return 0
}

// HandOver sends a new owner what it lacks while it still listens. A former one's last changes may not have counted.
func (v *animatorView) HandOver() {
	switch {
	case v.Settings().Bare():
	case v.Writes() && !v.writing:
		v.sendCalls()
	case !v.Writes() && v.writing:
		v.lacksValues, v.lacksSpeed = true, true
	}
	v.writing = v.Writes()
}

func (v *animatorView) Update(gas.Tick) bool {
	speedChanged := v.lacksSpeed || v.animator.speedSetIn > v.version
	if !v.writing { // it would ignore an echo, or in older releases set a trigger twice
		v.sendCalls()
	}
	v.version, v.triggersFrom = v.animator.version, replica.Never
	v.lacksValues, v.lacksStates, v.lacksSpeed = false, false, false
	return speedChanged && !v.writing && v.Slot.Visible()
}

func (v *animatorView) WriteDelta(w *mirrorproto.Writer) { v.animator.state.WriteDelta(w) }

// sendCalls keeps a stock sender's order: parameters, then layers. Triggers come last, so that their conditions hold.
func (v *animatorView) sendCalls() {
	a := v.animator
	var changed animator.Mask
	for i, p := range a.parameters {
		if a.Settings.Parameters[i].Type != mirrorproto.TriggerParameter && (v.lacksValues || p.setIn > v.version) {
			changed |= animator.Bit(i)
		}
	}
	if changed != 0 {
		v.send(animator.Call{Function: animator.RPCParameters, Mask: changed})
	}
	for i := range a.layers {
		v.sendLayer(i)
	}
	for i, p := range a.parameters {
		settings := a.Settings.Parameters[i]
		news := p.setIn > v.version || p.raised && p.setAt >= v.triggersFrom
		missed := p.setAt < a.world.Tick()-1 // while the client changed scene
		switch {
		case settings.Type != mirrorproto.TriggerParameter || !news || missed:
		case p.raised:
			v.send(animator.Call{Function: animator.RPCTrigger, Trigger: settings.Hash})
		default:
			v.send(animator.Call{Function: animator.RPCResetTrigger, Trigger: settings.Hash})
		}
	}
}

func (v *animatorView) sendLayer(index int) {
	l, now := v.animator.layers[index], v.animator.Layer(index)
	switch {
	case v.lacksStates || l.playedIn > v.version:
	case v.lacksValues || l.weighedIn > v.version:
		now.State, now.Time = 0, 0
	default:
		return
	}
	v.send(animator.Call{Function: animator.RPCAnimation, Index: int32(index), Layer: now})
}

func (v *animatorView) send(c animator.Call) {
	v.RPC(mirrorproto.Reliable, c.Function.Hash(v.Link().Version), func(w *mirrorproto.Writer) {
		c.Write(w, v.animator.Settings, v.animator.state.Values)
	})
}

// Read passes over a state, which no stock client sends.
func (v *animatorView) Read(*mirrorproto.Reader, replica.Origin) error {
	return mirrorproto.SkipComponent
}

func (v *animatorView) Overrule() {}
