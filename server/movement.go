package server

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

const (
	// An owner's first word after the server has moved it lies within this
	// distance, plus so many seconds' walk, of where it was put.
	arrivalDistance = 0.5
	arrivalSeconds  = 0.35
	// maxResets bounds the teleports whose effect on a baseline is still awaited.
	maxResets = 8
)

// steering is what the server knows of the transform that an owner sends.
type steering struct {
	pose     transform.Pose // its latest word, accepted or not
	baseline transform.Baseline
	sentAt   float64 // the owner's stamp on its latest unreliable word
	// The latest of its components that sync by the method Hybrid.
	hybridTick uint8
	hybridAt   float64

	// awaiting says that the server has moved the object, at that tick, and the
	// owner's words may still be from before.
	awaiting  bool
	awaitedAt gas.Tick
	inMotion  bool
	// foreseen says that the owner made the latest jump itself, and would be pulled back by a teleport.
	foreseen bool
	// resets are the places of teleports that will have set the owner's baseline to zero.
	resets []mirrorproto.Vector3
}

func squaredDistance(a, b mirrorproto.Vector3) float32 {
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x + y*y + z*z
}

func (o *Object) place(position gas.Vec) {
	o.position, o.pose.Position = position, wire.Vector3(position)
	o.moves++
	o.room.followMove(o)
	if o.hasTransform() {
		o.markDirty()
	}
}

// jump has clients told that the object did not walk to where it is.
func (o *Object) jump(tellOwner bool) {
	o.steering.foreseen = !tellOwner && (o.steering.foreseen || !o.jumped)
	o.jumped = true
	o.markDirty()
	o.await()
	o.room.review(o)
}

func (o *Object) await() { o.steering.awaiting, o.steering.awaitedAt = true, o.room.world.Tick() }

// predicts reports whether the object's owner performs dashes and blinks by itself.
func (o *Object) predicts() bool { return o.steered() && o.owner.peer != nil }

// followEntity copies a move that the world has made.
func (o *Object) followEntity(e gas.AbilitySystemComponent) {
	if !o.steered() {
		o.pose.Rotation = wire.Rotation(e.Facing())
	}
	o.place(e.Position())
	wasInMotion := o.steering.inMotion
	if o.steering.inMotion = e.Motion().End != 0; !wasInMotion || o.steering.inMotion || !o.steered() {
		return
	}
	o.await()
	if v := o.owner.views[o.id]; v != nil && !o.predicts() {
		v.jumped = true
		v.hurry()
	}
}

// expectReset notes a position-only teleport to the owner, which zeroes its baseline before v96.7.1.
func (o *Object) expectReset() {
	if s := &o.steering; o.owner.version == mirrorproto.V96_0_1 && !o.prefab.settings().Unreliable {
		s.resets = append(s.resets[max(len(s.resets)-maxResets+1, 0):], o.pose.Position)
	}
}

// readDelta takes the owner's next reliable move.
//
// Nothing marks the delta that follows a reset. But counted from zero it lands
// at the teleport's place, where a delta from before lands near the origin.
func (o *Object) readDelta(r *mirrorproto.Reader) {
	s, settings := &o.steering, o.prefab.settings()
	again, pose := *r, s.pose
	s.baseline.ReadDelta(r, settings, &pose)
	if len(s.resets) > 0 {
		var zero transform.Baseline
		absolute := s.pose
		zero.ReadDelta(&again, settings, &absolute)
		reach := o.arrivalReach(0)
		for i, to := range slices.Backward(s.resets) {
			if miss := squaredDistance(absolute.Position, to); miss <= reach*reach && miss <= squaredDistance(pose.Position, to) {
				s.baseline, pose, s.resets = zero, absolute, s.resets[i+1:]
				break
			}
		}
	}
	if r.Err() == nil {
		o.claim(pose)
	}
}

func (o *Object) arrivalReach(waited float64) float32 {
	speed := 5.0 // for an object with no attributes to go by
	if o.entity {
		speed = o.room.world.Entity(o.id).Speed().Float64()
	}
	return float32(arrivalDistance + speed*(arrivalSeconds+waited))
}

// claim takes the owner's word for where the object is. The world checks an entity's speed and walls.
func (o *Object) claim(pose transform.Pose) {
	s, r := &o.steering, o.room
	position, err := wire.Position(pose.Position)
	if err != nil || !pose.Finite() {
		o.sendBack()
		return
	}
	s.pose = pose
	if e := r.world.Entity(o.id); e.Dead() || s.inMotion {
		return
	}
	if s.awaiting {
		reach := o.arrivalReach(r.rules().Duration(r.world.Tick() - s.awaitedAt).Seconds())
		if squaredDistance(pose.Position, o.pose.Position) > reach*reach || !r.rules().LineOfSight(o.position, position) {
			o.sendBack()
			return
		}
		s.awaiting = false
	}
	if o.prefab.settings().Rotation {
		o.pose.Rotation = pose.Rotation
	}
	if o.prefab.settings().Scale {
		o.pose.Scale = pose.Scale
	}
	if !o.entity {
		o.place(position)
		return
	}
	_ = r.world.Claim(o.id, position, wire.Facing(o.pose.Rotation)) // the entity exists and the place is valid
}

// sendBack puts an owner back where the server has it, unless it was moved
// within the last second and may only not have heard yet.
func (o *Object) sendBack() {
	r := o.room
	switch {
	case o.steering.awaiting && r.world.Tick()-o.steering.awaitedAt < gas.Tick(r.rules().TickRate()), o.steering.inMotion:
	case o.entity:
		o.await()
		_ = r.world.Teleport(o.id, o.position, gas.Vec{})
	default:
		o.jump(true)
	}
}

// transformCommand runs a Command on the transform of an object that the sender steers.
func (o *Object) transformCommand(hash uint16, args []byte, sentAt float64) error {
	function, _ := transform.FunctionOf(hash)
	r, pose, settings := mirrorproto.NewReader(args), o.steering.pose, o.prefab.settings()
	switch {
	case function == transform.CmdSync && settings.Unreliable && sentAt >= o.steering.sentAt:
		if transform.ReadSync(r, &pose); r.Err() == nil {
			o.steering.sentAt = sentAt
			o.claim(pose)
		}
	case function != transform.CmdTeleport && function != transform.CmdTeleportRotated:
	case !settings.AllowTeleport:
		o.room.warnOnce(o.prefab.Name+"/teleport", "CmdTeleport is refused: set allowTeleport in the manifest to allow it", "prefab", o.prefab.Name)
	default:
		if pose.Position = r.Vector3(); function == transform.CmdTeleportRotated {
			pose.Rotation = r.Quaternion()
		}
		if position, err := wire.Position(pose.Position); err == nil && r.Err() == nil && pose.Finite() {
			o.teleport(position, pose.Rotation)
		}
	}
	return r.Err()
}

func (o *Object) teleport(position gas.Vec, rotation mirrorproto.Quaternion) {
	o.pose.Rotation = rotation
	if o.entity {
		_ = o.room.world.Teleport(o.id, position, wire.Facing(rotation))
		return
	}
	o.place(position)
	o.jump(true)
}
