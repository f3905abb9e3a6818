package core

import "github.com/gasmirror/gasmirror/internal/prefetch"

// PrefetchState asks the processor for the fields of e that every change is compared on.
func (e *Entity) PrefetchState() { prefetch.Between(&e.ID, &e.Private.Buffered) }

// PrefetchLists asks the processor for what e points to.
func (e *Entity) PrefetchLists() {
	prefetch.Slice(e.Attrs)
	prefetch.Slice(e.Effects)
	prefetch.Slice(e.Tags)
	prefetch.Slice(e.Grants)
	prefetch.Slice(e.Cooldowns)
}

// Prefetch asks the processor for what any Step uses, and for the entities whose timers come first.
func (w *World) Prefetch() {
	prefetch.Slice(w.Events)
	prefetch.Slice(w.Changed)
	prefetch.Slice(w.Touches)
	prefetch.Slice(w.due)
	prefetch.Slice(w.sums)
	prefetch.Slice(w.Inputs)
	for _, e := range prefetch.Few(w.schedule) {
		prefetch.Value(&e.book)
	}
}

func (w *World) prefetchDue() {
	for _, e := range prefetch.Few(w.due) {
		prefetch.Value(e)
	}
	for _, e := range prefetch.Few(w.due) {
		e.PrefetchLists()
	}
}
