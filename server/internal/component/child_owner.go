package component

import (
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// childOwner is what a child's view keeps of what its client sends, over any changes of owner.
type childOwner struct {
	stream   transform.Stream
	sentAt   float64 // of the last unreliable move
	hasOwned bool
	based    bool // a hybrid transform's baseline has come
	// unsure says that the scene has changed, and the client may have kept the object or made a new one.
	unsure bool
	// teleport is the world pose that the next update sends it to, or nil.
	teleport *transform.Pose
	rotated  bool
}

// Read follows the baseline also in a stale state: the client has moved on from it all the same.
func (v *childView) Read(r *mirrorproto.Reader, origin replica.Origin) error {
	stream, pose := v.owner.stream, v.shown
	stream.Read(r, &pose, origin.Initial)
	if r.Err() != nil || origin.Void || v.settings().Unreliable {
		return r.Err()
	}
	v.owner.stream = stream
	v.owner.based = v.owner.based || origin.Initial
	baseless := v.settings().Hybrid && v.Settings().Bare() && !v.owner.based
	if !baseless {
		v.report(pose)
	}
	return nil
}

func (v *childView) report(pose transform.Pose) {
	if !pose.Usable() {
		return
	}
	v.shown = v.shown.With(v.settings(), pose)
	if v.Writes() {
		v.child.take(v.shown)
	} else {
		v.Queue() // it was ahead of the server as it lost the object
	}
}

func (v *childView) Command(hash uint16, args []byte, sentAt float64) error {
	function, known := transform.FunctionOf(hash)
	if !known {
		return v.child.body.subclassCommand(v.Slot, hash, args)
	}
	if !v.Writes() {
		return nil
	}
	r := mirrorproto.NewReader(args)
	switch function {
	case transform.CmdSync:
		v.takeSync(r, sentAt)
	case transform.CmdTeleport, transform.CmdTeleportRotated:
		v.takeTeleport(r, function == transform.CmdTeleportRotated)
	}
	return r.Err()
}

func (v *childView) takeSync(r *mirrorproto.Reader, sentAt float64) {
	pose := v.shown
	transform.ReadSync(r, &pose)
	if r.Err() == nil && v.settings().Unreliable && sentAt >= v.owner.sentAt {
		v.owner.sentAt = sentAt
		v.report(pose)
	}
}

// takeTeleport answers only the owner. The others are sent the local pose, which they all take alike.
func (v *childView) takeTeleport(r *mirrorproto.Reader, rotated bool) {
	world := v.child.World()
	if !readTeleport(v.Slot, r, &world, rotated) || v.Settings().Bare() {
		return
	}
	pose := world
	if !v.Settings().Child().World {
		pose = v.child.parent().ToLocal(world)
		pose.Scale = v.shown.Scale
	}
	if pose.Usable() {
		v.report(pose)
		v.recall(world, rotated)
	}
}

func (v *childView) recall(world transform.Pose, rotated bool) {
	v.owner.teleport, v.owner.rotated = &world, v.owner.rotated || rotated
	if v.Writes() && losesDeltas(v.Slot, rotated) {
		v.Overwrite()
	}
	v.Hurry()
}

func (v *childView) countsFromBaseline() bool {
	s := v.settings()
	stepsRotation := s.Hybrid && s.Rotation && !s.CompressRotation
	return !s.Unreliable && !v.Settings().Bare() && (s.Position || s.Scale || stepsRotation)
}

// pin gives an owner's unsure baseline a known value. The teleport is exact,
// since the Spawn or hand-over has just placed the root, and the ancestors are pinned first.
func (v *childView) pin() {
	if !v.owner.unsure {
		return
	}
	v.owner.unsure = false
	if index, above := transform.MovedAbove(v.Subject().Prefab, v.Settings().Child()); above != nil {
		if ancestor, ok := v.Subject().OwnersView(index).(*childView); ok {
			ancestor.pin()
		}
	}
	v.shown = v.child.pose()
	v.recall(v.child.World(), true)
	v.sendTeleport()
}

func (v *childView) Overrule() { v.recall(v.child.World(), true) }

func (v *childView) sendTeleport() {
	o := &v.owner
	if o.teleport == nil {
		return
	}
	writeTeleport(v.Slot, *o.teleport, o.rotated)
	o.stream.Teleported(v.shown, o.rotated)
	v.feed.teleported(v.shown, o.rotated)
	o.teleport, o.rotated = nil, false
}
