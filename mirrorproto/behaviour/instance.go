package behaviour

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Holder is an object that has behaviours. A property's methods panic when
// given one that lacks the property's type.
type Holder interface {
	// Behaviour returns the instance of t or of a subclass, or nil.
	Behaviour(t *Type) *Instance
}

// Clock orders the changes to the instances of one object. A sender notes the
// Version at which it last wrote to each receiver, and later asks for what has
// changed since.
type Clock struct {
	// Version counts the changes.
	Version uint64
	// OnChange, if set, is called after each.
	OnChange func()
}

// Instance holds the values of one behaviour of one object.
type Instance struct {
	typ       *Type
	layout    *layout
	condition Condition
	clock     *Clock
	slots     []slot
	scratch   writer
	limit     int // on the bytes that an owner may fill it with; 0 for none
}

// slot is the value of one property in one instance.
type slot interface {
	changedAt() uint64
	writeInitial(w *writer)
	// writeValues runs its codecs again, where the others copy what those wrote.
	writeValues(w *writer)
	writeDefault(w *writer, initial bool)
	writeDelta(w *writer, u update)
	read(r *reader, initial bool) edit
	// preset takes a value in its initial form from the game's own files.
	preset(r *reader)
	size() int
	sizeAfter(e edit) int
}

// edit is a decoded update to a slot. Applying it records what it replaced.
type edit interface{ apply(to slot) }

// stamp is the version of a slot's last change.
type stamp struct {
	in      *Instance
	version uint64
}

func (s *stamp) changedAt() uint64 { return s.version }

func (s *stamp) advance() {
	s.in.clock.Version++
	s.version = s.in.clock.Version
}

// announce is separate from advance so that OnChange sees a finished change.
func (s *stamp) announce() {
	if onChange := s.in.clock.OnChange; onChange != nil {
		onChange()
	}
}

// Change is what was received for one property; see [Instance.Read]. It does
// not refer to the bytes that it came from.
type Change struct {
	instance *Instance
	property *property
	edit     edit
}

// NewInstance returns an instance of t with its defaults. If clock is nil, it
// gets one of its own.
func NewInstance(t *Type, clock *Clock) *Instance {
	if clock == nil {
		clock = new(Clock)
	}
	in := &Instance{typ: t, layout: t.seal(), condition: t.Condition(), clock: clock, limit: t.limit}
	in.slots = make([]slot, len(in.layout.properties))
	for i, p := range in.layout.properties {
		in.slots[i] = p.newSlot(in)
	}
	return in
}

// Behaviour makes an instance a [Holder] of itself.
func (in *Instance) Behaviour(t *Type) *Instance {
	if in == nil || !in.typ.Is(t) {
		return nil
	}
	return in
}

// Type returns the instance's type.
func (in *Instance) Type() *Type { return in.typ }

func (in *Instance) sees(p *property, owner bool) bool {
	return in.condition.admits(owner) && p.condition.admits(owner)
}

func (in *Instance) initialOnly(p *property) bool {
	return in.condition == InitialOnly || p.condition == InitialOnly
}

// WriteInitial writes the state in a Spawn, for the owner or for anyone else.
func (in *Instance) WriteInitial(w *mirrorproto.Writer, owner bool) {
	for _, p := range in.layout.initialOrder {
		if in.sees(p, owner) {
			in.slots[p.slot].writeInitial(w)
		} else {
			in.slots[p.slot].writeDefault(w, true)
		}
	}
}

// References calls found with the netId of each object that [Instance.WriteInitial] would name.
func (in *Instance) References(owner bool, found func(netID uint32)) {
	w := writer{OnReference: found}
	for _, p := range in.layout.properties {
		if in.sees(p, owner) {
			w.Reset()
			in.slots[p.slot].writeValues(&w)
		}
	}
}

// update selects what goes into a delta.
type update struct {
	owner bool
	all   bool // the delta must not depend on what the receiver has
	since uint64
}

