package steer

import (
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

const (
	maxReports = 128
	// strideMargin and roundingMargin tell a walk from a jump.
	strideMargin   = 1.2
	roundingMargin = 0.05
)

// report is one pose that an owner has sent.
type report struct {
	pose     transform.Pose
	sentAt   float64
	arrived  core.Tick
	valid    bool
	sudden   bool
	trailing bool // the owner is still on its way through a motion
}

// Latest returns the pose and the stamp that a partial report builds on.
func (t *Tracker) Latest() (pose transform.Pose, sentAt float64) { return t.latest, t.sentAt }

// Report queues a pose from a batch with that stamp.
func (t *Tracker) Report(pose transform.Pose, sentAt float64) {
	_, err := wire.Position(pose.Position)
	r := report{pose: pose, sentAt: sentAt, arrived: t.world.Tick, valid: err == nil && pose.Finite()}
	if t.entity != nil {
		elapsed := min(sentAt-t.sentAt, patience)
		r.sudden = levelDistance(pose.Position, t.latest.Position) > t.stride(elapsed)
		r.trailing = t.inMotion || t.trails(pose.Position)
	}
	t.sentAt = sentAt
	if r.valid {
		t.latest = pose
	}
	t.reports = link.AppendLatest(t.reports, r, maxReports)
}

// stride returns how far the owner can seem to walk in a time.
func (t *Tracker) stride(seconds float64) float64 {
	if t.entity == nil {
		return roundingMargin
	}
	tick := 1 / float64(t.world.Rules.TickRate)
	return t.world.RecentSpeed(t.entity).Float64()*strideMargin*(seconds+tick) + roundingMargin
}

// trails reports whether the owner's next step joins the latest motion or goes on along it, short of its end.
func (t *Tracker) trails(to mirrorproto.Vector3) bool {
	if t.motion.End == 0 {
		return false
	}
	start, end := vector3(t.motion.From), vector3(t.motion.To)
	left := levelDistance(to, end)
	onTheLine := levelDistance(start, to)+left < levelDistance(start, end)+roundingMargin
	joins := t.outcome.MissedBy(t.sentAt)
	advances := left <= levelDistance(t.latest.Position, end)
	return onTheLine && left > roundingMargin && (joins || advances)
}

// levelDistance leaves out height, since falling has no bound.
func levelDistance(a, b mirrorproto.Vector3) float64 {
	return math.Hypot(float64(a.X-b.X), float64(a.Z-b.Z))
}

func vector3(v core.Vec) mirrorproto.Vector3 { return wire.Vector3(gas.Vec(v)) }
