package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/replica"
	"github.com/gasmirror/gasmirror/server/internal/steer"
)

// ownership is what a NetworkTransform keeps for the client that moves its body.
type ownership struct {
	tracker  steer.Tracker
	stream   transform.Stream // of what the owner sends
	recalled bool             // the next update teleports the owner
	turned   bool             // and the next teleport also turns it
}

func (v *transformView) startSteering() {
	s := v.Subject()
	v.owner = &ownership{
		tracker: steer.New(v.body.engine(), s.Entity, v.Link(), s.Pose()),
		stream:  transform.NewStream(v.Link().Version, v.settings(), s.Pose()),
	}
}

// recall teleports only the owner, to where the others already see the body.
func (v *transformView) recall() {
	v.owner.tracker.Impose()
	v.owner.recalled = true
	v.Hurry()
}

func (v *transformView) Overrule() {
	v.Overwrite()
	v.owner.turned = true // which resets the baseline in every release
	v.recall()
}

func (v *transformView) Read(r *mirrorproto.Reader, origin replica.Origin) error {
	if v.settings().Unreliable || origin.Initial && !v.settings().Hybrid {
		return mirrorproto.SkipComponent
	}
	if v.owner == nil { // other components may follow
		unused := transform.NewStream(v.Link().Version, v.settings(), transform.Pose{})
		unused.Read(r, new(transform.Pose), origin.Initial)
		return r.Err()
	}
	stream := v.owner.stream
	pose, _ := v.owner.tracker.Latest()
	stream.Read(r, &pose, origin.Initial)
	if r.Err() == nil && !origin.Stale {
		v.owner.stream = stream
		v.report(pose, origin.SentAt)
	}
	return r.Err()
}

func (v *transformView) Command(hash uint16, args []byte, sentAt float64) error {
	function, known := transform.FunctionOf(hash)
	if !known {
		return v.body.subclassCommand(v.Slot, hash, args)
	}
	if !v.Writes() || v.owner == nil {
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

func (v *transformView) takeSync(r *mirrorproto.Reader, sentAt float64) {
	pose, latest := v.owner.tracker.Latest()
	if !v.settings().Unreliable || sentAt < latest {
		return
	}
	transform.ReadSync(r, &pose)
	if r.Err() == nil {
		v.report(pose, sentAt)
	}
}

func (v *transformView) takeTeleport(r *mirrorproto.Reader, rotated bool) {
	pose, _ := v.owner.tracker.Latest()
	if !readTeleport(v.Slot, r, &pose, rotated) {
		return
	}
	var rotation *mirrorproto.Quaternion
	if rotated {
		rotation = &pose.Rotation
	}
	if position, err := wire.Position(pose.Position); err == nil {
		v.owner.tracker.Impose()
		v.body.teleport(position, rotation)
	}
}

func (v *transformView) report(pose transform.Pose, sentAt float64) {
	if !v.settings().Position {
		pose.Position = v.Subject().Pose().Position
	}
	v.owner.tracker.Report(pose, sentAt)
}

func (v *transformView) steer() {
	var buffer [4]transform.Pose
	decision := v.owner.tracker.Decide(buffer[:0])
	for _, pose := range decision.Claims {
		v.claim(pose)
	}
	if decision.Recall {
		v.body.teleport(*v.Subject().Position, nil)
	}
}

// claim passes a pose on. The world checks an entity's speed and walls.
func (v *transformView) claim(pose transform.Pose) {
	s, settings := v.Subject(), v.settings()
	if settings.Rotation {
		s.Rotation = pose.Rotation
	}
	if settings.Scale {
		s.Scale = pose.Scale
	}
	position, _ := wire.Position(pose.Position) // a claim is valid
	if onlyRounds(position, *s.Position, settings.PositionPrecision) {
		position = *s.Position
	}
	if s.Entity != nil {
		_ = v.body.world.Claim(s.ID, position, wire.Facing(s.Rotation))
	} else {
		v.body.place(position)
	}
}

// onlyRounds reports whether a claim repeats an exact position, to half a step on each axis.
func onlyRounds(claimed, exact gas.Vec, step float32) bool {
	off := wire.Vector3(claimed.Sub(exact))
	return off.X*off.X+off.Y*off.Y+off.Z*off.Z < step*step*3/4
}
