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

// networkTransform is the component that moves an object, or one of its children.
type networkTransform struct {
	object   *Object
	index    int
	settings *mirrorproto.Transform

	pose *transform.Pose // of what it moves

	received, sent transform.Stream
	sentPose       transform.Pose
	nextMove       time.Duration
	syncedAt       float64
	// repeats is how many more times to send a pose that has not changed.
	repeats int
}

func newNetworkTransform(o *Object, index int) *networkTransform {
	settings := o.prefab.Components[index].Transform
	pose := &o.pose
	if settings.Child != nil {
		pose = new(transform.RestsAt(o.prefab, settings.Child, o.pose))
	}
	stream := transform.NewStream(o.client.options.Mirror, settings, *pose)
	return &networkTransform{object: o, index: index, settings: settings, pose: pose, received: stream, sent: stream, sentPose: *pose}
}

// steered reports whether this client is the one that moves the object.
func (t *networkTransform) steered() bool { return t.object.writes(t.index) }

func (t *networkTransform) read(r *mirrorproto.Reader, initial bool) error {
	pose := *t.pose
	t.received.Read(r, &pose, initial)
	spawning := t.object.spawning
	switch child := t.settings.Child != nil; {
	case r.Err() != nil:
	case spawning && !child: // the Spawn's own fields are more exact
	case spawning && t.settings.Unreliable: // which even its owner takes
		*t.pose, t.sentPose = pose, pose
	case !t.settings.Unreliable:
		t.follow(pose)
	}
	return r.Err()
}

// follow takes a pose from the server, unless this client moves the object.
func (t *networkTransform) follow(pose transform.Pose) {
	if t.steered() || !pose.Finite() {
		return
	}
	*t.pose = pose
	if c := t.object.client; t.settings.Child == nil {
		c.moved = append(c.moved, t)
	}
}

func (t *networkTransform) call(hash uint16, args []byte) error {
	r, pose, sentAt := mirrorproto.NewReader(args), *t.pose, t.object.client.batchTime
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
			t.teleport(t.inOwnSpace(pose, rotated), rotated)
		}
	}
	return r.Err()
}

// inOwnSpace converts the destination of a teleport, which is in world space.
func (t *networkTransform) inOwnSpace(world transform.Pose, rotated bool) transform.Pose {
	child := t.settings.Child
	if child == nil || child.World {
		return world
	}
	local := t.parent().ToLocal(world)
	local.Scale = world.Scale
	if !rotated {
		local.Rotation = world.Rotation
	}
	return local
}

// parent returns the world pose of a child's parent.
func (t *networkTransform) parent() transform.Pose {
	o := t.object
	return transform.ParentOf(o.prefab, t.settings.Child, o.pose, func(index int) transform.Pose {
		above := o.components[index].(*networkTransform)
		if above.settings.Child.World {
			return above.parent().ToLocal(*above.pose)
		}
		return *above.pose
	})
}

func (t *networkTransform) teleport(pose transform.Pose, rotated bool) {
	t.received.Teleported(pose, rotated)
	t.sent.Teleported(pose, rotated)
	t.follow(pose)
	*t.pose = pose
	t.repeats = 1
}

// update follows the view, which performs dashes and knockbacks.
func (t *networkTransform) update(now time.Duration) (bool, error) {
	o := t.object
	if view := o.client.View(); t == o.transform && view != nil && view.Entity(o.id).Exists() {
		e := view.Entity(o.id)
		o.pose.Position, o.pose.Rotation = wire.Vector3(e.Position()), wire.Rotation(e.Facing())
	}
	changed := *t.pose != t.sentPose
	if now < t.nextMove || !changed && t.repeats == 0 {
		return false, nil
	}
	t.sentPose = *t.pose
	t.repeats = max(t.repeats-1, 0)
	// Counting from when it was due keeps the rate up at any frame rate.
	interval := duration(t.settings.Interval)
	t.nextMove = max(t.nextMove, now-interval/2) + interval
	// Where a baseline may lack the rotation, only a reliable delta is sure to bring the last one.
	if t.settings.Hybrid && o.client.options.Mirror.ShowsHybridBaselines() {
		o.hybrid.moved |= 1 << t.index
		return false, nil
	}
	if !t.settings.Unreliable {
		return true, nil
	}
	if changed {
		t.repeats = unreliableRepeats
	}
	w := o.client.writer()
	transform.WriteSync(w, t.settings, *t.pose)
	return false, o.command(mirrorproto.Unreliable, t.index, transform.CmdSync.Hash(o.client.options.Mirror), w.Bytes())
}

func (t *networkTransform) writeDelta(w *mirrorproto.Writer) {
	t.sent.Write(w, *t.pose, false)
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
