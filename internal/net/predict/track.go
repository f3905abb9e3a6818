package predict

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// track is what the display keeps of an entity with a motor.
type track struct {
	// poses are the confirmed ones of the ticks up to last. They go back no further than its last jump or motion,
	// since the server rewinds no hit past one.
	poses []core.Pose
	last  core.Tick
	warps core.Warps

	// offset is added to what is shown, and fades. It hides a jump of the state.
	offset core.Vec
	// These are of the last frame, for one that the player does not steer.
	shown      core.Vec
	shownWarps core.Warps
	fromView   bool
}

// record notes e's pose at a tick, which may be the last again.
func (t *track) record(e *core.Entity, tick core.Tick, most int) {
	switch {
	case e.Warps != t.warps || e.Motion.End != 0 || tick < t.last || tick > t.last+1:
		t.poses = t.poses[:0]
	case tick == t.last && len(t.poses) > 0:
		t.poses = t.poses[:len(t.poses)-1]
	case len(t.poses) >= 2*most:
		t.poses = slices.Delete(t.poses, 0, most)
	}
	t.poses = append(t.poses, e.Pose)
	t.last, t.warps = tick, e.Warps
}

func (t *track) has(tick core.Tick) bool {
	return tick <= t.last && t.last-tick < core.Tick(len(t.poses))
}

// poseAt returns the pose of the nearest tick that it has.
func (t *track) poseAt(tick core.Tick) core.Pose {
	age := min(max(t.last-tick, 0), core.Tick(len(t.poses)-1))
	return t.poses[len(t.poses)-1-int(age)]
}

func (t *track) interpolate(at phase) core.Pose {
	tick := core.Tick(at / wholeTick)
	return between(t.poseAt(tick), t.poseAt(tick+1), at%wholeTick)
}

func between(from, to core.Pose, part phase) core.Pose {
	pose := core.Pose{Position: space.Lerp(from.Position, to.Position, int64(part), int64(wholeTick)), Facing: to.Facing}
	if from.Facing == to.Facing {
		return pose
	}
	if facing := space.Lerp(from.Facing, to.Facing, int64(part), int64(wholeTick)); !facing.IsZero() {
		pose.Facing = facing.Unit()
	}
	return pose
}

// recordPoses follows each tick of the confirmed state.
func (p *Predictor) recordPoses() {
	if !p.rules.HasMotor {
		return
	}
	for _, e := range p.confirmed.Entities {
		if !p.confirmed.HasMotor(e) {
			continue
		}
		t := p.tracks[e.ID]
		if t == nil {
			t = &track{shown: e.Position, shownWarps: e.Warps}
			p.tracks[e.ID] = t
		}
		t.record(e, p.confirmed.Tick, p.rules.TickRate+1)
	}
}
