package record

import "github.com/gasmirror/gasmirror/internal/prefetch"

// Prefetch asks the processor for what After and Commit will read. Call it after the Step.
func (r *Recorder) Prefetch() {
	prefetch.Slice(r.entry)
	for _, log := range r.writers {
		prefetch.Value(log)
	}
	var buf [prefetch.MaxItems]*shade
	shades := buf[:0]
	for _, e := range prefetch.Few(r.world.Changed) {
		prefetch.Value(&e.Private)
		if old := r.shadow.entities[e.ID]; old != nil {
			prefetch.Value(old)
			shades = append(shades, old)
		}
	}
	for _, old := range shades {
		old.PrefetchLists()
		prefetch.Slice(old.Private.Queue)
	}
}
