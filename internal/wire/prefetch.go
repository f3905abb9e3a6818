package wire

import "github.com/gasmirror/gasmirror/internal/prefetch"

// Prefetch asks the processor for what Update will read, one level of pointers at a time.
func (r *Replicator) Prefetch() {
	if len(r.world.Changed) == 0 {
		return
	}
	prefetch.Value(r.deriver.World)
	var buf [prefetch.MaxItems]*track
	tracks := buf[:0]
	for _, e := range prefetch.Few(r.world.Changed) {
		if t := r.tracks[e.ID]; t != nil {
			prefetch.Value(t)
			tracks = append(tracks, t)
		}
	}
	for _, t := range tracks {
		prefetch.Slice(t.viewers)
		prefetch.Slice(t.baselines)
		for _, b := range t.current {
			prefetch.Value(b)
		}
	}
	for _, p := range prefetch.Few(r.peers) {
		prefetch.Slice(p.items)
		p.stream.Prefetch()
	}
	r.deriver.Prefetch()
	for _, t := range tracks {
		for _, b := range t.current {
			if b != nil {
				b.state.PrefetchLists()
				prefetch.Slice(b.patch)
			}
		}
		for _, v := range prefetch.Few(t.viewers) {
			prefetch.Value(v)
		}
	}
}
