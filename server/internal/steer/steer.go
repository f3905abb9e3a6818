// Package steer decides which of an owner's reported poses still count.
//
// An owner's reports are a round trip behind the server's moves, and a predicting owner's are ahead
// of its own dashes. A [Tracker] queues them, and once a tick returns a [Decision]. It changes nothing
// in the world, and refuses nothing for its speed or a wall: the engine's Claim is the one check of those.
//
// Each report in the queue is one of these:
//
//   - Unfounded: by the owner's basis, it rests on other moves than the world has made. It waits for
//     those, and is dropped once a founded one has overtaken it.
//   - Void: it was sent before the owner had heard of a move that the server imposed, or its body is dead. It is dropped.
//   - Early: the world still has its body in a dash or knockback. It waits for the end.
//   - Ahead: it lies past a wall that may be about to fall, as its owner foresees. It waits briefly for that.
//   - Sudden: it is too far from the one before to be a walk, and no jump explains that. It waits briefly, since an
//     unreliable report can overtake the request and the basis of a blink. Then it counts.
//   - Fresh: any other. It counts.
package steer

import (
	"math"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

const (
	maxReports = 128
	// strideMargin and roundingMargin tell a walk from a jump.
	strideMargin   = 1.2
	roundingMargin = 0.05
)

// Tracker follows one owner of one object, from the tick in which that owner is told that it steers.
type Tracker struct {
	world  *core.World
	entity *core.Entity // nil for an object that is no entity
	link   *link.Link

	latest  transform.Pose // of the last valid report
	sentAt  float64        // of the last report
	reports []report
	bases   []basis      // oldest first
	order   link.Receipt // for the latest move that the server imposed
	warps   core.Warps   // the entity's, when a report last counted
}

// report is one pose that an owner has sent.
type report struct {
	pose    transform.Pose
	sentAt  float64
	arrived core.Tick
	valid   bool
	sudden  bool
}

// New returns a tracker for an owner that has the object at pose.
func New(world *core.World, entity *core.Entity, owner *link.Link, pose transform.Pose) Tracker {
	return Tracker{world: world, entity: entity, link: owner, latest: pose}
}

// Impose voids the owner's reports until it has heard what this tick tells it.
func (t *Tracker) Impose() { t.link.Await(&t.order, nil) }

// Latest returns the pose and the stamp that a partial report builds on.
func (t *Tracker) Latest() (pose transform.Pose, sentAt float64) { return t.latest, t.sentAt }

// Report queues a pose from a batch with that stamp.
func (t *Tracker) Report(pose transform.Pose, sentAt float64) {
	_, err := wire.Position(pose.Position)
	r := report{pose: pose, sentAt: sentAt, arrived: t.world.Tick, valid: err == nil && pose.Usable()}
	if t.entity != nil {
		// Height is left out, since falling has no bound.
		from, to := t.latest.Position, pose.Position
		step := math.Hypot(float64(to.X-from.X), float64(to.Z-from.Z))
		r.sudden = step > t.stride(min(sentAt-t.sentAt, patience))
	}
	t.sentAt = sentAt
	if r.valid {
		t.latest = pose
	}
	t.reports = link.AppendLatest(t.reports, r, maxReports)
}

// stride returns how far the owner can seem to walk in a time.
func (t *Tracker) stride(seconds float64) float64 {
	tick := 1 / float64(t.world.Rules.TickRate)
	return t.world.RecentSpeed(t.entity).Float64()*strideMargin*(seconds+tick) + roundingMargin
}
