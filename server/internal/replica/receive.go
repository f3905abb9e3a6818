package replica

import (
	"fmt"
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// ownerState is the state in one message of an owner.
type ownerState struct {
	bytes []byte
	Origin
}

// Receive takes a message about subjects or abilities, and reports whether it was one. After an error, drop the client.
// As a stock server does, it passes over what is meant for a subject that has gone or changed hands.
func (v *Viewer) Receive(m link.Message) (taken bool, err error) {
	switch m.ID {
	case mirrorproto.IDCommand:
		return true, v.takeCommand(m)
	case mirrorproto.IDEntityState:
		return true, v.takeDelta(m)
	case mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
		return true, v.takeHybrid(m)
	}
	if wire.Owns(m.ID) && v.peer != nil {
		return true, v.peer.Receive(m.ID, m.Body)
	}
	return false, nil
}

// spawned returns the view of an object that the client has been given, or nil.
func (v *Viewer) spawned(netID uint32) *view {
	var view *view
	if id := gas.EntityID(netID); v.body != nil && id == v.bodyID { // as for nearly every message
		view = v.body.ownerView
	} else {
		view = v.views[id]
	}
	if view == nil || !view.spawned || view.subject.Prefab == nil {
		return nil
	}
	return view
}

// written returns the view that a state is for, or nil. That of a former owner, or of
// a client that is changing scene, is stale, but may still move the client's baselines.
func (v *Viewer) written(netID uint32) *view {
	switch view := v.spawned(netID); {
	case view == nil:
		return v.kept[gas.EntityID(netID)]
	case view.owned() || view.input != nil:
		return view
	}
	return nil
}

func (v *Viewer) takeCommand(m link.Message) error {
	var command mirrorproto.Command
	if err := command.Decode(m.Body); err != nil {
		return err
	}
	view, index := v.spawned(command.NetID), int(command.Component)
	switch {
	case view == nil:
	case index >= len(view.components):
		view.warnOfManifest(index)
	case view.components[index] != nil:
		return view.components[index].Command(command.Function, command.Args, m.SentAt)
	}
	return nil
}

func (v *Viewer) takeDelta(m link.Message) error {
	var delta mirrorproto.EntityState
	if err := delta.Decode(m.Body); err != nil {
		return err
	}
	view := v.written(delta.NetID)
	if view == nil {
		return nil
	}
	return view.read(ownerState{delta.State, Origin{SentAt: m.SentAt}}, math.MaxUint64)
}

// takeHybrid follows Mirror: a delta counts only on top of the last baseline, and in order.
func (v *Viewer) takeHybrid(m link.Message) error {
	var hybrid mirrorproto.UnreliableBaseline // both messages have this layout
	if err := hybrid.Decode(m.Body); err != nil {
		return err
	}
	view := v.written(hybrid.NetID)
	if view == nil {
		return nil
	}
	input := view.ownerInput()
	isBaseline := m.ID == mirrorproto.IDUnreliableBaseline
	sameTick := hybrid.BaselineTick == input.hybridTick || input.mayBeNew && hybrid.BaselineTick == 0
	follows := sameTick && m.SentAt > input.hybridAt
	if !isBaseline && !follows {
		return nil
	}
	input.hybridTick, input.hybridAt = hybrid.BaselineTick, m.SentAt
	input.mayBeNew = input.mayBeNew && !isBaseline
	return view.read(ownerState{hybrid.State, Origin{SentAt: m.SentAt, Initial: isBaseline}}, math.MaxUint64)
}

// read takes the components in the mask wanted, and passes over the others.
func (v *view) read(state ownerState, wanted uint64) error {
	prefab := v.subject.Prefab
	err := mirrorproto.ReadState(state.bytes, func(index int, r *mirrorproto.Reader) error {
		if index >= len(prefab.Components) || !prefab.Components[index].FromOwner {
			v.warnOfManifest(index)
			return mirrorproto.SkipComponent
		}
		if v.components[index] == nil {
			return mirrorproto.SkipComponent
		}
		origin := state.Origin
		origin.Void = wanted>>index&1 == 0 || v.overwritten(index, state)
		origin.Stale = origin.Void || v.closed || v.handedOver || !v.owned()
		return v.components[index].Read(r, origin)
	})
	if err != nil && v.owned() && !v.closed {
		return fmt.Errorf("unreadable state for %s: %w", prefab.Name, err)
	}
	return nil
}

func (v *view) warnOfManifest(component int) {
	const message = "a client sends something for a component that, by the manifest, is missing or sends nothing: " +
		"make the manifest match the prefab"
	name := v.subject.Prefab.Name
	v.subject.set.warn(name+"/manifest", message, "prefab", name, "component", component)
}
