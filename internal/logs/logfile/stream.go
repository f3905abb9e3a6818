package logfile

import "io"

// stream turns batches into chunks, and keeps the log well formed whatever writes fail.
type stream struct {
	dst      io.Writer
	head     []byte
	batch    batch
	offset   int64
	err      error
	finished bool
	gap
}

// gap is the lost ticks that the log does not yet mark. The mark waits for the keyframe or the end that follows it.
type gap struct {
	gapped      bool
	first, last uint32
}

func (g *gap) extend(s span) {
	if !g.gapped {
		g.gapped, g.first = true, s.first
	}
	g.last = s.last
}

func (g *gap) mark(p *packer) {
	if g.gapped {
		p.chunk(Gap, g.first, g.last, nil)
		g.gapped = false
	}
}

// write sends the batch in one write, and returns how many ticks it lost beyond those that the room had dropped.
func (s *stream) write(p *packer, end bool) (lost int) {
	p.begin(s.offset, s.head)
	after, data, held := s.gap, s.batch.data, 0
	for _, span := range s.batch.spans {
		switch {
		case span.kind == Gap:
			after.extend(span)
		case span.kind == Ticks && after.gapped:
			after.extend(span)
			lost += span.ticks
		default:
			after.mark(p)
			p.chunk(span.kind, span.first, span.last, data[:span.size])
			held += span.ticks
		}
		data = data[span.size:]
	}
	if s.send(p, after, end) {
		return lost
	}
	for _, span := range s.batch.spans {
		s.extend(span)
	}
	if end && !s.finished {
		// The two marks alone are small enough to fit most full disks, in the file's last block.
		p.begin(s.offset, s.head)
		s.send(p, s.gap, true)
		s.finished = true
	}
	return lost + held
}

// send writes what p holds, after which g is the gap that is still to be marked.
func (s *stream) send(p *packer, g gap, end bool) bool {
	if end {
		g.mark(p)
		p.chunk(kindEnd, 0, 0, nil)
	}
	if len(p.out) > 0 {
		if n, err := s.dst.Write(p.out); err != nil {
			// Whatever followed part of a chunk would read as damage. Left alone, it is a torn end.
			s.err, s.finished = err, n > 0
			return false
		}
	}
	s.offset += int64(len(p.out))
	s.gap, s.head, s.finished = g, nil, end
	return true
}
