package behaviour

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxBits is how many SyncVars, and how many collections, fit in Mirror's masks.
const maxBits = 64

// Type is a C# class that derives from NetworkBehaviour. Adding to a Type after
// it or a subclass has been checked or instantiated panics.
type Type struct {
	name      string
	base      *Type
	condition *Condition // nil to inherit
	declared  []*property
	functions []*Function
	faults    []error
	firstBit  *int // nil to go on from the base's
	ownState  bool
	limit     int
	source    string

	// A subclass may be declared before its base's properties are, so the
	// layout is worked out on first use.
	once   sync.Once
	sealed atomic.Bool
	layout layout
}

// layout is a type together with its bases.
type layout struct {
	properties   []*property   // by slot
	initialOrder []*property   // as in a Spawn: the collections, then the rest
	classes      [][]*property // the SyncVars of each class that has any, base first
	syncVars     int
	nextBit      int
	ownState     bool
	collections  []*property
	custom       *property
	functions    [len(hashes{})]map[uint16]*Function // by each of their ids
	clashes      [len(hashes{})][]error              // of two functions with that id alone
	faults       []error
}

// NewType declares a class by its name with its namespace, such as "Demo.Profile".
func NewType(name string) *Type { return &Type{name: name} }

// Derive declares a subclass, which inherits t's properties, functions and condition.
func (t *Type) Derive(name string) *Type { return &Type{name: name, base: t} }

// Only limits who is told about all of t's properties, and returns t. A
// property's own condition applies as well.
func (t *Type) Only(c Condition) *Type {
	t.mustBeOpen()
	t.condition = &c
	return t
}

// OwnState marks a class that overrides OnSerialize, and returns t. It inherits no properties.
// Until it is given a [Custom] one it is [Type.Stateless].
func (t *Type) OwnState() *Type {
	t.mustBeOpen()
	t.ownState = true
	return t
}

// Stateless reports whether Go does not know how t's state is written. Only its calls work.
func (t *Type) Stateless() bool {
	l := t.seal()
	return l.ownState && l.custom == nil
}

// FirstBit sets the dirty bit of t's first SyncVar, and returns t. Mirror's Weaver counts from 0 again below a generic base.
func (t *Type) FirstBit(bit int) *Type {
	t.mustBeOpen()
	t.firstBit = &bit
	return t
}

// Limit sets how many bytes of state an owner may fill t with, and returns t.
func (t *Type) Limit(bytes int) *Type {
	t.mustBeOpen()
	t.limit = bytes
	return t
}

// GeneratedFrom keeps the description of the project that t was generated from, and returns t.
func (t *Type) GeneratedFrom(description string) *Type {
	t.source = description
	return t
}

// Source returns what [Type.GeneratedFrom] was given, or "".
func (t *Type) Source() string { return t.source }

// Name returns the class's name with its namespace.
func (t *Type) Name() string { return t.name }

// Condition returns what Only set on t or else on its nearest base.
func (t *Type) Condition() Condition {
	for ; t != nil; t = t.base {
		if t.condition != nil {
			return *t.condition
		}
	}
	return Everyone
}

// Is reports whether other is t or one of its bases.
func (t *Type) Is(other *Type) bool {
	return t != nil && (t == other || t.base.Is(other))
}

// Function returns the function of t or a base that has this hash in either
// release of Mirror, or nil.
func (t *Type) Function(hash uint16) *Function { return t.FunctionIn(mirrorproto.V96_11_0, hash) }

// FunctionIn is [Type.Function], but where two have the hash, it returns the one that has it in this release.
func (t *Type) FunctionIn(version mirrorproto.Version, hash uint16) *Function {
	tables := &t.seal().functions
	return cmp.Or(tables[hashIndex(version)][hash], tables[0][hash], tables[1][hash])
}

// Functions returns those that t itself declares. The result must not be modified.
func (t *Type) Functions() []*Function { return t.functions }

// Check returns the faults in the declarations of t and its bases. A type that
// has any must not be used.
func (t *Type) Check() error {
	if err := errors.Join(t.seal().faults...); err != nil {
		return fmt.Errorf("behaviour %q: %w", t.name, err)
	}
	return nil
}

