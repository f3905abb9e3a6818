// Package steer decides which of an owner's reported poses still count.
//
// An owner's reports are a round trip behind the server's moves, and a predicting owner's are ahead
// of its own dashes. A [Tracker] queues them, and once a tick returns a [Decision]. It changes nothing
// in the world, and measures no speed and no wall: the engine's Claim is the one check of those.
//
// Each report in the queue is one of these:
//
//   - Void: it was sent before the owner had heard of a move that the server imposed, or its body is dead. It is dropped.
//   - Unfounded: it rests on a dash or blink that the world has yet to make. It waits for that, or
//     is dropped once a founded one has overtaken it.
//   - Stale: it was sent during a motion, or before the owner had heard how its own dash or blink ended. It is dropped, unless
//     the owner most likely knew and it fits. The last one waits, and counts if the owner then has nothing to add.
//   - Sudden: it is too far from the one before to be a walk. It waits briefly for a dash or blink to explain it.
//   - Fresh: any other. It counts.
package steer

import (
	"math"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Tracker follows one owner of one object, from the tick in which that owner is told that it steers.
type Tracker struct {
	world    *core.World
	entity   *core.Entity // nil for an object that is no entity
	link     *link.Link
	interval float64 // seconds between the owner's reports

	latest  transform.Pose // of the last valid report
	sentAt  float64        // of the last report
	reports []report
	bases   []basis // oldest first

	motion   core.Motion // the latest, until a report counts after it
	inMotion bool
	imposed  uint8 // the entity's count of imposed moves, as last seen

	// order is for the latest move that the server imposed.
	order link.Receipt
	// outcome is for the latest motion, or the owner's own latest dash or blink.
	outcome link.Receipt
	// foreseen says that the owner most likely knew the outcome already.
	foreseen bool
	// refused says that the outcome was a refusal, so that no jump in a stale report is real.
	refused bool
	// landing says that the next report may jump to where the object was put.
	landing bool
}

// New returns a tracker for an owner that has the object at pose, and reports every interval seconds.
func New(world *core.World, entity *core.Entity, owner *link.Link, pose transform.Pose, interval float64) *Tracker {
	t := &Tracker{world: world, entity: entity, link: owner, interval: interval, latest: pose}
	if entity != nil {
		t.motion = entity.Motion
		t.inMotion = entity.Motion.End != 0
		t.imposed = entity.Warps.Imposed()
	}
	return t
}

// Impose voids the owner's reports until it has heard what this tick tells it.
func (t *Tracker) Impose() {
	t.landing = true
	t.link.Await(&t.order, t.heard)
}

// Expect makes the owner's reports stale until it has heard what this tick tells it.
func (t *Tracker) Expect() {
	t.foreseen, t.refused, t.landing = false, false, true
	t.link.Await(&t.outcome, t.heard)
}

func (t *Tracker) heard(bool) { t.landing = true }

// Jumped takes in that the object did not walk to where it is. It reports whether the owner must
// be told, which a predicting owner need not be of its own blink: that would pull it back.
func (t *Tracker) Jumped(predicts bool) (tellOwner bool) {
	t.motion, t.inMotion = core.Motion{}, false
	if !predicts || t.entity.Warps.Imposed() != t.imposed {
		t.Impose()
		return true
	}
	foreseen := t.foreseen || !t.outcome.Awaited()
	t.Expect()
	t.foreseen = foreseen
	return false
}

// Refused takes in that a predicting owner's request was refused, and with it any dash or blink that it showed.
func (t *Tracker) Refused(ability string) {
	rules := t.world.Rules
	if t.outcome.Awaited() && !rules.Abilities[rules.AbilityByName[ability]].Dashes {
		return
	}
	t.Expect()
	t.foreseen, t.refused = true, true
}

// Moved takes in that the world has moved the entity. It reports whether a motion has thereby ended.
func (t *Tracker) Moved() (motionEnded bool) {
	if imposed := t.entity.Warps.Imposed(); imposed != t.imposed {
		t.imposed = imposed
		t.Impose()
	}
	motion, wasInMotion := t.entity.Motion, t.inMotion
	t.inMotion = motion.End != 0
	if t.inMotion && motion != t.motion {
		t.motion = motion
		t.Expect()
	}
	return wasInMotion && !t.inMotion
}

func (t *Tracker) ticksIn(seconds float64) core.Tick {
	return core.Tick(math.Ceil(seconds * float64(t.world.Rules.TickRate)))
}
