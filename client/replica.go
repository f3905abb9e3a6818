package client

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// takeObjectMessage handles Mirror's messages about objects. Like a stock
// client, it passes over those for an object that it does not have.
func (c *Client) takeObjectMessage(id uint16, body []byte) (err error) {
	switch id {
	case mirrorproto.IDSpawn:
		var m mirrorproto.Spawn
		if err = m.Decode(body); err == nil {
			err = c.spawn(&m)
		}
	case mirrorproto.IDObjectDestroy, mirrorproto.IDObjectHide:
		var m mirrorproto.ObjectDestroy // both have this layout
		if err = m.Decode(body); err == nil {
			c.forget(gas.EntityID(m.NetID))
		}
	case mirrorproto.IDChangeOwner:
		var m mirrorproto.ChangeOwner
		if err = m.Decode(body); err == nil && c.objects[gas.EntityID(m.NetID)] != nil {
			c.objects[gas.EntityID(m.NetID)].setFlags(m.Flags)
		}
	case mirrorproto.IDEntityState:
		var m mirrorproto.EntityState
		if err = m.Decode(body); err == nil && c.objects[gas.EntityID(m.NetID)] != nil {
			err = c.objects[gas.EntityID(m.NetID)].takeState(m.State, false)
		}
	case mirrorproto.IDRPC:
		var m mirrorproto.RPC
		if err = m.Decode(body); err == nil && c.objects[gas.EntityID(m.NetID)] != nil {
			err = c.objects[gas.EntityID(m.NetID)].takeRPC(&m)
		}
	}
	return err
}

func (c *Client) findPrefab(m *mirrorproto.Spawn) (*mirrorproto.Prefab, error) {
	if c.prefabs == nil && c.link.Layout() != nil {
		var err error
		if c.prefabs, err = layout.Decode(c.link.Layout()); err != nil {
			return nil, err
		}
	}
	for i := range c.prefabs {
		if p := &c.prefabs[i]; p.SceneID == m.SceneID && (m.SceneID != 0 || p.AssetID == m.AssetID) {
			return p, nil
		}
	}
	return &mirrorproto.Prefab{AssetID: m.AssetID, SceneID: m.SceneID}, nil
}

func (c *Client) spawn(m *mirrorproto.Spawn) error {
	prefab, err := c.findPrefab(m)
	if err != nil {
		return err
	}
	o := &Object{
		client: c, id: gas.EntityID(m.NetID), prefab: prefab, transform: prefab.TransformIndex(),
		pose:      transform.Pose{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale},
		instances: make([]*netbehaviour.Instance, len(prefab.Components)),
	}
	for index, settings := range prefab.Components {
		if i := slices.IndexFunc(c.options.Behaviours, func(t *behaviour.Type) bool { return t.Name() == settings.Type }); i >= 0 {
			o.instances[index] = netbehaviour.NewInstance((*netbehaviour.Type)(c.options.Behaviours[i]), &o.clock)
		}
	}
	if o.hasTransform() {
		o.sent, o.sentPose = transform.OwnerBaseline(c.options.Mirror, o.settings(), o.pose), o.pose
	}
	c.forget(o.id)
	c.objects[o.id] = o
	o.setFlags(m.Flags)
	if len(m.State) == 0 {
		return nil
	}
	return o.takeState(m.State, true)
}

func (c *Client) forget(id gas.EntityID) {
	if o := c.objects[id]; o != nil {
		o.setFlags(0)
		o.gone = true
		delete(c.objects, id)
	}
}

func (o *Object) setFlags(flags mirrorproto.SpawnFlags) {
	c := o.client
	c.owned = slices.DeleteFunc(c.owned, func(other *Object) bool { return other == o })
	if o.owned = flags&mirrorproto.FlagOwned != 0; o.owned {
		c.owned, o.sentVersion = append(c.owned, o), o.clock.Version
	}
	if flags&mirrorproto.FlagLocalPlayer != 0 {
		c.player = o.id
	}
}

// errEnough ends the reading of a state that holds nothing more of use.
var errEnough = errors.New("nothing further is declared")

