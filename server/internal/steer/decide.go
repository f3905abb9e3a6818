package steer

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

const (
	// patience is how many seconds a predicted dash, blink or fall of a wall may come before the world's.
	patience = 0.25
	// castPatience is the same while the ability that dashes has yet to do so. A stall starts a cast late.
	castPatience = 1.5
)

// Decision is what the caller is to do in this tick.
type Decision struct {
	// Claims are the poses that count, in order.
	Claims []transform.Pose
	// Recall says that an impossible pose came after them: teleport the object to where it is.
	Recall bool
}

// Decide empties the queue up to the first report that must wait. It appends the claims to buffer.
func (t *Tracker) Decide(buffer []transform.Pose) Decision {
	t.dropOvertaken()
	decision := Decision{Claims: buffer}
	done := 0
	for _, r := range t.reports {
		if t.waits(r) {
			break
		}
		done++
		switch {
		case t.void(r):
		case !r.valid:
			decision.Recall = true
			t.Impose()
		default:
			decision.Claims = append(decision.Claims, r.pose)
			if t.entity != nil {
				t.warps = t.entity.Warps
			}
		}
	}
	t.reports = slices.Delete(t.reports, 0, done)
	return decision
}

func (t *Tracker) void(r report) bool {
	return t.order.MissedBy(r.sentAt) || t.entity != nil && t.entity.Dead
}

func (t *Tracker) waits(r report) bool {
	switch {
	case t.entity == nil:
		return false
	case !t.founded(r):
		return true
	case t.void(r):
		return false
	case t.entity.Motion.End != 0:
		return true
	}
	if t.isAheadOfWall(r) {
		return true
	}
	explained := t.entity.Warps != t.warps
	return r.sudden && !explained && t.mayYetDash(r)
}

func (t *Tracker) isAheadOfWall(r report) bool {
	ticks := core.Tick(patience * float64(t.world.Rules.TickRate))
	if t.world.Barriers == nil || t.world.Tick-r.arrived >= ticks {
		return false
	}
	to, err := wire.Position(r.pose.Position)
	return err == nil && t.world.WallMayYield(t.entity, core.Vec(to), ticks)
}

func (t *Tracker) mayYetDash(r report) bool {
	seconds := patience
	if t.world.DashComing(t.entity) {
		seconds = castPatience
	}
	return float64(t.world.Tick-r.arrived) < seconds*float64(t.world.Rules.TickRate)
}
