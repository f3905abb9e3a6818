package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// operation is one thing that happens (a request, a timer, a hit, an input)
// with all that follows from it. Operations do not nest.
type operation struct {
	// cause identifies it alike on server and client, to name the activations that it starts.
	cause uint64
	// actor is the activation at work, and none for an effect's own timers.
	actor Activation
	// instigator is the source of the change in hand.
	instigator EntityID
	depth      int // of triggers
	triggers   int // queued so far

	unsettled, settling []*Entity
	mortal              []*Entity // their life changed
	awaited             []*Entity // their triggers' conditions may have changed
	deferred            []deferred
	started             []uint64 // a hash for each activation named by caused
	lapsed              []lapse
	limit               int // the world's work at which it is cut
	overrun             bool
}

// These keep the causes of different kinds of operation apart.
const (
	causeInput = iota + 1
	causeRequest
	causeAbility
	causeExecution
	causeExpiry
	causeRecovery
	causeObject
	causeClosing
	causeWalk
	causeCourse
	causeMatch
)

type deferredKind uint8

const (
	deferTrigger deferredKind = iota
	deferGrants
	deferCustomEnd
	deferAimers
	deferAuras
	deferStays
	deferSpawned
)

// deferred is work that waits until what caused it has finished.
type deferred struct {
	kind      deferredKind
	entity    *Entity
	depth     int
	ability   rules.AbilityID
	other     EntityID
	magnitude Value
	secrecy   Secrecy // of the magnitude
	// level is the ability's when it was triggered. It counts if the same change took the ability away.
	level    int
	orphaned bool
	index    int // deferCustomEnd: in Running
	reason   Reason
}

func (w *World) begin(cause uint64, actor Activation) {
	w.op.cause = cause
	w.op.actor = actor
	w.op.instigator = actor.Entity
	w.op.started = w.op.started[:0] // here, since a spawn or despawn finishes twice
	w.op.limit = min(w.work+MaxOperationWork, w.tickBudget())
}

// finish runs the consequences of the operation.
func (w *World) finish() {
	op := &w.op
	for i, older := 0, 0; ; i++ {
		w.settle()
		w.reap()
		w.settleBarriers()
		w.testAwaited()
		w.noteOrphans(op.deferred[older:])
		older, op.lapsed = len(op.deferred), op.lapsed[:0]
		if i == len(op.deferred) {
			break
		}
		job := op.deferred[i]
		op.depth = job.depth
		switch job.kind {
		case deferTrigger:
			w.runTrigger(&job)
		case deferGrants:
			w.syncGrants(job.entity)
		case deferCustomEnd:
			w.callCustomEnd(job.entity, job.index, job.reason)
		case deferAimers:
			w.endAimers(job.entity)
		case deferSpawned:
			w.completeSpawn(job.entity)
		case deferStays:
			w.leaveAreas(job.entity)
		case deferAuras:
			w.resumeAuras(job.entity)
		}
	}
	op.deferred = op.deferred[:0]
	op.depth = 0
	op.overrun = false
	op.actor, op.triggers = Activation{}, 0
}

func (w *World) later(job deferred) {
	job.depth = w.op.depth + 1
	// Cleaning up after the last trigger must not be cut off with it.
	cut := job.depth > 2*MaxDepth || w.work >= w.op.limit+MaxOperationWork
	if job.kind == deferTrigger {
		w.op.triggers++
		cut = job.depth > MaxDepth || w.op.triggers > MaxDeferred || w.exhausted(job.entity)
	}
	if cut {
		w.overrun(job.entity)
		return
	}
	w.op.deferred = append(w.op.deferred, job)
	if w.Tracer != nil && job.kind == deferTrigger {
		w.Tracer.Note(w, Triggered{job.entity, job.ability})
	}
}

// caused names an activation that the operation starts on e. It counts only
// earlier ones of the same ability, so that a client that cannot see all the
// others still arrives at the same name.
func (w *World) caused(e *Entity, ability int32) Activation {
	base := Mix(w.op.cause, uint64(e.ID), uint64(ability))
	earlier := uint64(0)
	for _, started := range w.op.started {
		if started == base {
			earlier++
		}
	}
	w.op.started = append(w.op.started, base)
	hash := Mix(base, earlier)
	return Activation{Entity: e.ID, Seq: ServerSeq | causedSeq | hash&(causedSeq-1)}
}

// touch notes that e's requirements and values must be worked out again.
func (w *World) touch(e *Entity) {
	w.mark(e)
	w.noteStanding(e)
	if !e.book.unsettled {
		e.book.unsettled = true
		w.op.unsettled = append(w.op.unsettled, e)
	}
}

// settle retests and recomputes the touched entities until nothing changes.
// It adds no effect and starts no ability, so it never re-enters.
func (w *World) settle() {
	op := &w.op
	for pass := 0; len(op.unsettled) > 0; pass++ {
		op.settling, op.unsettled = op.unsettled, op.settling[:0]
		for _, e := range op.settling {
			e.book.unsettled = false
			if pass < MaxPasses {
				w.retest(e)
				w.refreshLive(e)
			} else {
				e.book.reask = false
				w.overrun(e)
			}
			// Past the limit this alone runs, so that current values still follow from the state.
			if followed := w.recompute(e); followed && pass < MaxPasses {
				w.wakeFollowers(e)
			}
			if pass < MaxPasses {
				w.retestConditions(e)
			}
		}
	}
}