func (o *Object) takeState(state []byte, initial bool) error {
	err := mirrorproto.ReadState(state, func(index int, r *mirrorproto.Reader) error {
		switch {
		case index == o.transform:
			o.readTransform(r, initial)
			return r.Err()
		case index < len(o.instances) && o.instances[index] != nil:
			return o.readBehaviour(o.instances[index], r, initial)
		case index > o.transform && !slices.ContainsFunc(o.instances[min(index, len(o.instances)):], isDeclared):
			return errEnough
		}
		return mirrorproto.SkipComponent
	})
	if err != nil && !errors.Is(err, errEnough) {
		return fmt.Errorf("unreadable state for %s: %w", o.Name(), err)
	}
	return nil
}

func isDeclared(i *netbehaviour.Instance) bool { return i != nil }

func (o *Object) readBehaviour(instance *netbehaviour.Instance, r *mirrorproto.Reader, initial bool) error {
	changes, err := instance.Read(r, initial)
	if err != nil {
		return err
	}
	// The server's own changes must not be sent back to it.
	caughtUp := o.sentVersion == o.clock.Version
	if instance.Apply(changes); caughtUp {
		o.sentVersion = o.clock.Version
	}
	o.client.router.Notify(Caller{Client: o.client, Object: o}, changes)
	return nil
}

func (o *Object) readTransform(r *mirrorproto.Reader, initial bool) {
	pose := o.pose
	switch {
	case initial:
		transform.ReadInitial(r, o.settings(), &pose)
		o.received = transform.BaselineOf(o.settings(), pose)
	case !o.settings().Unreliable:
		o.received.ReadDelta(r, o.settings(), &pose)
		o.follow(pose)
	}
}

// follow takes a pose from the server, unless this client moves the object.
func (o *Object) follow(pose transform.Pose) {
	if !o.steers() && pose.Finite() {
		o.pose = pose
		o.client.moved = append(o.client.moved, o)
	}
}

func (o *Object) takeRPC(m *mirrorproto.RPC) error {
	index := int(m.Component)
	if index == o.transform {
		return o.takeTransformRPC(m)
	}
	if index >= len(o.instances) || o.instances[index] == nil {
		return nil
	}
	f := o.instances[index].Type().Function(m.Function)
	if f == nil || f.Kind() == netbehaviour.KindCommand {
		return nil
	}
	_, err := o.client.router.Call(Caller{Client: o.client, Object: o}, f, m.Args)
	return err
}

func (o *Object) takeTransformRPC(m *mirrorproto.RPC) error {
	r, pose := mirrorproto.NewReader(m.Args), o.pose
	switch function, _ := transform.FunctionOf(m.Function); function {
	case transform.RPCSync:
		// An unreliable move can be overtaken by a later one.
		if transform.ReadSync(r, &pose); r.Err() == nil && o.client.batchTime >= o.syncedAt {
			o.syncedAt = o.client.batchTime
			o.follow(pose)
		}
	case transform.RPCTeleport, transform.RPCTeleportRotated:
		rotated := function == transform.RPCTeleportRotated
		if pose.Position = r.Vector3(); rotated {
			pose.Rotation = r.Quaternion()
		}
		if r.Err() == nil && pose.Finite() {
			o.received.Teleported(o.client.options.Mirror, o.settings(), pose, rotated)
			o.sent.Teleported(o.client.options.Mirror, o.settings(), pose, rotated)
			o.follow(pose)
			o.pose, o.syncedAt, o.repeats = pose, o.client.batchTime, 1
		}
	}
	return r.Err()
}

// placeMoved tells the predictor where transforms have put entities. It runs
// after a batch, whose changes may bring the entities or teleport them.
func (c *Client) placeMoved() {
	for _, o := range c.moved {
		if position, err := wire.Position(o.pose.Position); err == nil && c.predictor() != nil && !o.gone {
			_ = c.predictor().Place(o.id, position, wire.Facing(o.pose.Rotation), o.precision()) // both are in range
		}
	}
	c.moved = c.moved[:0]
}
