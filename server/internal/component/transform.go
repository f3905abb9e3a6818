package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Transform is a NetworkTransform of any kind. It shows a body, and lets its owner move it.
type Transform struct {
	body *Body
	// Most viewers hold one baseline, so each delta is kept for the next.
	delta    mirrorproto.Writer
	from, to transform.Baseline
	deltaAt  gas.Tick
}

// NewTransform returns the component with that index among those of the body's subject.
func NewTransform(body *Body, index int) *Transform {
	body.index = index
	return &Transform{body: body}
}

// transformView is a NetworkTransform as one client has it.
type transformView struct {
	replica.Slot
	shared       *Transform
	body         *Body
	moves, jumps uint32
	baseline     transform.Baseline // of the reliable kind
	feed         *feed              // of the others
	owner        *ownership         // nil unless this client moves the body
}

func (t *Transform) View(slot replica.Slot) replica.ComponentView {
	if !speaks(slot) {
		return nil
	}
	b := t.body
	v := &transformView{Slot: slot, shared: t, body: b, moves: b.moves, jumps: b.jumps}
	if settings := v.settings(); settings.Unreliable || settings.Hybrid {
		v.feed = newFeed(slot, b.subject.Pose())
	} else {
		v.baseline = transform.BaselineOf(settings, b.subject.Pose())
	}
	if v.Writes() {
		v.startSteering()
		// A scene object's baseline is wherever it stood in the scene, until it is reset.
		if b.subject.Prefab.SceneID != 0 {
			v.RepeatHandOver()
		}
	}
	return v
}

// speaks reports whether the client's release has this kind of transform. If the game depends on that, the client is dropped.
func speaks(slot replica.Slot) bool {
	l := slot.Link()
	if !slot.Settings().Transform.Hybrid || l.Version.HasHybrid() {
		return true
	}
	l.Fail(slot.Subject().Prefab.CheckRelease(l.Version))
	return false
}

func (v *transformView) settings() *mirrorproto.Transform { return v.Settings().Transform }

// derived reports whether the client works the pose out itself, from what the motor is told.
func (v *transformView) derived() bool { return v.body.hasMotor && v.Viewer().Predicts() }

func (v *transformView) WriteInitial(w *mirrorproto.Writer) {
	if v.feed != nil {
		v.feed.stream.Write(w, v.Subject().Pose(), true)
		return
	}
	transform.WriteInitial(w, v.settings(), v.Subject().Pose())
}

func (v *transformView) Due() gas.Tick {
	if v.derived() {
		return replica.Never
	}
	if v.moves != v.body.moves && !v.Subject().Settings.NoMovement {
		return 0
	}
	if v.feed != nil {
		return v.feed.restAt
	}
	return replica.Never
}

// HandOver gives both directions a known baseline. Mirror's own
// RpcResetState would take it from wherever the client happens to show the object.
func (v *transformView) HandOver() {
	v.owner = nil
	if v.Writes() {
		v.startSteering()
		v.owner.tracker.Impose()
	}
	v.jumps = v.body.jumps
	if !v.derived() {
		v.sendTeleport(true)
	}
}

func (v *transformView) Update(now gas.Tick) bool {
	moved, jumped := v.moves != v.body.moves, v.jumps != v.body.jumps
	frozen := v.Subject().Settings.NoMovement
	v.jumps = v.body.jumps
	if !frozen {
		v.moves = v.body.moves
	}
	if v.owner != nil && v.owner.recalled {
		v.sendTeleport(v.owner.turned)
	}
	follows := v.owner == nil && !frozen && v.Visible() && !v.derived()
	if follows && jumped {
		v.sendTeleport(true)
	}
	switch {
	case v.feed == nil:
		return follows && moved
	case follows:
		return v.feed.update(now, v.Subject().Pose(), moved)
	}
	v.feed.pause()
	return false
}

func (v *transformView) WriteDelta(w *mirrorproto.Writer) {
	if v.feed != nil {
		v.feed.stream.Write(w, v.Subject().Pose(), false)
		return
	}
	t, now := v.shared, v.body.world.Tick()
	if t.deltaAt != now || t.from != v.baseline {
		t.deltaAt, t.from, t.to = now, v.baseline, v.baseline
		t.delta.Reset()
		t.to.WriteDelta(&t.delta, v.settings(), v.Subject().Pose())
	}
	w.Raw(t.delta.Bytes())
	v.baseline = t.to
}

// sendTeleport follows what the teleport does to the client's baselines.
func (v *transformView) sendTeleport(rotated bool) {
	pose := v.Subject().Pose()
	writeTeleport(v.Slot, pose, rotated)
	if v.feed != nil {
		v.feed.teleported(pose, rotated)
	} else {
		v.baseline.Teleported(v.Link().Version, v.settings(), pose, rotated)
	}
	if v.owner == nil {
		return
	}
	v.owner.recalled, v.owner.turned = false, false
	v.owner.stream.Teleported(pose, rotated)
	if losesDeltas(v.Slot, rotated) {
		v.Overwrite()
	}
}
