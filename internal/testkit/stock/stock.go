// Package stock models what a plain Mirror client does with scenes, spawns and players, and what it would complain of.
// Its tests hold it to the recordings of Mirror's own client.
package stock

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Client is one NetworkManager with Auto Create Player on. Call Frame regularly.
type Client struct {
	// SceneObjects has the scene ids in each scene.
	SceneObjects map[string][]uint64
	// Survives says whether the objects of a prefab are marked DontDestroyOnLoad. It may be nil.
	Survives func(assetID uint32) bool
	// LoadTime is how long each scene takes, while messages wait.
	LoadTime time.Duration
	// NoPlayer turns Auto Create Player off.
	NoPlayer bool

	// Scenes are loaded, the main one first. With none, the client waits to be told of its online scene.
	Scenes  []string
	Ready   bool
	Player  uint32
	Objects map[uint32]*mirrorproto.Spawn
	// Logs are its warnings and errors.
	Logs []string
	Gone bool

	out      *mirrorproto.Outbox
	now      time.Duration
	queue    []message
	begun    bool
	loading  *mirrorproto.Scene
	loadedAt time.Duration
}

type message struct {
	id   uint16
	body []byte
}

// Accept is a [mirrorproto.Accept].
func (c *Client) Accept(conn mirrorproto.Conn) mirrorproto.Handler {
	c.out = mirrorproto.NewOutbox(conn)
	return c
}

func (c *Client) Receive(_ mirrorproto.Channel, batch []byte) {
	for r := mirrorproto.ReadBatch(batch); r.Next(); {
		c.Take(r.ID(), r.Body())
	}
}

func (c *Client) Closed(error) { c.Gone = true }

// Take queues a message for the next frame.
func (c *Client) Take(id uint16, body []byte) {
	c.queue = append(c.queue, message{id, bytes.Clone(body)})
}

// Send queues a message for the server.
func (c *Client) Send(id uint16, body []byte) {
	if c.out != nil {
		_ = c.out.Send(id, body)
	}
}

// Frame handles what has come, as far as loading allows, and sends its answers.
func (c *Client) Frame(now time.Duration) {
	c.now = now
	if c.out != nil {
		c.out.Time = now.Seconds()
	}
	if !c.begun {
		c.begun, c.Objects = true, map[uint32]*mirrorproto.Spawn{}
		if len(c.Scenes) > 0 {
			c.enter()
		}
	}
	for c.finishLoading() && len(c.queue) > 0 {
		m := c.queue[0]
		c.queue = c.queue[1:]
		if err := c.handle(m); err != nil {
			c.logf("message %d: %v", m.id, err)
		}
	}
	if c.out != nil {
		_, _ = c.out.Flush()
	}
}

func (c *Client) logf(format string, args ...any) {
	c.Logs = append(c.Logs, fmt.Sprintf(format, args...))
}

func (c *Client) enter() {
	if !c.Ready {
		c.Ready = true
		c.Send(mirrorproto.IDReady, nil)
	}
	if c.Player == 0 && !c.NoPlayer {
		c.Send(mirrorproto.IDAddPlayer, nil)
	}
}

func (c *Client) handle(m message) error {
	switch m.id {
	case mirrorproto.IDNotReady:
		c.Ready = false
	case mirrorproto.IDScene:
		return c.beginLoading(m.body)
	case mirrorproto.IDSpawn:
		return c.spawn(m.body)
	case mirrorproto.IDChangeOwner:
		return c.changeOwner(m.body)
	case mirrorproto.IDObjectDestroy, mirrorproto.IDObjectHide:
		var destroy mirrorproto.ObjectDestroy
		err := destroy.Decode(m.body)
		c.destroy(destroy.NetID)
		return err
	case mirrorproto.IDEntityState:
		var state mirrorproto.EntityState
		if err := state.Decode(m.body); err != nil || c.Objects[state.NetID] != nil {
			return err
		}
		c.logf("state for the unknown netId %d", state.NetID)
	case mirrorproto.IDPing:
		var ping mirrorproto.Ping
		if err := ping.Decode(m.body); err != nil || c.out == nil {
			return err
		}
		return mirrorproto.Post(c.out, mirrorproto.Unreliable, mirrorproto.Pong{LocalTime: ping.LocalTime})
	}
	return nil
}

func (c *Client) beginLoading(body []byte) error {
	var scene mirrorproto.Scene
	if err := scene.Decode(body); err != nil {
		return err
	}
	switch has := slices.Contains(c.Scenes, scene.Name); {
	case scene.Operation == mirrorproto.SceneAdd && has:
		c.logf("scene %s is already loaded", scene.Name)
	case scene.Operation == mirrorproto.SceneUnload && !has:
		c.logf("cannot unload %s", scene.Name)
	default:
		c.loading, c.loadedAt = &scene, c.now+c.LoadTime
	}
	return nil
}

// finishLoading reports whether the client is free to read.
func (c *Client) finishLoading() bool {
	scene := c.loading
	if scene == nil || c.now < c.loadedAt {
		return scene == nil
	}
	c.loading = nil
	switch scene.Operation {
	case mirrorproto.SceneAdd:
		c.Scenes = append(c.Scenes, scene.Name)
	case mirrorproto.SceneUnload:
		c.Scenes = slices.DeleteFunc(c.Scenes, func(name string) bool { return name == scene.Name })
		c.destroyAll(func(o *mirrorproto.Spawn) bool { return slices.Contains(c.SceneObjects[scene.Name], o.SceneID) })
	default:
		c.Scenes = []string{scene.Name}
		c.destroyAll(func(o *mirrorproto.Spawn) bool { return o.SceneID != 0 || c.Survives == nil || !c.Survives(o.AssetID) })
		c.enter()
	}
	return true
}

func (c *Client) spawn(body []byte) error {
	o := new(mirrorproto.Spawn)
	if err := o.Decode(body); err != nil {
		return err
	}
	if o.SceneID != 0 && c.Objects[o.NetID] == nil && !c.canSpawn(o.SceneID) {
		return fmt.Errorf("scene object %d is not found", o.SceneID)
	}
	if o.Flags&mirrorproto.FlagLocalPlayer != 0 {
		if !c.Ready {
			c.logf("a player before being ready")
		}
		c.Player = o.NetID
	}
	c.Objects[o.NetID] = o
	return nil
}

func (c *Client) canSpawn(sceneID uint64) bool {
	inUse := slices.ContainsFunc(slices.Collect(maps.Values(c.Objects)), func(o *mirrorproto.Spawn) bool { return o.SceneID == sceneID })
	return !inUse && slices.ContainsFunc(c.Scenes, func(scene string) bool { return slices.Contains(c.SceneObjects[scene], sceneID) })
}

func (c *Client) changeOwner(body []byte) error {
	var change mirrorproto.ChangeOwner
	if err := change.Decode(body); err != nil {
		return err
	}
	o := c.Objects[change.NetID]
	if o == nil {
		return fmt.Errorf("a new owner for the unknown netId %d", change.NetID)
	}
	o.Flags = change.Flags
	if o.Flags&mirrorproto.FlagLocalPlayer != 0 {
		c.Player = o.NetID
	} else if c.Player == o.NetID {
		c.Player = 0
	}
	return nil
}

func (c *Client) destroyAll(doomed func(*mirrorproto.Spawn) bool) {
	for id, o := range c.Objects {
		if doomed(o) {
			c.destroy(id)
		}
	}
}

func (c *Client) destroy(id uint32) {
	delete(c.Objects, id)
	if c.Player == id {
		c.Player = 0
	}
}
