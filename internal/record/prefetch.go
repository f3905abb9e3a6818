package record

import (
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/prefetch"
)

// prefetchOwn asks the processor for the recorder's own storage, which arrives during the Step.
func (r *Recorder) prefetchOwn() {
	prefetch.Slice(prefetch.Few(r.shadow.entities))
	prefetch.Slice(r.codec.Bytes())
	prefetch.Slice(r.entry)
	prefetch.Slice(r.touched)
	prefetch.Slice(r.writers)
}

// Prefetch asks the processor for the copies that After will compare, one level of pointers at a time.
// Call it after the Step, and do other work before calling it again with the next depth.
func (r *Recorder) Prefetch(depth int) {
	for _, list := range [...][]*core.Entity{r.world.Changed, r.world.Noted} {
		for _, e := range prefetch.Few(list) {
			switch i, held := r.shadow.index(e.ID); {
			case !held:
			case depth == 0:
				e.PrefetchState()
				r.shadow.entities[i].entity.PrefetchState()
			default:
				r.shadow.entities[i].entity.PrefetchLists()
			}
		}
	}
}
