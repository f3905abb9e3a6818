package client

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// Caller says whom a handler runs for. Object is nil for a custom message.
type Caller struct {
	Client *Client
	Object *Object
}

// Object is an object that Mirror has spawned on the client. It is a
// [behaviour.Holder]. One that leaves view and returns is a new Object.
type Object struct {
	client   *Client
	id       gas.EntityID
	prefab   *mirrorproto.Prefab
	owned    bool
	gone     bool
	spawning bool // its Spawn is being read
	pose     transform.Pose

	components []component       // nil for one that is not declared
	scripts    []*script         // the game's own class of each, or nil. Of a transform or an animator, it has only the calls.
	transform  *networkTransform // the one that moves it, or nil
	hybrid     hybridSync
}

// Object returns the spawned object with that netId, or nil.
func (c *Client) Object(id gas.EntityID) *Object { return c.objects[id] }

// Objects yields the spawned objects in order of id.
func (c *Client) Objects() iter.Seq[*Object] {
	return slices.Values(slices.SortedFunc(maps.Values(c.objects), func(a, b *Object) int { return cmp.Compare(a.id, b.id) }))
}

// Send sends the server a custom message.
func (c *Client) Send(message behaviour.Call) error {
	f := message.Function()
	if f == nil || f.Kind() != behaviour.KindMessage {
		return errors.New("only a custom message can be sent; use Object.Call for a command")
	}
	if err := c.usable(); err != nil {
		return err
	}
	return c.out.SendOn(f.Channel(), f.Hash(c.options.Mirror), message.Args())
}

// ID returns its Mirror netId. For an entity that is the entity's id.
func (o *Object) ID() gas.EntityID { return o.id }

// Name returns the name of its prefab or scene object in the manifest.
func (o *Object) Name() string { return o.prefab.Name }

// Role returns AutonomousProxy if the client owns it, SimulatedProxy if not, and NoRole once it has gone.
func (o *Object) Role() mirrorproto.Role {
	switch {
	case o.gone:
		return mirrorproto.NoRole
	case o.owned:
		return mirrorproto.AutonomousProxy
	}
	return mirrorproto.SimulatedProxy
}

// Pose returns where Mirror's messages, or its owner's moves, last put it. A unit with "movement: server" is where [Client.Shown] says.
func (o *Object) Pose() transform.Pose {
	if position, facing, ok := o.client.Shown(o.id); ok && o.client.View().Entity(o.id).HasMotor() {
		return transform.Pose{Position: wire.Vector3(position), Rotation: wire.Rotation(facing), Scale: o.pose.Scale}
	}
	return o.pose
}

// Behaviour returns its first component of that type or of a subclass, or nil.
// Only changes to a client-to-server component of an owned object are sent.
func (o *Object) Behaviour(t *behaviour.Type) *behaviour.Instance {
	_, instance := o.script(t)
	return instance
}

func (o *Object) script(t *behaviour.Type) (index int, instance *behaviour.Instance) {
	for index, s := range o.scripts {
		if s != nil && s.instance.Type().Is(t) {
			return index, s.instance
		}
	}
	return -1, nil
}

// Call sends a Command.
func (o *Object) Call(command behaviour.Call) error {
	f := command.Function()
	if f == nil || f.Kind() != behaviour.KindCommand {
		return errors.New("a client can only call a Command")
	}
	index, _ := o.script(f.Type())
	switch err := o.usable(); {
	case err != nil:
		return err
	case index < 0:
		return fmt.Errorf("%s has no component %s among Options.Behaviours", o.Name(), f.Type().Name())
	case f.NeedsAuthority() && !o.owned:
		return fmt.Errorf("%s needs authority, and this client does not own object %d", f.Name(), o.id)
	}
	return o.command(f.Channel(), index, f.Hash(o.client.options.Mirror), command.Args())
}

func (o *Object) command(ch mirrorproto.Channel, index int, hash uint16, args []byte) error {
	return mirrorproto.Post(o.client.out, ch, mirrorproto.Command{NetID: uint32(o.id), Component: uint8(index), Function: hash, Args: args})
}

func (o *Object) usable() error {
	if o.gone {
		return fmt.Errorf("object %d is no longer in view", o.id)
	}
	return o.client.usable()
}

// Activate is [Client.Activate] for any entity that the client owns.
func (o *Object) Activate(ability string, target gas.Target) (uuid.UUID, error) {
	if err := o.usable(); err != nil {
		return uuid.Nil, err
	}
	return o.client.predictor().Activate(o.id, ability, target)
}

// Stop is [Client.Stop] for any entity that the client owns.
func (o *Object) Stop(ability string) (uuid.UUID, error) {
	if err := o.usable(); err != nil {
		return uuid.Nil, err
	}
	return o.client.predictor().Stop(o.id, ability)
}

// Move is [Client.Move] for any object that the client owns.
func (o *Object) Move(position, facing gas.Vec) error {
	switch err := o.usable(); {
	case err != nil:
		return err
	case o.transform != nil && !o.transform.steered() && !o.client.View().Entity(o.id).HasMotor():
		return fmt.Errorf("the server moves object %d, not this client", o.id)
	case o.client.View().Entity(o.id).Exists():
		return o.client.predictor().Move(o.id, position, facing)
	case o.transform == nil:
		return fmt.Errorf("%s has no NetworkTransform", o.Name())
	}
	o.pose.Position = wire.Vector3(position)
	if facing != (gas.Vec{}) {
		o.pose.Rotation = wire.Rotation(facing)
	}
	return nil
}

// writes reports whether one of its components syncs from this client to the server.
func (o *Object) writes(index int) bool { return o.owned && o.prefab.Components[index].FromOwner }
