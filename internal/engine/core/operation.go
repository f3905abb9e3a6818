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

	unsettled, settling []*Entity
	mortal              []*Entity // their life changed
	deferred            []deferred
	started             []uint64 // a hash for each activation named by caused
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
)

type deferredKind uint8

const (
	deferTrigger deferredKind = iota
	deferGrants
	deferCustomEnd
)

// deferred is work that waits until what caused it has finished.
type deferred struct {
	kind      deferredKind
	entity    *Entity
	depth     int
	ability   rules.AbilityID
	other     EntityID
	magnitude Value
	index     int // deferCustomEnd: in Running
	reason    Reason
}

func (w *World) begin(cause uint64, actor Activation) {
	w.op.cause, w.op.actor, w.op.instigator = cause, actor, actor.Entity
}

// finish runs the consequences of the operation.
func (w *World) finish() {
	op := &w.op
	for i := 0; ; i++ {
		w.settle()
		w.reap()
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
		}
	}
	op.deferred, op.started, op.depth, op.overrun = op.deferred[:0], op.started[:0], 0, false
	op.actor = Activation{}
}

func (w *World) later(job deferred) {
	job.depth = w.op.depth + 1
	// Cleaning up after the last trigger must not be cut off with it.
	slack := 1
	if job.kind != deferTrigger {
		slack = 2
	}
	if job.depth > slack*MaxDepth || len(w.op.deferred) >= slack*MaxDeferred {
		w.overrun(job.entity)
		return
	}
	w.op.deferred = append(w.op.deferred, job)
	if w.Tracer != nil && job.kind == deferTrigger {
		w.Tracer.Note(w, Triggered{job.entity, job.ability})
	}
}

// overrun reports, once an operation, that a limit cut it short.
func (w *World) overrun(e *Entity) {
	if w.op.overrun {
		return
	}
	w.op.overrun = true
	ev := Event{Kind: Overrun, Key: Key{Activation: w.op.actor}}
	if e != nil {
		ev.Entity = e.ID
	}
	w.Emit(ev)
}

// caused names an activation that the operation starts on e. It counts only
// earlier ones of the same ability, so that a client that cannot see all the
// others still arrives at the same name.
func (w *World) caused(e *Entity, ability int32) Activation {
	base, earlier := Mix(w.op.cause, uint64(e.ID), uint64(ability)), uint64(0)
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
				w.overrun(e)
			}
			// Past the limit this alone runs, so that current values still follow from the state.
			if w.recompute(e) && pass < MaxPasses {
				w.wakeFollowers(e)
			}
		}
	}
}

// spend keeps rules from an untrusted log, whose actions may multiply, from running for ever.
func (w *World) spend() {
	if w.Budget > 0 {
		if w.Budget--; w.Budget == 0 {
			panic("it takes more work than any room could do in a tick")
		}
	}
}
