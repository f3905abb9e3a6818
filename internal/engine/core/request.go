package core

import "slices"

// receive takes a client's request into its entity's queue.
func (w *World) receive(in *Request) {
	r := *in
	r.Early = r.Tick - w.Tick
	note(w, Received{r})
	e := w.byID[r.Entity]
	if e == nil {
		w.verdict(&r, NotAllowed)
		return
	}
	p := &e.Private
	if r.Seq <= p.LastSeq {
		return // a repeat: it has had its verdict, or will
	}
	p.LastSeq = r.Seq
	if len(p.Queue) == MaxQueued {
		w.Noted = append(w.Noted, e)
		w.verdict(&r, QueueFull)
		return
	}
	if -r.Early > w.maxLate() && !r.Stop {
		w.Noted = append(w.Noted, e)
		w.verdict(&r, Stale)
		return
	}
	r.Tick = min(max(r.Tick, p.LastStamp, w.Tick), w.Tick+Tick(w.Rules.TickRate))
	r.Late = min(max(r.Tick-in.Tick, 0), w.maxLate())
	p.LastStamp = r.Tick
	p.Queue = append(p.Queue, r)
	w.ask(e)
}

// ask notes that e may have requests to run in this tick.
func (w *World) ask(e *Entity) {
	if !e.book.asking && (len(e.Private.Queue) > 0 || e.Private.BufferedUntil != 0) {
		e.book.asking = true
		w.asking = append(w.asking, e)
	}
}

func (w *World) runRequests(withBuffer bool) {
	slices.SortFunc(w.asking, byID)
	for _, e := range w.asking {
		e.book.asking = false
		w.mark(e)
		if withBuffer {
			w.runBuffered(e)
		}
		p := &e.Private
		p.Queue = sweep(p.Queue, func(r *Request) bool {
			if r.Tick <= w.Tick && !w.keepsWaiting(e, r) {
				w.runRequest(e, r)
			}
			return r.Tick <= w.Tick // or else it has been put off
		})
	}
	w.asking = w.asking[:0]
}

func (w *World) runBuffered(e *Entity) {
	p := &e.Private
	if p.BufferedUntil == 0 {
		return
	}
	if wait := w.readyIn(e, p.Buffered.Ability); wait > 0 && w.Tick+wait <= p.BufferedUntil && !w.doubtsWait(e, p.Buffered.Ability) {
		return
	}
	r := p.unbuffer()
	w.beginRequest(&r)
	defer enterSpan(w, w.deciding(e, &r, FromBuffer))()
	w.carryAim(e, &r)
	w.decide(e, &r, w.check(e, &r))
	w.finish()
}

func (p *Private) unbuffer() Request {
	r := p.Buffered
	p.Buffered, p.BufferedUntil = Request{}, 0
	return r
}

func (w *World) beginRequest(r *Request) {
	w.begin(Mix(causeRequest, uint64(r.Entity), r.Seq), r.Activation)
	w.assure()
}

func (w *World) runRequest(e *Entity, r *Request) {
	w.beginRequest(r)
	defer enterSpan(w, w.deciding(e, r, FromQueue))()
	switch {
	case r.Held: // its place was heeded when it first had its turn
	case r.Placed && w.HasMotor(e):
		e.face(r.Pose.Facing.Flat())
		w.noteMoved(e)
	case r.Placed && e.Carried && w.mode == Authority:
		defer w.leanBack(e, e.Position, e.Warps)
		w.lean(e, r)
	case r.Placed:
		w.claim(e, r.Pose, r.Warps)
	}
	w.carryAim(e, r)
	p := &e.Private
	reason := w.check(e, r)
	if w.heldUp(e, r, reason) {
		note(w, Held{reason})
		r.putOff()
		w.finish()
		return
	}
	waits := w.buffers(e, r, reason) && !w.doubtsWait(e, r.Ability)
	if reason == OK {
		w.NoteDelay(p, r.delay())
	}
	// Letting go of a key must also call off the press that still waits.
	callsOff := r.Stop && p.Buffered.Ability == r.Ability
	if p.BufferedUntil != 0 && (waits || callsOff) {
		older := p.unbuffer()
		w.verdict(&older, Replaced)
		w.doubtReplacement(e, r, &older)
	}
	if waits {
		p.Buffered = *r
		p.BufferedUntil = w.Tick + w.Rules.InputBuffer
		w.mark(e)
	} else {
		w.decide(e, r, reason)
	}
	w.finish()
}

// buffers reports whether a request that failed for this reason is early enough to wait.
func (w *World) buffers(e *Entity, r *Request, reason Reason) bool {
	cooling := reason == OnCooldown || reason == NoCharges
	barred := reason == AlreadyActive || reason == Blocked || reason == SourceTags
	recovering := barred && w.recoveryWait(e, r.Ability) > 0
	return (cooling || recovering) && w.readyIn(e, r.Ability) <= w.Rules.InputBuffer
}

// decide gives a request its verdict and, if that is OK, carries it out.
func (w *World) decide(e *Entity, r *Request, reason Reason) {
	if w.mode == Predict && !w.foresees(e, r, reason) {
		return
	}
	w.verdict(r, reason)
	switch {
	case reason != OK:
	case r.Stop:
		w.stop(e, e.RunningIndex(r.Ability), r)
	default:
		w.start(e, r)
	}
}

func (w *World) verdict(r *Request, reason Reason) {
	w.Emit(Event{Kind: reason.Verdict(), Entity: r.Entity, Def: int32(r.Ability), Key: Key{Activation: r.Activation}, Reason: reason, Early: r.Early})
}

// countersPerTick is far more requests than a client makes in a tick.
const countersPerTick = 1024

// handOver starts the next owner's counters past all that the last one can have
// used, in requests still on their way too, so that no GUID names two.
func (w *World) handOver(e *Entity) {
	w.refuseWaiting(e)
	e.Private.LastSeq = uint64(w.Tick) * countersPerTick
	w.releaseMotor(e)
	w.Noted = append(w.Noted, e)
}

// refuseWaiting answers the requests of an entity that is leaving.
func (w *World) refuseWaiting(e *Entity) {
	p := &e.Private
	if p.BufferedUntil != 0 {
		r := p.unbuffer()
		w.verdict(&r, NotAllowed)
	}
	for i := range p.Queue {
		w.verdict(&p.Queue[i], NotAllowed)
	}
	p.Queue = nil
}
