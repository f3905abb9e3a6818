package server

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Caller says who caused a handler to run. Object is nil for a custom message.
type Caller struct {
	Room   *Room
	Player *Player
	Object *Object
}

func callerOf(slot replica.Slot) Caller {
	p := playerOf(slot.Viewer())
	return Caller{Room: p.room, Player: p, Object: objectOf(slot.Subject())}
}

// Call runs a ClientRpc on the clients to which the object is relevant at the end of this tick.
func (o *Object) Call(c behaviour.Call) error {
	return callOn(o, c, behaviour.KindClientRPC, nil)
}

// Call runs a TargetRpc on this player's client, if the object is relevant to it.
func (p *Player) Call(o *Object, c behaviour.Call) error {
	return callOn(o, c, behaviour.KindTargetRPC, p.viewer)
}

// Send sends the player a custom message. A client with no handler for it disconnects.
func (p *Player) Send(c behaviour.Call) error { return message(p.room, c, p.viewer) }

// Broadcast sends a custom message to every client that is ready or has a player.
func (r *Room) Broadcast(c behaviour.Call) error { return message(r, c, nil) }

func message(r *Room, c behaviour.Call, to *replica.Viewer) error {
	if err := checkKind(c, behaviour.KindMessage); err != nil {
		return err
	}
	r.replicas.Message(c, to)
	return nil
}

func callOn(o *Object, c behaviour.Call, kind behaviour.Kind, to *replica.Viewer) error {
	if err := checkKind(c, kind); err != nil {
		return err
	}
	if o == nil || o.subject.Gone() {
		return errGone
	}
	f := c.Function()
	index, instance := o.script(f.Type())
	if instance == nil {
		return fmt.Errorf("%s has no component %s to call %s on", o.name, f.Type().Name(), f.Name())
	}
	o.subject.Call(index, c, to)
	return nil
}

func checkKind(c behaviour.Call, kind behaviour.Kind) error {
	if f := c.Function(); f == nil || f.Kind() != kind {
		return errors.New("use Object.Call for a ClientRpc, Player.Call for a TargetRpc, and Send or Broadcast for a message")
	}
	return nil
}
