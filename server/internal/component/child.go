package component

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Child is a NetworkTransform of any kind that moves a child object.
//
// Unlike a [Transform], it avoids bringing a client into step with a teleport: that is in world space, and each client has
// the parent somewhere else. So a view follows its client's baselines for as long as the client has the object.
//
// A bare one has no rest pose. It is left out of the Spawn, and a reliable one's pose then counts from wherever it rests.
type Child struct {
	body     *Body
	subject  *replica.Subject
	settings *mirrorproto.Component
	local    transform.Pose
	// reported is what its owner last sent, if that was in world space.
	reported *transform.Pose
	// views has each viewer's last, for a scene object, which a client keeps while it is hidden.
	views []*childView
}

// NewChild returns the component with that index among those of the body's subject.
func NewChild(body *Body, index int) *Child {
	settings := &body.subject.Prefab.Components[index]
	body.carries = body.carries || settings.Child().World
	return &Child{body: body, subject: body.subject, settings: settings, local: transform.Pose(settings.Child().Rest)}
}

// Path returns its path from the root.
func (c *Child) Path() string { return c.settings.Child().Path }

// Steered reports whether its owner moves it.
func (c *Child) Steered() bool { return c.settings.FromOwner && c.subject.Owner() != nil }

// Local returns its pose in its parent's space.
func (c *Child) Local() transform.Pose {
	if c.reported != nil && c.Steered() {
		return c.local.With(c.settings.Transform, c.parent().ToLocal(*c.reported))
	}
	return c.local
}

// World returns its pose in the world.
func (c *Child) World() transform.Pose { return c.parent().ToWorld(c.Local()) }

func (c *Child) parent() transform.Pose {
	s := c.subject
	return transform.ParentOf(s.Prefab, c.settings.Child(), s.Pose(), func(index int) transform.Pose {
		return s.Components[index].(*Child).Local()
	})
}

// Move sets the synchronized parts of its local pose.
func (c *Child) Move(local transform.Pose) {
	c.local, c.reported = c.local.With(c.settings.Transform, local), nil
	c.subject.Changed()
}

// pose returns its pose in the space in which it travels.
func (c *Child) pose() transform.Pose {
	switch {
	case !c.settings.Child().World:
		return c.local
	case c.reported != nil && c.Steered():
		return *c.reported
	}
	return c.World()
}

// take sets the pose that its owner has, in the space in which it travels.
func (c *Child) take(pose transform.Pose) {
	if !pose.Usable() {
		return
	}
	if !c.settings.Child().World {
		c.Move(pose)
		return
	}
	if local := c.parent().ToLocal(pose); local.Usable() {
		c.Move(local)
		c.reported = &pose
	}
}

// childView is a child's transform as one client has it.
type childView struct {
	replica.Slot
	child *Child
	feed  *feed
	shown transform.Pose // where the client has it
	// again says that the client surely had the object before its last Spawn.
	again bool
	owner childOwner
}

func (c *Child) View(slot replica.Slot) replica.ComponentView {
	if v, again := slot.Before().(*childView); again {
		v.again, v.owner.unsure = !slot.Survived(), slot.Survived()
		if slot.Survived() {
			v.feed.rebase()
		}
		return v
	}
	if !speaks(slot) {
		return nil
	}
	v := &childView{Slot: slot, child: c}
	v.shown = c.enter(v)
	v.feed = newFeed(slot, v.shown)
	v.owner.stream, v.owner.hasOwned = v.feed.stream, v.Writes()
	if v.Writes() && !v.settings().Unreliable {
		c.take(v.shown) // such an owner ignores the initial state
	}
	v.Hurry() // in case the Spawn does not move it
	return v
}

// enter returns where the child is as a client activates the object.
func (c *Child) enter(v *childView) transform.Pose {
	s := c.subject
	pose := transform.RestsAt(s.Prefab, c.settings.Child(), s.Pose())
	if s.Prefab.SceneID == 0 {
		return pose
	}
	c.views = slices.DeleteFunc(c.views, func(earlier *childView) bool {
		if earlier.Viewer() == v.Viewer() {
			pose = earlier.shown
		}
		return earlier.Viewer() == v.Viewer() || earlier.Left()
	})
	c.views = append(c.views, v)
	return pose
}

func (v *childView) settings() *mirrorproto.Transform { return v.Settings().Transform }

// Visible is for the Spawn. A second one leaves the child alone, and with it the baselines.
func (v *childView) Visible() bool { return v.Slot.Visible() && !v.again && !v.Settings().Bare() }

func (v *childView) follows() bool {
	return v.Slot.Visible() && !v.Writes() && !v.Subject().Settings.NoMovement
}

func (v *childView) WriteInitial(w *mirrorproto.Writer) {
	pose := v.child.pose()
	v.feed.stream.Write(w, pose, true)
	if !v.settings().Hybrid || v.Link().Version.ShowsHybridBaselines() {
		v.shown = pose
	}
}

func (v *childView) Due() gas.Tick {
	if v.follows() && v.shown != v.child.pose() {
		return 0
	}
	return v.feed.restAt
}

// HandOver has a former owner sent the pose, since its last moves may not have counted, or even been sent.
func (v *childView) HandOver() {
	if v.Writes() {
		v.child.reported = nil // an earlier owner's
		v.owner.hasOwned = true
	}
	if v.Writes() && v.countsFromBaseline() {
		v.pin()
	}
	if !v.Writes() && v.owner.hasOwned {
		v.feed.restAt = 0
	}
}

func (v *childView) Update(now gas.Tick) bool {
	v.sendTeleport()
	if !v.follows() {
		v.feed.pause()
		return false
	}
	pose := v.child.pose()
	moved := pose != v.shown
	v.shown = pose
	return v.feed.update(now, pose, moved)
}

func (v *childView) WriteDelta(w *mirrorproto.Writer) { v.feed.stream.Write(w, v.shown, false) }
