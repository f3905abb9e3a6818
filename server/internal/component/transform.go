package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// restsPerSecond sets how soon after its last unreliable move a body's place is sent reliably.
const restsPerSecond = 5

// Transform is a NetworkTransform of either kind. It shows a body, and lets its owner move it.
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
	baseline     transform.Baseline
	// restAt is when to repeat the last unreliable move reliably, or Never.
	restAt gas.Tick
	owner  *ownership // nil unless this client moves the body
}

func (t *Transform) View(slot replica.Slot) replica.ComponentView {
	b := t.body
	v := &transformView{Slot: slot, shared: t, body: b, moves: b.moves, jumps: b.jumps, restAt: replica.Never}
	v.baseline = transform.BaselineOf(v.settings(), b.subject.Pose())
	if v.Writes() {
		v.startSteering()
		// A scene object's baseline is wherever it stood in the scene, until it is reset.
		if b.subject.Prefab.SceneID != 0 {
			v.RepeatHandOver()
		}
	}
	return v
}

func (v *transformView) settings() *mirrorproto.Transform { return v.Settings().Transform }

func (v *transformView) WriteInitial(w *mirrorproto.Writer) {
	transform.WriteInitial(w, v.settings(), v.Subject().Pose())
}

func (v *transformView) Due() gas.Tick {
	if v.moves != v.body.moves && !v.Subject().Settings.NoMovement {
		return 0
	}
	return v.restAt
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
	v.sendTeleport(true)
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
	if v.owner != nil || frozen || !v.Visible() {
		v.restAt = replica.Never
		return false
	}
	if jumped {
		v.sendTeleport(true)
	}
	if !v.settings().Unreliable {
		return moved
	}
	switch {
	case moved:
		v.restAt = now + gas.Tick(v.body.engine().Rules.TickRate/restsPerSecond) + 1
		v.sendSync(mirrorproto.Unreliable)
	case now >= v.restAt: // in case the last move was lost
		v.restAt = replica.Never
		v.sendSync(mirrorproto.Reliable)
	}
	return false
}

func (v *transformView) WriteDelta(w *mirrorproto.Writer) {
	t, now := v.shared, v.body.world.Tick()
	if t.deltaAt != now || t.from != v.baseline {
		t.deltaAt, t.from, t.to = now, v.baseline, v.baseline
		t.delta.Reset()
		t.to.WriteDelta(&t.delta, v.settings(), v.Subject().Pose())
	}
	w.Raw(t.delta.Bytes())
	v.baseline = t.to
}

func (v *transformView) sendSync(channel mirrorproto.Channel) {
	v.RPC(channel, transform.RPCSync.Hash(v.Link().Version), func(w *mirrorproto.Writer) {
		transform.WriteSync(w, v.settings(), v.Subject().Pose())
	})
}

// sendTeleport follows what the teleport does to the client's baselines.
func (v *transformView) sendTeleport(rotated bool) {
	version, settings, pose := v.Link().Version, v.settings(), v.Subject().Pose()
	function := transform.RPCTeleport
	if rotated {
		function = transform.RPCTeleportRotated
	}
	v.RPC(mirrorproto.Reliable, function.Hash(version), func(w *mirrorproto.Writer) {
		w.Vector3(pose.Position)
		if rotated {
			w.Quaternion(pose.Rotation)
		}
	})
	v.baseline.Teleported(version, settings, pose, rotated)
	if v.owner == nil {
		return
	}
	v.owner.recalled, v.owner.turned = false, false
	v.owner.baseline.Teleported(version, settings, pose, rotated)
	resetsBaseline := rotated || !version.TeleportKeepsBaseline()
	if resetsBaseline && !settings.Unreliable {
		v.Overwrite()
	}
}