func (in *Instance) due(p *property, u update) bool {
	if !in.sees(p, u.owner) {
		return false
	}
	if u.all {
		// An initial-only value is due if the receiver's last role could not see it.
		return !in.initialOnly(p) || !in.sees(p, !u.owner)
	}
	return !in.initialOnly(p) && in.slots[p.slot].changedAt() > u.since
}

// Changed reports whether anything that this audience is told about has changed
// after version since.
func (in *Instance) Changed(owner bool, since uint64) bool {
	u := update{owner: owner, since: since}
	return slices.ContainsFunc(in.layout.properties, func(p *property) bool { return in.due(p, u) })
}

// WriteDelta writes what changed after version since, for a receiver that has
// exactly the state of that version. A collection is cleared and refilled if
// that is shorter, or if its log of at least 64 operations starts too late.
func (in *Instance) WriteDelta(w *mirrorproto.Writer, owner bool, since uint64) {
	in.writeUpdate(w, update{owner: owner, since: since})
}

// WriteAll writes a delta with everything that this audience may see, for a
// receiver that has just gained or lost the object. The receiver keeps its last
// value of what it may no longer see, and of initial-only properties that it has.
func (in *Instance) WriteAll(w *mirrorproto.Writer, owner bool) {
	in.writeUpdate(w, update{owner: owner, all: true})
}

func (in *Instance) writeUpdate(w *writer, u update) {
	l := in.layout
	if p := l.custom; p != nil {
		// Custom state has no mask, so something has to be written.
		if in.sees(p, u.owner) {
			in.slots[p.slot].writeDelta(w, u)
		} else {
			in.slots[p.slot].writeDefault(w, false)
		}
		return
	}
	var masks [formCustom]uint64
	for _, p := range l.properties {
		if in.due(p, u) {
			masks[p.form] |= 1 << p.bit
		}
	}
	w.Uint64(masks[formCollection])
	in.writeMasked(w, l.collections, masks[formCollection], u)
	for _, class := range l.classes {
		mask := masks[formSyncVar]
		for _, p := range class {
			if !in.due(p, u) {
				mask &^= 1 << p.bit // another class may use the same bit
			}
		}
		w.VarUint(mask)
		in.writeMasked(w, class, mask, u)
	}
}

func (in *Instance) writeMasked(w *writer, properties []*property, mask uint64, u update) {
	for _, p := range properties {
		if mask&(1<<p.bit) != 0 {
			in.slots[p.slot].writeDelta(w, u)
		}
	}
}

// Read decodes an initial state or a delta into one Change per property in it,
// and alters nothing. On an error, which also fails r, it returns no changes.
// Apply or drop them before the next Read. For a stateless type the error is [mirrorproto.SkipComponent].
func (in *Instance) Read(r *mirrorproto.Reader, initial bool) ([]Change, error) {
	if in.typ.Stateless() {
		return nil, mirrorproto.SkipComponent
	}
	var changes []Change
	var failed *property
	read := func(p *property) {
		if r.Err() == nil {
			changes = append(changes, Change{instance: in, property: p, edit: in.slots[p.slot].read(r, initial)})
			if r.Err() != nil {
				failed = p
			}
		}
	}
	// Like Mirror, this ignores bits that name nothing: a relayed delta has all 64 set.
	readMasked := func(properties []*property, mask uint64) {
		for _, p := range properties {
			if mask&(1<<p.bit) != 0 {
				read(p)
			}
		}
	}
	if l := in.layout; initial || l.custom != nil {
		for _, p := range l.initialOrder {
			read(p)
		}
	} else {
		readMasked(l.collections, r.Uint64())
		for _, class := range l.classes {
			readMasked(class, r.VarUint())
		}
	}
	switch {
	case failed != nil:
		return nil, fmt.Errorf("%v: %w", failed, r.Err())
	case r.Err() != nil:
		return nil, fmt.Errorf("a mask of %s: %w", in.typ.name, r.Err())
	}
	return changes, nil
}

// Apply makes changes that this instance's Read returned. They advance the
// clock like any others, so that a server passes an owner's changes on.
func (in *Instance) Apply(changes []Change) {
	for _, c := range changes {
		c.edit.apply(c.property.slotOf(in))
	}
}
