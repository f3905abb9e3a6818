package core

// Retrace takes e's step of a tick, and nothing else of that tick, and leaves the footprint that the server does.
// It reports whether e walks. Logs derive walking with it.
func (d Deriver) Retrace(e *Entity, tick Tick) bool {
	if !d.walks(e) {
		return false
	}
	d.Tick = tick
	from := e.Position
	d.stride(e)
	if e.Position != from {
		d.tread(&e.Private, from)
	}
	return true
}

// Relocate must follow a change to a held entity's position from outside a Step.
func (w *World) Relocate(e *Entity) {
	w.grid.Move(e, e.book.cell, e.Position)
	e.book.cell = e.Position
}

// SteppedFrom returns where e was before it walked in a tick, which is the latest. If it did not walk, that is where it is.
func (e *Entity) SteppedFrom(tick Tick) Vec {
	if trail := e.Private.Trail; len(trail) > 0 && trail[len(trail)-1].Until == tick {
		return trail[len(trail)-1].Position
	}
	return e.Position
}
