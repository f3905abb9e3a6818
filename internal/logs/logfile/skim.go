package logfile

import "io"

// SkipTo moves on to the last Key chunk that starts at or before tick, reading only headers. It stays where it is if
// there is none ahead, or if the source cannot seek. Damage in the bodies that it passes goes unseen.
func (r *Reader) SkipTo(tick uint32) error {
	to := r.position
	return r.skim(&to, func(h header) bool {
		if h.first > tick {
			return false
		}
		if h.kind == Key {
			to = r.position
		}
		return true
	})
}

// LastTick returns the last tick that the log holds, up to any torn end or damaged header, and leaves the Reader where
// it was. It reads only headers, and reports false if the source cannot seek or no tick lies ahead.
func (r *Reader) LastTick() (tick uint32, ok bool) {
	back := r.position
	err := r.skim(&back, func(h header) bool {
		if h.kind != Gap {
			tick, ok = h.last, true
		}
		return true
	})
	return tick, ok && err == nil
}

// skim visits the headers of the whole chunks of ticks ahead, then goes to *to. It stops quietly at a torn end or damage,
// which Next reports when it gets there.
func (r *Reader) skim(to *position, visit func(header) bool) error {
	s, ok := r.src.(io.Seeker)
	if !ok || r.err != nil {
		return nil
	}
	here, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return nil // a pipe or a terminal
	}
	base := here - r.offset
	size, err := s.Seek(0, io.SeekEnd)
	for err == nil {
		if _, err = s.Seek(base+r.offset, io.SeekStart); err != nil {
			break
		}
		h, bad := r.header()
		isTorn := base+r.offset+headerSize+int64(h.stored) > size
		atEnd := bad != nil || h.kind == kindEnd || isTorn
		if atEnd || h.kind.hasTicks() && !visit(h) {
			r.position = *to
			_, err = s.Seek(base+r.offset, io.SeekStart)
			break
		}
		r.pass(h)
	}
	r.err = err
	return err
}
