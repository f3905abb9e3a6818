package client

import (
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// unreliableRepeats is how often an unreliable transform says again where it stopped.
const unreliableRepeats = 2

// networkTransform is the component that moves an object.
type networkTransform struct {
	object   *Object
	index    int
	settings *mirrorproto.Transform

	received, sent transform.Baseline
	sentPose       transform.Pose
	nextMove       time.Duration
	syncedAt       float64
	// repeats is how many more times to send a pose that has not changed.
	repeats int
}

func newNetworkTransform(o *Object, index int) *networkTransform {
	settings := o.prefab.Components[index].Transform
	baseline := transform.OwnerBaseline(o.client.options.Mirror, settings, o.pose)
	return &networkTransform{object: o, index: index, settings: settings, sent: baseline, sentPose: o.pose}
}

// steered reports whether this client is the one that moves the object.
func (t *networkTransform) steered() bool { return t.object.writes(t.index) }

func (t *networkTransform) read(r *mirrorproto.Reader, initial bool) error {
	pose := t.object.pose
	switch {
	case initial:
		transform.ReadInitial(r, t.settings, &pose)
		t.received = transform.BaselineOf(t.settings, pose)
	case !t.settings.Unreliable:
		t.received.ReadDelta(r, t.settings, &pose)
		t.follow(pose)
	}
	return r.Err()
}

// follow takes a pose from the server, unless this client moves the object.
func (t *networkTransform) follow(pose transform.Pose) {
	if o := t.object; !t.steered() && pose.Finite() {
		o.pose = pose
		o.client.moved = append(o.client.moved, t)
	}
}

func (t *networkTransform) call(hash uint16, args []byte) error {
	r, pose, sentAt := mirrorproto.NewReader(args), t.object.pose, t.object.client.batchTime
	switch function, _ := transform.FunctionOf(hash); function {
	case transform.RPCSync:
		transform.ReadSync(r, &pose)
		if overtaken := sentAt < t.syncedAt; r.Err() == nil && !overtaken {
			t.syncedAt = sentAt
			t.follow(pose)
		}
	case transform.RPCTeleport, transform.RPCTeleportRotated:
		rotated := function == transform.RPCTeleportRotated
		pose.Position = r.Vector3()
		if rotated {
			pose.Rotation = r.Quaternion()
		}
		if r.Err() == nil && pose.Finite() {
			t.syncedAt = sentAt
			t.teleport(pose, rotated)
		}
	}
	return r.Err()
}

func (t *networkTransform) teleport(pose transform.Pose, rotated bool) {
	version := t.object.client.options.Mirror
	t.received.Teleported(version, t.settings, pose, rotated)
	t.sent.Teleported(version, t.settings, pose, rotated)
	t.follow(pose)
	t.object.pose = pose
	t.repeats = 1
}

// update follows the view, which performs dashes and knockbacks.
func (t *networkTransform) update(now time.Duration) (bool, error) {
	o := t.object
	if view := o.client.View(); view != nil && view.Entity(o.id).Exists() {
		e := view.Entity(o.id)
		o.pose.Position, o.pose.Rotation = wire.Vector3(e.Position()), wire.Rotation(e.Facing())
	}
	changed := o.pose != t.sentPose
	if now < t.nextMove || !changed && t.repeats == 0 {
		return false, nil
	}
	t.sentPose = o.pose
	t.repeats = max(t.repeats-1, 0)
	// Counting from when it was due keeps the rate up at any frame rate.
	interval := duration(t.settings.Interval)
	t.nextMove = max(t.nextMove, now-interval/2) + interval
	if !t.settings.Unreliable {
		return true, nil
	}
	if changed {
		t.repeats = unreliableRepeats
	}
	w := o.client.writer()
	transform.WriteSync(w, t.settings, o.pose)
	return false, o.command(mirrorproto.Unreliable, t.index, transform.CmdSync.Hash(o.client.options.Mirror), w.Bytes())
}

func (t *networkTransform) writeDelta(w *mirrorproto.Writer) {
	t.sent.WriteDelta(w, t.settings, t.object.pose)
}

// place tells the predictor where the server has put an entity.
func (t *networkTransform) place() {
	o := t.object
	position, err := wire.Position(o.pose.Position)
	if err != nil || o.gone || o.client.predictor() == nil {
		return
	}
	var step attributes.Value // to which positions are rounded
	if !t.settings.Unreliable {
		step, _ = attributes.FromFloat(float64(t.settings.PositionPrecision)) // 0 if it is out of range
	}
	_ = o.client.predictor().Place(o.id, position, wire.Facing(o.pose.Rotation), step) // both are in range
}
