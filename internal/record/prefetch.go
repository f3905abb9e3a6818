package record

import "github.com/gasmirror/gasmirror/internal/prefetch"

// prefetch asks the processor for what After and Commit will read.
func (r *Recorder) prefetch() {
	prefetch.Slice(r.entry)
	for _, log := range r.writers {
		prefetch.Value(log)
	}
	var buf [prefetch.MaxItems]*shade
	shades := buf[:0]
	for _, e := range prefetch.Few(r.touched) {
		if old := r.shadow.entities[e.ID]; old != nil {
			prefetch.Value(old)
			shades = append(shades, old)
		}
	}
	for _, old := range shades {
		old.PrefetchLists()
	}
}
