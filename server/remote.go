package server

import (
	"errors"
	"fmt"
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// Caller says who caused a handler to run. Object is nil for a custom message.
type Caller struct {
	Room   *Room
	Player *Player
	Object *Object
}

// call is a remote call or message that waits until the tick's spawns have gone out.
type call struct {
	netbehaviour.Call
	object    *Object // nil for a message
	component int
	to        *Player // nil for all
	farewell  []*view // the object's last views, once it is destroyed
}

// Call runs a ClientRpc on the clients to which the object is relevant at the end of this tick.
func (o *Object) Call(c behaviour.Call) error {
	return o.room.post(call{Call: netbehaviour.Call(c), object: o}, netbehaviour.KindClientRPC)
}

// Call runs a TargetRpc on this player's client, if the object is relevant to it.
func (p *Player) Call(o *Object, c behaviour.Call) error {
	return p.room.post(call{Call: netbehaviour.Call(c), object: o, to: p}, netbehaviour.KindTargetRPC)
}

// Send sends the player a custom message. A client with no handler for it disconnects.
func (p *Player) Send(c behaviour.Call) error {
	return p.room.post(call{Call: netbehaviour.Call(c), to: p}, netbehaviour.KindMessage)
}

// Broadcast sends every player a custom message.
func (r *Room) Broadcast(c behaviour.Call) error {
	return r.post(call{Call: netbehaviour.Call(c)}, netbehaviour.KindMessage)
}

func (r *Room) post(c call, kind netbehaviour.Kind) error {
	f := c.Function()
	switch {
	case f == nil || f.Kind() != kind:
		return errors.New("use Object.Call for a ClientRpc, Player.Call for a TargetRpc, and Send or Broadcast for a message")
	case kind == netbehaviour.KindMessage:
	case c.object == nil || c.object.gone:
		return errGone
	default:
		if c.component = c.object.componentOf(f.Type()); c.component < 0 {
			return fmt.Errorf("%s has no component %s to call %s on", c.object.name, f.Type().Name(), f.Name())
		}
	}
	r.calls = append(r.calls, c)
	return nil
}

// routeCalls hands the tick's calls to their recipients.
func (r *Room) routeCalls() {
	for i := range r.calls {
		switch c := &r.calls[i]; {
		case c.object != nil:
			views := c.object.views
			if c.object.gone {
				views = c.farewell
			}
			for _, v := range views {
				if (c.to == nil || c.to == v.player) && (!c.Function().SkipsOwner() || !v.owned()) {
					v.player.calls = append(v.player.calls, c)
				}
			}
		case c.to != nil:
			c.to.calls = append(c.to.calls, c)
		default:
			for p := range r.Players() {
				p.calls = append(p.calls, c)
			}
		}
	}
	r.calls = nil
}

// sendCalls leaves out a call that is too large for the transport: that is the game's fault, not the client's.
func (p *Player) sendCalls() {
	for _, c := range p.calls {
		f := c.Function()
		var err error
		if c.object == nil {
			err = p.out.SendOn(f.Channel(), f.Hash(p.version), c.Args())
		} else {
			rpc := mirrorproto.RPC{NetID: uint32(c.object.id), Component: uint8(c.component), Function: f.Hash(p.version), Args: c.Args()}
			err = mirrorproto.Post(p.out, f.Channel(), rpc)
		}
		if err != nil {
			p.room.warnOnce(f.Name(), "a call was not sent", "call", f.Name(), "error", err)
		}
	}
	p.calls = nil
}

// handleRemote takes the messages that are about a game's own components.
func (p *Player) handleRemote(m inbox.Message) error {
	switch m.ID {
	case mirrorproto.IDCommand:
		var command mirrorproto.Command
		if err := command.Decode(m.Body); err != nil {
			return err
		}
		return p.runCommand(&command, m.Sent)
	case mirrorproto.IDEntityState:
		var state mirrorproto.EntityState
		if err := state.Decode(m.Body); err != nil {
			return err
		}
		return p.takeState(state.NetID, ownerState{bytes: state.State, sentAt: m.Sent})
	case mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
		return p.takeHybrid(m)
	}
	router := p.room.server.router
	if f := router.Message(m.ID); f != nil {
		_, err := router.Call(Caller{Room: p.room, Player: p}, f, m.Body)
		return err
	}
	return checkUnused(m)
}

// spawnedObject returns the object with that id if the client has been given it, or nil.
func (p *Player) spawnedObject(netID uint32) *Object {
	if body := p.body; p.started && body.id == gas.EntityID(netID) && !body.gone && body.prefab != nil {
		return body // as for nearly every message
	}
	if v := p.views[gas.EntityID(netID)]; v != nil && v.spawned && v.object.prefab != nil {
		return v.object
	}
	return nil
}

// runCommand drops, as a stock server does, a command for an object that has gone or changed hands.
func (p *Player) runCommand(command *mirrorproto.Command, sentAt float64) error {
	o, index := p.spawnedObject(command.NetID), int(command.Component)
	switch {
	case o == nil:
		return nil
	case index >= len(o.prefab.Components):
		o.warnOfManifest(index)
		return nil
	case index == o.prefab.transform && o.owner == p && o.steered():
		return o.transformCommand(command.Function, command.Args, sentAt)
	case o.prefab.types[index] == nil:
		return nil
	}
	t := o.prefab.types[index]
	f := t.Function(command.Function)
	if f == nil || f.Kind() != netbehaviour.KindCommand {
		p.room.warnOnce(t.Name(), "a command is not declared in Go, or not with the parameters that it has in C#", "component", t.Name(), "hash", command.Function)
		return nil
	}
	if f.NeedsAuthority() && o.owner != p {
		return nil
	}
	handled, err := p.room.server.router.Call(Caller{Room: p.room, Player: p, Object: o}, f, command.Args)
	if !handled && err == nil {
		p.room.warnOnce(f.Name(), "a command has no handler", "command", f.Name())
	}
	return err
}

func (o *Object) warnOfManifest(component int) {
	o.room.warnOnce(o.prefab.Name+"/manifest", "a client sends something for a component that, by the manifest, is missing or sends nothing: "+
		"make the manifest match the prefab", "prefab", o.prefab.Name, "component", component)
}

// ownerState is the state in one message of an owner.
type ownerState struct {
	bytes   []byte
	sentAt  float64
	initial bool
}

// takeState reads an owner's components. State from anyone else is normal just after a change of owner.
func (p *Player) takeState(netID uint32, state ownerState) error {
	if o := p.spawnedObject(netID); o != nil && o.owner == p {
		return p.readState(o, state, math.MaxUint64)
	}
	return nil
}

// readState takes the components in the mask wanted, and passes over the others.
func (p *Player) readState(o *Object, state ownerState, wanted uint64) error {
	err := mirrorproto.ReadState(state.bytes, func(index int, r *mirrorproto.Reader) error {
		if index >= len(o.prefab.Components) || !o.prefab.Components[index].FromOwner {
			o.warnOfManifest(index)
			return mirrorproto.SkipComponent
		}
		s := &o.steering
		counts := wanted>>index&1 != 0 && !o.gone && s.admits(index, state)
		switch {
		case index == o.prefab.transform && !o.prefab.settings().Unreliable && !state.initial:
			baseline, pose := s.baseline, s.pose
			if baseline.ReadDelta(r, o.prefab.settings(), &pose); counts && r.Err() == nil {
				s.baseline = baseline
				o.hearWord(pose, state.sentAt)
			}
			return r.Err()
		case o.prefab.types[index] == nil:
			return mirrorproto.SkipComponent
		case counts:
			return p.takeChanges(o, index, r, state.initial)
		}
		// Its operations may not apply to the collections as they are now.
		if _, err := o.instances[index].Read(r, state.initial); err != nil {
			return mirrorproto.SkipComponent
		}
		return nil
	})
	if err != nil {
		return fmt.Errorf("unreadable state for %s: %w", o.prefab.Name, err)
	}
	return nil
}

func (p *Player) takeChanges(o *Object, index int, r *mirrorproto.Reader, initial bool) error {
	proposed, err := o.instances[index].Read(r, initial)
	if err != nil {
		return err
	}
	router, caller, count := p.room.server.router, Caller{Room: p.room, Player: p, Object: o}, len(proposed)
	allowed := router.Allow(caller, proposed)
	o.instances[index].Apply(allowed)
	router.Notify(caller, allowed)
	if len(allowed) < count {
		p.overrule(o, index)
	}
	return nil
}

// takeHybrid follows Mirror: a delta counts only on top of the last baseline, and in order.
func (p *Player) takeHybrid(m inbox.Message) error {
	var state mirrorproto.UnreliableBaseline // both messages have this layout
	if err := state.Decode(m.Body); err != nil {
		return err
	}
	o, baseline := p.spawnedObject(state.NetID), m.ID == mirrorproto.IDUnreliableBaseline
	if o == nil || o.owner != p || !baseline && (state.BaselineTick != o.steering.hybridTick || m.Sent <= o.steering.hybridAt) {
		return nil
	}
	o.steering.hybridTick, o.steering.hybridAt = state.BaselineTick, m.Sent
	return p.takeState(state.NetID, ownerState{bytes: state.State, sentAt: m.Sent, initial: baseline})
}
