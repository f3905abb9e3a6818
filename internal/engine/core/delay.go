package core

// A request that the link held up runs late, and so its cooldown or cast ends late. Its player, who
// could not know, makes the next ones on time by its own view. These are given the same delay, if they
// need it, before they are judged. Cooldowns still count in the server's ticks, so a false delay gains nothing.

// maxLate is how late a request may arrive and still run, and how long a client may take to learn of a delay.
func (w *World) maxLate() Tick { return 2 * Tick(w.Rules.TickRate) }

// NoteDelay takes in that a request ran so long after its tick.
func (w *World) NoteDelay(p *Private, late Tick) {
	if late > 0 && (late >= p.Delay || w.Tick >= p.DelayUntil) {
		p.Delay = min(late, w.maxLate())
		p.DelayUntil = w.Tick + w.maxLate()
	}
}

// heldUp reports whether a request, whose checks have given this reason, waits for an earlier one.
func (w *World) heldUp(e *Entity, r *Request, reason Reason) bool {
	if !r.Requested() {
		return false
	}
	p := &e.Private
	for i := range p.Queue {
		other := &p.Queue[i]
		stillHeld := other.Held && other.Tick > w.Tick
		if stillHeld && other.Ability == r.Ability && other.Seq < r.Seq {
			return true
		}
	}
	if w.followsBufferedPress(e, r) {
		return true
	}
	left := p.Delay - r.Late
	if left <= 0 || r.Tick-r.Late >= p.DelayUntil || e.Dead {
		return false
	}
	switch reason {
	case OnCooldown, NoCharges:
		wait, _ := w.wait(e, r.Ability)
		return wait <= left+w.Rules.InputBuffer
	case NotGranted, AlreadyActive, Blocked, SourceTags, Cost, OutOfRange, NoLineOfSight, TargetTags:
		return true // what the earlier one does may put these right
	}
	return false
}

// keepsWaiting puts a request that is held up off again, unless its wait is over.
func (w *World) keepsWaiting(e *Entity, r *Request) bool {
	if !r.Held || !w.heldUp(e, r, w.checkQuietly(e, r)) {
		return false
	}
	r.putOff()
	return true
}

// delay is how late a request runs. A stop's wait for the press that it follows is no delay: its player foresaw that.
func (r *Request) delay() Tick {
	if r.Stop {
		return min(r.Late, -r.Early)
	}
	return r.Late
}

func (r *Request) putOff() {
	r.Held = true
	r.Tick++
	r.Late++
}

// Waits reports whether one of e's requests is in the input buffer, or held up.
func (e *Entity) Waits(seq uint64) bool {
	p := &e.Private
	held := Find(p.Queue, func(r *Request) bool { return r.Held && r.Seq == seq })
	return held != nil || p.BufferedUntil != 0 && p.Buffered.Seq == seq
}

// Rebuffer puts a request whose tick has passed with no verdict into a view's input buffer, and
// reports true, if that is where the server has it. Run again, it would be taken for a late one.
// One that was early when it was made may be there with no wait left, if that has just been cut short.
// If a later request has overtaken it, it has arrived, and is there even if its wait has just grown too long.
func (w *World) Rebuffer(r *Request, early, overtaken bool) bool {
	e := w.byID[r.Entity]
	if e == nil || r.Stop || r.Tick > w.Tick {
		return false
	}
	until := r.Tick + w.Rules.InputBuffer
	wait := w.readyIn(e, r.Ability)
	if early && (wait == 0 || overtaken) {
		wait = 1
	}
	if wait == 0 || w.Tick+wait > until {
		return false
	}
	p := &e.Private
	p.Buffered, p.BufferedUntil = *r, until
	w.carryAim(e, &p.Buffered)
	w.Reschedule(e)
	return true
}

// IsEarly reports whether a request's ability has yet to cool down, to regain a charge or to see a recovery end.
func (w *World) IsEarly(e *Entity, r *Request) bool {
	return w.readyIn(e, r.Ability) > 0
}
