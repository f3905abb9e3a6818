package client

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// unreliableRepeats is how often an unreliable transform says again where it stopped.
const unreliableRepeats = 2

// sendOwned sends the moves and properties of the objects that the client owns.
func (c *Client) sendOwned(now time.Duration) (err error) {
	for _, o := range c.owned {
		var mask uint64
		switch {
		case !o.steers() || !o.moveIsDue(now):
		case o.settings().Unreliable:
			c.scratch.Reset()
			transform.WriteSync(&c.scratch, o.settings(), o.pose)
			err = errors.Join(err, o.command(mirrorproto.Unreliable, o.transform, transform.CmdSync.Hash(c.options.Mirror), c.scratch.Bytes()))
		default:
			mask = 1 << o.transform
		}
		err = errors.Join(err, o.sendState(mask))
	}
	return err
}

// moveIsDue follows the view, which performs dashes and knockbacks, and reports whether to send the pose.
func (o *Object) moveIsDue(now time.Duration) bool {
	if view := o.client.View(); view != nil && view.Entity(o.id).Exists() {
		e := view.Entity(o.id)
		o.pose.Position, o.pose.Rotation = wire.Vector3(e.Position()), wire.Rotation(e.Facing())
	}
	changed := o.pose != o.sentPose
	if now < o.nextMove || !changed && o.repeats == 0 {
		return false
	}
	if o.repeats = max(o.repeats-1, 0); changed && o.settings().Unreliable {
		o.repeats = unreliableRepeats
	}
	// Counting from when it was due keeps the rate up at any frame rate.
	interval := duration(o.settings().Interval)
	o.sentPose, o.nextMove = o.pose, max(o.nextMove, now-interval/2)+interval
	return true
}

// sendState adds the changed client-to-server components to mask, and sends them.
func (o *Object) sendState(mask uint64) error {
	since := o.sentVersion
	o.sentVersion = o.clock.Version
	for index, instance := range o.instances {
		if instance != nil && o.prefab.Components[index].FromOwner && instance.Changed(true, since) {
			mask |= 1 << index
		}
	}
	if mask == 0 {
		return nil
	}
	w := &o.client.scratch
	w.Reset()
	mirrorproto.WriteState(w, mask, func(index int) {
		if index == o.transform {
			o.sent.WriteDelta(w, o.settings(), o.pose)
		} else {
			o.instances[index].WriteDelta(w, true, since)
		}
	})
	return mirrorproto.Post(o.client.out, mirrorproto.Reliable, mirrorproto.EntityState{NetID: uint32(o.id), State: w.Bytes()})
}
