package component

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// The bounds of what clients are sent, far beyond any real use.
const (
	MaxSpeed = 1000
	MaxTime  = 1e7
	MaxFloat = 1e18
)

// Animator is a NetworkAnimator. It runs no state machine: it holds the parameters, and for each layer
// the last state that it was told of, whose time it advances.
//
// Each change takes the next version. A view sends what is newer than its own, so changes between two updates merge.
type Animator struct {
	body     *Body
	subject  *replica.Subject
	world    *gas.World
	Settings *mirrorproto.Animator

	state      animator.State
	parameters []parameter
	layers     []layer
	speedSetIn uint64
	version    uint64
}

type parameter struct {
	setIn uint64
	// For a trigger:
	raised bool
	setAt  gas.Tick
}

type layer struct {
	playedIn, weighedIn uint64
	since               gas.Tick // when its state had the time that is kept
	seconds             float32  // the state's length, or 0
	// unsure says that a trigger may have led clients on from its state.
	unsure bool
}

// NewAnimator returns the component with that index among those of the body's subject.
func NewAnimator(body *Body, index int) *Animator {
	settings := body.subject.Prefab.Components[index].Animator
	a := &Animator{body: body, subject: body.subject, world: body.world, Settings: settings, state: animator.NewState(settings)}
	a.parameters, a.layers = make([]parameter, len(settings.Parameters)), make([]layer, len(settings.Layers))
	for i, l := range settings.Layers {
		if len(l.States) > 0 {
			a.Follow(i, &l.States[0], 0)
		}
	}
	return a
}

// changed returns the version of a change.
func (a *Animator) changed() uint64 {
	a.version++
	a.subject.Changed()
	return a.version
}

// Value returns the value of a parameter.
func (a *Animator) Value(index int) float64 { return a.state.Values[index] }

// SetValue sets a parameter that is no trigger. It reports whether the value is in range.
func (a *Animator) SetValue(index int, value float64) bool {
	ok := math.Abs(value) <= MaxFloat
	if ok && value != a.state.Values[index] {
		a.state.Values[index], a.parameters[index].setIn = value, a.changed()
	}
	return ok
}

// SetTrigger sets or resets a trigger.
func (a *Animator) SetTrigger(index int, raised bool) {
	a.parameters[index] = parameter{setIn: a.changed(), raised: raised, setAt: a.world.Tick()}
	for i := range a.layers {
		a.layers[i].unsure = a.layers[i].unsure || raised
	}
	a.subject.Hurry()
}

// Speed returns its speed.
func (a *Animator) Speed() float32 { return a.state.Speed }

// SetSpeed reports whether the speed is in range. Unity warns of a negative one.
func (a *Animator) SetSpeed(speed float32) bool {
	ok := 0 <= speed && speed <= MaxSpeed
	if ok && speed != a.state.Speed {
		for i := range a.layers {
			a.state.Layers[i], a.layers[i].since = a.Layer(i), a.world.Tick()
		}
		a.state.Speed, a.speedSetIn = speed, a.changed()
	}
	return ok
}

// Layer returns a layer as it is now.
func (a *Animator) Layer(index int) animator.Layer {
	now, l := a.state.Layers[index], a.layers[index]
	if l.seconds > 0 {
		elapsed := float32(a.world.Tick()-l.since) / float32(a.world.View().Rules().TickRate())
		now.Time = min(now.Time+elapsed*a.state.Speed/l.seconds, MaxTime)
	}
	return now
}

// State returns the state of a layer that has that hash, or nil.
func (a *Animator) State(layer int, hash int32) *mirrorproto.AnimatorState {
	states := a.Settings.Layers[layer].States
	if i := slices.IndexFunc(states, func(s mirrorproto.AnimatorState) bool { return s.Hash == hash }); i >= 0 {
		return &states[i]
	}
	return nil
}

// SetWeight reports whether the weight is from 0 to 1.
func (a *Animator) SetWeight(layer int, weight float32) bool {
	ok := 0 <= weight && weight <= 1
	if ok && weight != a.state.Layers[layer].Weight {
		a.state.Layers[layer].Weight, a.layers[layer].weighedIn = weight, a.changed()
	}
	return ok
}

// Follow notes a state that the clients' own state machines reach, for those that come later. It reports whether the time is in range.
func (a *Animator) Follow(layer int, state *mirrorproto.AnimatorState, time float32) bool {
	ok := -MaxTime <= time && time <= MaxTime
	if ok {
		a.state.Layers[layer].State, a.state.Layers[layer].Time = state.Hash, time
		a.layers[layer].since, a.layers[layer].seconds = a.world.Tick(), state.Seconds
		a.layers[layer].unsure = false
	}
	return ok
}

// Play is Follow for a jump, which all clients must be told of.
func (a *Animator) Play(layer int, state *mirrorproto.AnimatorState, time float32) bool {
	ok := a.Follow(layer, state, time)
	if ok {
		a.layers[layer].playedIn = a.changed()
		a.subject.Hurry()
	}
	return ok
}

// playable reports whether it can be in a Spawn, on which a client plays a state in every layer.
func (a *Animator) playable() bool {
	stateless := func(l mirrorproto.AnimatorLayer) bool { return len(l.States) == 0 }
	return len(a.layers) > 0 && !slices.ContainsFunc(a.Settings.Layers, stateless)
}
