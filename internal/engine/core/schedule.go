package core

import "container/heap"

// schedule is a heap of the entities that have a timer, earliest first.
type schedule []*Entity

func (s schedule) Len() int           { return len(s) }
func (s schedule) Less(i, j int) bool { return s[i].book.wake < s[j].book.wake }

func (s schedule) Swap(i, j int) {
	s[i], s[j] = s[j], s[i]
	s[i].book.slot, s[j].book.slot = i+1, j+1
}

func (s *schedule) Push(x any) {
	e := x.(*Entity)
	*s = append(*s, e)
	e.book.slot = len(*s)
}

func (s *schedule) Pop() any {
	last := len(*s) - 1
	e := (*s)[last]
	(*s)[last], *s = nil, (*s)[:last]
	e.book.slot = 0
	return e
}

// set moves e to its wake tick, or out of the schedule for 0.
func (s *schedule) set(e *Entity, wake Tick) {
	e.book.wake = wake
	switch {
	case wake == 0 && e.book.slot != 0:
		heap.Remove(s, e.book.slot-1)
	case e.book.slot != 0:
		heap.Fix(s, e.book.slot-1)
	case wake != 0:
		heap.Push(s, e)
	}
}

// Reschedule must follow any change to a held entity's timers from outside a Step.
func (w *World) Reschedule(e *Entity) {
	w.schedule.set(e, w.nextWake(e))
	w.noteWalker(e)
}

// nextWake returns the first later tick at which e has something to do, or 0.
func (w *World) nextWake(e *Entity) Tick {
	var wake Tick
	consider := func(t Tick) {
		if t != 0 && (wake == 0 || t < wake) {
			wake = max(t, w.Tick+1)
		}
	}
	for i := range e.Effects {
		consider(e.Effects[i].Next)
		consider(e.Effects[i].End)
	}
	for _, cd := range e.Cooldowns {
		consider(cd.End)
	}
	for _, charges := range e.Charges {
		consider(charges.Next)
	}
	if w.mode != Derive {
		for i := range e.Running {
			consider(e.Running[i].Next)
			consider(e.Running[i].End)
		}
		consider(e.RespawnAt)
	}
	if w.mode == Authority {
		consider(w.dropsAt(e))
		consider(e.Private.Stay.Until)
		consider(e.Private.Stay.CorpseUntil)
	}
	if len(e.Private.Queue) > 0 {
		consider(e.Private.Queue[0].Tick)
	}
	if e.Motion.End != 0 || e.Private.BufferedUntil != 0 {
		consider(w.Tick + 1)
	}
	return wake
}

// drives reports whether this world runs e's abilities.
func (w *World) drives(e *Entity) bool {
	return w.mode == Authority || w.mode == Predict && e != nil && e.Owned
}
