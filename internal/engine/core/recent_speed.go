package core

// RecentSpeed returns how fast e's owner may be seen to walk: it hears of a slow late, and later still after a stall.
func (w *World) RecentSpeed(e *Entity) Value {
	p := &e.Private
	if w.Tick < p.GraceUntil+Tick(w.Rules.TickRate)*3/2 {
		return max(w.speed(e), p.GraceSpeed)
	}
	return w.speed(e)
}
