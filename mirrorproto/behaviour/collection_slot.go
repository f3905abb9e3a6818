package behaviour

import (
	"fmt"
	"slices"
	"sort"
)

// minLog is how many operations a collection always remembers. It keeps at most twice that.
const minLog = 64

type collectionSlot[K comparable, V any] struct {
	stamp
	contents[K, V]
	log      []logged
	logSince uint64 // the log holds every operation after this version
	skip     uint32 // upcoming operations that a stock server's initial state already held
}

type logged struct {
	version uint64
	op      Op
	index   uint32
	wire    []byte
}

// do performs and logs a step that has a good index and fits.
func (s *collectionSlot[K, V]) do(st step[K, V]) (done Operation[K, V], changed bool) {
	old, changed := s.perform(&st)
	if !changed {
		return done, false
	}
	if len(s.log) == 2*minLog {
		s.logSince = s.log[minLog-1].version
		s.log = slices.Delete(s.log, 0, minLog)
	}
	s.advance()
	s.log = append(s.log, logged{version: s.version, op: st.op, index: uint32(st.index), wire: st.wire})
	s.announce()
	done = Operation[K, V]{Op: st.op, Key: st.key, Old: old, New: st.value}
	if s.decl.shape.ordered {
		*any(&done.Key).(*int) = st.index
	}
	return done, true
}

func (s *collectionSlot[K, V]) try(st step[K, V]) (fits bool) {
	fits = s.fits(st)
	if fits {
		s.do(st)
	}
	return fits
}

func (s *collectionSlot[K, V]) removeKey(key K) bool {
	var none V
	_, removed := s.do(s.decl.newStep(OpRemove, 0, key, none))
	return removed
}

func (s *collectionSlot[K, V]) writeInitial(w *writer) {
	w.Uint32(uint32(len(s.entries)))
	for i := range s.entries {
		w.Raw(s.entries[i].wire)
	}
	w.Uint32(0) // nothing to skip: each receiver's deltas start at its own version
}

func (s *collectionSlot[K, V]) writeValues(w *writer) {
	for i := range s.entries {
		if !s.decl.shape.ordered {
			s.decl.key.Write(w, s.entries[i].key)
		}
		s.decl.value.Write(w, s.entries[i].value)
	}
}

func (s *collectionSlot[K, V]) writeDefault(w *writer, _ bool) {
	w.Uint32(0)
	w.Uint32(0)
}

func (s *collectionSlot[K, V]) writeDelta(w *writer, u update) {
	shape := s.decl.shape
	recent := s.log[sort.Search(len(s.log), func(i int) bool { return s.log[i].version > u.since }):]
	size := 0
	for _, l := range recent {
		size += 1 + len(l.wire)
		if shape.hasIndex(l.op) {
			size += 4
		}
	}
	if refillSize := 1 + s.size(); u.all || u.since < s.logSince || refillSize < size {
		s.writeAll(w)
		return
	}
	w.Uint32(uint32(len(recent)))
	for _, l := range recent {
		w.Uint8(shape.code(l.op))
		if shape.hasIndex(l.op) {
			w.Uint32(l.index)
		}
		w.Raw(l.wire)
	}
}

func (s *collectionSlot[K, V]) writeAll(w *writer) {
	w.Uint32(uint32(1 + len(s.entries)))
	w.Uint8(s.decl.shape.code(OpClear))
	add := s.decl.shape.code(OpAdd)
	for i := range s.entries {
		w.Uint8(add)
		w.Raw(s.entries[i].wire)
	}
}

// collectionEdit holds steps that were tried on a copy, so that none can fail.
type collectionEdit[K comparable, V any] struct {
	base    uint64 // the slot's version when they were
	steps   []step[K, V]
	result  contents[K, V]
	skip    uint32
	applied []Operation[K, V]
}

func (s *collectionSlot[K, V]) read(r *reader, initial bool) edit {
	e := &collectionEdit[K, V]{base: s.version}
	if initial {
		e.result.decl = s.decl
		e.readInitial(r)
	} else {
		e.result, e.skip = s.clone(), s.skip
		e.readDelta(r)
	}
	return e
}

func (s *collectionSlot[K, V]) preset(r *reader) {
	if e := s.read(r, true); r.Err() == nil {
		e.apply(s)
	}
}

func (s *collectionSlot[K, V]) sizeAfter(e edit) int { return e.(*collectionEdit[K, V]).result.size() }

func (e *collectionEdit[K, V]) readInitial(r *reader) {
	decl := e.result.decl
	count := r.Uint32()
	if int64(count) > int64(decl.limit) {
		r.Fail(fmt.Errorf("%d elements are over its limit of %d", count, decl.limit))
	}
	e.steps = append(e.steps, step[K, V]{op: OpClear})
	for ; count > 0 && r.Err() == nil; count-- {
		e.add(r, decl.readStep(r, OpAdd))
	}
	e.skip = r.Uint32()
}

func (e *collectionEdit[K, V]) readDelta(r *reader) {
	decl := e.result.decl
	count := r.Uint32()
	// One operation can cost as much as the collection is long, so their number is bounded too.
	if int64(count)/4 > int64(max(decl.limit, defaultLimit)) {
		r.Fail(fmt.Errorf("%d operations are too many for one update", count))
	}
	for ; count > 0 && r.Err() == nil; count-- {
		code := r.Uint8()
		if int(code) >= len(decl.shape.codes) {
			r.Fail(fmt.Errorf("operation %d is unknown", code))
			return
		}
		if st := decl.readStep(r, decl.shape.codes[code]); e.skip > 0 {
			e.skip--
		} else {
			e.add(r, st)
		}
	}
}

func (c *collection[K, V]) readStep(r *reader, op Op) step[K, V] {
	st := step[K, V]{op: op}
	if op == OpClear {
		return st
	}
	if c.shape.hasIndex(op) {
		st.index = int(r.Uint32())
	}
	st.key = c.key.decode(r)
	if hasValue(op) {
		st.value = c.value.decode(r)
	}
	if r.Err() != nil {
		return st
	}
	return c.newStep(op, st.index, st.key, st.value)
}

// add tries st on the result, and fails r if it cannot be done.
func (e *collectionEdit[K, V]) add(r *reader, st step[K, V]) {
	if err := e.result.checkIndex(st); err != nil {
		r.Fail(err)
	}
	if !e.result.fits(st) {
		r.Fail(fmt.Errorf("it would grow past its limit of %d elements", e.result.decl.limit))
	}
	if r.Err() == nil {
		e.steps = append(e.steps, st)
		e.result.perform(&st)
	}
}

func (e *collectionEdit[K, V]) apply(to slot) {
	s := to.(*collectionSlot[K, V])
	steps := e.steps
	if s.version != e.base {
		// Something, such as a validator, changed the collection after Read, so
		// the steps may not fit it. The result is what was validated.
		steps = e.result.refill()
	}
	s.skip, e.applied = e.skip, nil
	for _, st := range steps {
		if done, changed := s.do(st); changed {
			e.applied = append(e.applied, done)
		}
	}
}
