package limit

import "net/netip"

// Held counts what each [Source] holds of one thing. The zero value is ready. It has no lock.
type Held struct {
	counts map[netip.Prefix]int
}

// Count returns how many source holds, which is always 0 for one that has no limit.
func (h *Held) Count(source netip.Prefix) int { return h.counts[source] }

// Add changes that by n.
func (h *Held) Add(source netip.Prefix, n int) {
	if !source.IsValid() {
		return
	}
	if h.counts == nil {
		h.counts = map[netip.Prefix]int{}
	}
	h.counts[source] += n
	if h.counts[source] == 0 {
		delete(h.counts, source)
	}
}
