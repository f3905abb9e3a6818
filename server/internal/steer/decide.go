package steer

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

const (
	// patience is how many seconds a predicted dash or blink may come before the world's.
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

type verdict uint8

const (
	wait verdict = iota
	drop
	count
)

// Decide empties the queue up to the first report that must wait. It appends the claims to buffer.
func (t *Tracker) Decide(buffer []transform.Pose) Decision {
	t.dropOvertaken()
	decision := Decision{Claims: buffer}
	var from mirrorproto.Vector3
	if t.entity != nil {
		from = vector3(t.entity.Position)
	}
	done := 0
	for ; done < len(t.reports); done++ {
		r := t.reports[done]
		verdict := t.judge(r, from, done == len(t.reports)-1)
		if verdict == wait {
			break
		}
		switch {
		case verdict == drop:
		case !r.valid:
			decision.Recall = true
			t.Impose()
		default:
			decision.Claims = append(decision.Claims, r.pose)
			from = r.pose.Position
			t.landing, t.motion = false, core.Motion{}
		}
	}
	t.reports = slices.Delete(t.reports, 0, done)
	return decision
}

// judge takes the states in the package's comment in turn. from is where the claims so far lead.
func (t *Tracker) judge(r report, from mirrorproto.Vector3, last bool) verdict {
	if !t.founded(r) {
		return wait
	}
	dead := t.entity != nil && t.entity.Dead
	if dead || t.order.MissedBy(r.sentAt) {
		return drop
	}
	moving := t.inMotion || r.trailing
	stale := moving || t.outcome.MissedBy(r.sentAt)
	mayJump := t.landing && (!stale || !t.refused)
	near := levelDistance(r.pose.Position, from) <= t.stride(patience)
	fits := r.valid && near && (!r.sudden || mayJump)
	switch {
	case stale && t.foreseen && fits && !moving:
		return count
	case stale && !last:
		return drop
	case stale && !t.standsBy(r):
		return wait
	case !stale && r.sudden && !fits && t.mayYetDash(r):
		return wait
	}
	return count
}

// standsBy reports whether the owner has heard the outcome, and has had nothing to add to its last report.
func (t *Tracker) standsBy(r report) bool {
	if t.inMotion || t.outcome.Awaited() {
		return false
	}
	quiet := t.link.SentAt - max(r.sentAt, t.outcome.HeardAt())
	return quiet >= patience+t.interval
}

// mayYetDash reports whether a sudden report may still be explained by the owner's own dash or blink.
func (t *Tracker) mayYetDash(r report) bool {
	seconds := patience
	if t.world.DashComing(t.entity) {
		seconds = castPatience
	}
	return t.world.Tick < r.arrived+t.ticksIn(seconds)
}
