package encryption

// windowSize is in packets. A reliable one that is held up must not be overtaken by as many unreliable
// ones, which at 60 a second takes nine minutes. It divides 2^64, so that counters may wrap around.
const windowSize = 1 << 15

// replayWindow remembers which of the peer's latest counters have arrived. Both channels share it:
// a packet's channel is not authenticated, so a copy could come by the other. The zero value is empty.
type replayWindow struct {
	begun  bool
	newest uint64
	seen   [windowSize / 64]uint64 // a ring of bits
}

func (w *replayWindow) isFresh(counter uint64) bool {
	if !w.begun || w.isAhead(counter) {
		return true
	}
	word, bit := w.place(counter)
	return w.newest-counter < windowSize && *word&bit == 0
}

// add takes a fresh counter.
func (w *replayWindow) add(counter uint64) {
	switch {
	case !w.begun:
		w.begun, w.newest = true, counter
	case w.isAhead(counter):
		w.advance(counter)
	}
	word, bit := w.place(counter)
	*word |= bit
}

func (w *replayWindow) advance(to uint64) {
	// The peer chooses how far, so the work goes by words, and once round the ring at most.
	counter := w.newest + 1
	for left := min(to-w.newest, windowSize); left > 0; {
		word, bit := w.place(counter)
		count := min(left, 64-counter%64)
		*word &^= bit<<count - bit
		counter += count
		left -= count
	}
	w.newest = to
}

func (w *replayWindow) isAhead(counter uint64) bool { return int64(counter-w.newest) > 0 }

func (w *replayWindow) place(counter uint64) (word *uint64, bit uint64) {
	return &w.seen[counter%windowSize/64], 1 << (counter % 64)
}
