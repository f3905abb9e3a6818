package client

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/layout"
	"github.com/gasmirror/gasmirror/mirrorproto"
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
	case mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
		var m mirrorproto.UnreliableBaseline // both have this layout
		if err = m.Decode(body); err == nil && c.objects[gas.EntityID(m.NetID)] != nil {
			err = c.objects[gas.EntityID(m.NetID)].takeHybrid(&m, id == mirrorproto.IDUnreliableBaseline)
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

// spawn keeps an object that the client has, as a stock client does.
func (c *Client) spawn(m *mirrorproto.Spawn) error {
	prefab, err := c.findPrefab(m)
	if err != nil {
		return err
	}
	id, pose := gas.EntityID(m.NetID), transform.Pose{Position: m.Position, Rotation: m.Rotation, Scale: m.Scale}
	o := c.objects[id]
	if o == nil || o.prefab != prefab {
		c.forget(id)
		o = &Object{client: c, id: id, prefab: prefab, pose: pose}
		for range prefab.Components {
			o.addComponent()
		}
		c.objects[id] = o
	}
	o.pose = pose
	o.setFlags(m.Flags)
	o.spawning = true
	err = o.takeState(m.State, true)
	o.spawning = false
	return err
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
	o.owned = flags&mirrorproto.FlagOwned != 0
	if o.owned {
		c.owned = append(c.owned, o)
	}
	if !o.owned {
		o.hybrid.dirty = 0
	}
	for _, component := range o.components {
		if s, ok := component.(*script); ok { // what it set before it was the owner stays local
			s.sentVersion = s.clock.Version
		}
	}
	if flags&mirrorproto.FlagLocalPlayer != 0 {
		c.player = o.id
	} else if c.player == o.id {
		c.player = 0
	}
}

// errEnough ends the reading of a state that holds nothing more of use.
var errEnough = errors.New("nothing further is declared")

func (o *Object) takeState(state []byte, initial bool) error {
	err := mirrorproto.ReadState(state, func(index int, r *mirrorproto.Reader) error {
		rest := o.components[min(index, len(o.components)):]
		switch {
		case !slices.ContainsFunc(rest, func(c component) bool { return c != nil }):
			return errEnough
		case rest[0] != nil:
			return rest[0].read(r, initial)
		}
		return mirrorproto.SkipComponent
	})
	if err != nil && !errors.Is(err, errEnough) {
		return fmt.Errorf("unreadable state for %s: %w", o.Name(), err)
	}
	return nil
}

func (o *Object) takeRPC(m *mirrorproto.RPC) error {
	index := int(m.Component)
	if index >= len(o.components) || o.components[index] == nil {
		return nil
	}
	if s := o.scripts[index]; s != nil && s.function(m.Function) != nil {
		return s.call(m.Function, m.Args)
	}
	return o.components[index].call(m.Function, m.Args)
}

// sendOwned sends what has changed in the components that sync from this client.
func (o *Object) sendOwned(now time.Duration) error {
	var mask uint64
	for index, c := range o.components {
		if c == nil || !o.writes(index) {
			continue
		}
		changed, err := c.update(now)
		if err != nil {
			return err
		}
		if changed {
			mask |= 1 << index
		}
	}
	if err := o.sendHybrid(now); err != nil || mask == 0 {
		return err
	}
	w := o.client.writer()
	mirrorproto.WriteState(w, mask, func(index int) { o.components[index].writeDelta(w) })
	return mirrorproto.Post(o.client.out, mirrorproto.Reliable, mirrorproto.EntityState{NetID: uint32(o.id), State: w.Bytes()})
}

// writer returns the client's one buffer for the state of components, emptied.
func (c *Client) writer() *mirrorproto.Writer {
	c.scratch.Reset()
	return &c.scratch
}