// CheckIn is [Type.Check], and also finds two functions that have one hash in this release alone.
func (t *Type) CheckIn(version mirrorproto.Version) error {
	l := t.seal()
	if err := errors.Join(slices.Concat(l.faults, l.clashes[hashIndex(version)])...); err != nil {
		return fmt.Errorf("behaviour %q: %w", t.name, err)
	}
	return nil
}

func (t *Type) mustBeOpen() {
	if t.sealed.Load() {
		panic(fmt.Sprintf("behaviour: %s is already in use, so its declaration cannot change", t.name))
	}
}

func (t *Type) fault(format string, args ...any) {
	t.faults = append(t.faults, fmt.Errorf(format, args...))
}

func (t *Type) seal() *layout {
	t.once.Do(func() {
		t.sealed.Store(true)
		l := layout{functions: [...]map[uint16]*Function{{}, {}}}
		if t.base != nil {
			l = t.base.seal().clone()
		}
		if t.ownState {
			l = layout{ownState: true, functions: l.functions, clashes: l.clashes, faults: l.faults}
		}
		t.layOutProperties(&l)
		t.layOutFunctions(&l)
		if t.name == "" {
			t.fault("the type has no name")
		}
		if t.Condition() > InitialOnly {
			t.fault("condition %d is unknown", t.Condition())
		}
		l.faults = append(l.faults, t.faults...)
		t.layout = l
	})
	return &t.layout
}

// clone returns a copy that can be added to.
func (l layout) clone() layout {
	l.properties, l.classes = slices.Clip(l.properties), slices.Clip(l.classes)
	l.collections, l.faults = slices.Clip(l.collections), slices.Clip(l.faults)
	for i := range l.functions {
		l.functions[i], l.clashes[i] = maps.Clone(l.functions[i]), slices.Clip(l.clashes[i])
	}
	return l
}

func (t *Type) layOutProperties(l *layout) {
	var class []*property
	if t.firstBit != nil {
		l.nextBit = *t.firstBit
	}
	for _, p := range t.declared {
		p.slot = len(l.properties)
		l.properties = append(l.properties, p)
		switch p.form {
		case formSyncVar:
			p.bit = l.nextBit
			l.nextBit++
			l.syncVars++
			class = append(class, p)
		case formCollection:
			p.bit = len(l.collections)
			l.collections = append(l.collections, p)
		case formCustom:
			l.custom = p
		}
		if p.condition > InitialOnly {
			t.fault("%v: condition %d is unknown", p, p.condition)
		}
	}
	if class != nil {
		l.classes = append(l.classes, class)
	}
	rest := slices.DeleteFunc(slices.Clone(l.properties), func(p *property) bool { return p.form == formCollection })
	l.initialOrder = slices.Concat(l.collections, rest)
	if l.syncVars > maxBits || len(l.collections) > maxBits {
		t.fault("%d SyncVars and %d collections are too many: Mirror allows %d of each", l.syncVars, len(l.collections), maxBits)
	}
	if t.firstBit != nil && (*t.firstBit < 0 || l.nextBit > maxBits) {
		t.fault("its SyncVars do not fit in Mirror's mask from bit %d on", *t.firstBit)
	}
	if l.custom != nil && len(l.properties) > 1 {
		t.fault("a Custom property is the whole state, so it must be the only property")
	}
}

func (t *Type) layOutFunctions(l *layout) {
	const clash = "%v and %v have the same hash %d: rename one"
	for _, f := range t.functions {
		if twin := l.functions[0][f.hashes[0]]; twin != nil && twin.hashes == f.hashes {
			t.fault(clash, twin, f, f.hashes[0])
			continue
		}
		for i, hash := range f.hashes {
			if other := l.functions[i][hash]; other != nil {
				l.clashes[i] = append(l.clashes[i], fmt.Errorf(clash, other, f, hash))
			}
			l.functions[i][hash] = f
		}
	}
}
