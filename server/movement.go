package server

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// leastTurn is the difference between two facings that is more than rounding.
const leastTurn = attributes.One / 50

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
	s := &o.steering
	s.foreseen = !tellOwner && (s.foreseen || !o.jumped)
	s.at, s.motion, s.inMotion = o.pose.Position, gas.Motion{}, false
	o.jumped = true
	o.markDirty()
	if tellOwner {
		o.impose()
	} else {
		o.await(true)
	}
	o.room.review(o)
}

// predicts reports whether the object's owner performs dashes and blinks by itself.
func (o *Object) predicts() bool { return o.steered() && o.owner.peer != nil }

// followJump copies a teleport, blink or correction that the world has made.
func (o *Object) followJump(ev *gas.Event) {
	s := &o.steering
	tellOwner := !o.predicts() || o.imposedMoves() != s.orders
	if e := o.room.world.Entity(o.id); o.steered() && tellOwner && ev.Reason == gas.OK && e.Exists() {
		// A facing that is neither the last tick's nor the owner's own came with the teleport.
		if facing := e.Facing(); facing != s.facing && facing.Sub(wire.Facing(o.pose.Rotation)).Len() > leastTurn {
			o.pose.Rotation, s.turned = wire.Rotation(facing), true
		}
	}
	o.place(ev.Position)
	o.jump(tellOwner)
}

// followRefusal disregards the dash or blink that the owner may have predicted.
func (o *Object) followRefusal(ev *gas.Event) {
	s, rules := &o.steering, o.room.engine().Rules
	if o.predicts() && (!s.news.awaited || rules.Abilities[rules.AbilityByName[ev.Name]].Dashes) {
		s.news, s.lenient, s.refused, s.landing = receipt{awaited: true}, true, true, true
	}
}

// followEntity copies a move that the world has made.
func (o *Object) followEntity(e gas.AbilitySystemComponent) {
	o.place(e.Position())
	if !o.steered() {
		o.pose.Rotation = wire.Rotation(e.Facing())
		return
	}
	s, motion := &o.steering, e.Motion()
	ended := s.inMotion && motion.End == 0
	imposed := o.imposedMoves() != s.orders
	s.facing, s.inMotion, s.orders = e.Facing(), motion.End != 0, o.imposedMoves()
	if imposed {
		o.impose()
	}
	if s.inMotion && motion != s.motion {
		s.motion, s.at = motion, wire.Vector3(motion.To)
		o.await(false)
	}
	if ended && !o.predicts() {
		o.recall()
	}
}

// recall teleports only the owner, to where the others already see the object.
func (o *Object) recall() {
	if v := o.owner.views[o.id]; v != nil {
		o.impose()
		o.steering.at, v.jumped = o.pose.Position, true
		v.hurry()
	}
}

// transformCommand runs a Command on the transform of an object that the sender steers.
func (o *Object) transformCommand(hash uint16, args []byte, sentAt float64) error {
	function, known := transform.FunctionOf(hash)
	r, pose, settings := mirrorproto.NewReader(args), o.steering.pose, o.prefab.settings()
	switch {
	case !known: // a subclass's own
	case function == transform.CmdSync && settings.Unreliable && sentAt >= o.steering.sentAt:
		if transform.ReadSync(r, &pose); r.Err() == nil {
			o.hearWord(pose, sentAt)
		}
	case function != transform.CmdTeleport && function != transform.CmdTeleportRotated:
	case !settings.AllowTeleport:
		o.room.warnOnce(o.prefab.Name+"/teleport", "CmdTeleport is refused: set allowTeleport in the manifest to allow it", "prefab", o.prefab.Name)
	default:
		var rotation *mirrorproto.Quaternion
		if pose.Position = r.Vector3(); function == transform.CmdTeleportRotated {
			pose.Rotation, rotation = r.Quaternion(), &pose.Rotation
		}
		if position, err := wire.Position(pose.Position); err == nil && r.Err() == nil && pose.Finite() {
			o.impose()
			o.teleport(position, rotation)
		}
	}
	return r.Err()
}

// teleport keeps the rotation for nil.
func (o *Object) teleport(position gas.Vec, rotation *mirrorproto.Quaternion) {
	var facing gas.Vec
	if rotation != nil {
		o.pose.Rotation, o.steering.turned, facing = *rotation, true, wire.Facing(*rotation)
	}
	if o.entity {
		_ = o.room.world.Teleport(o.id, position, facing) // the entity exists and the place is valid
		return
	}
	o.place(position)
	o.jump(true)
}
