package behaviour

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// Condition says who is told about a property. The others get its default in
// the initial state, and no deltas.
type Condition uint8

// The conditions.
const (
	Everyone    Condition = iota
	OwnerOnly             // the object's owner
	SkipOwner             // all but the owner
	InitialOnly           // everyone, but only when the object spawns for them
)

func (c Condition) admits(owner bool) bool {
	return (c != OwnerOnly || owner) && (c != SkipOwner || !owner)
}

// Property is a SyncVar, Custom state or collection whose whole value is a T.
type Property[T any] interface {
	declaration() *property
	// proposed returns the value that e would leave.
	proposed(e edit) T
}

type form uint8

const (
	formSyncVar form = iota
	formCollection
	formCustom
)

var formNames = [...]string{"SyncVar", "collection", "custom state"}

// property is the untyped side of a declaration.
type property struct {
	owner          *Type
	form           form
	condition      Condition
	typeName, wire string // of its codecs
	newSlot        func(*Instance) slot
	file           string // set for a package-level variable
	line           int

	// Set by the owner's seal, and the same in its subclasses.
	slot, bit int
}

func (p *property) declaration() *property { return p }

// String names the property in messages.
func (p *property) String() string {
	if p.form == formCustom {
		return "the custom state of " + p.owner.name
	}
	return fmt.Sprintf("%s %d of %s", formNames[p.form], p.bit, p.owner.name)
}

// declare adds p to t. Its constructor calls it directly, so the game's declaration is two frames up.
// Constructors are go:noinline: inlined into a variable's initializer, they would leave that frame without a line.
func (p *property) declare(t *Type, f form, codecsComplete bool) {
	t.mustBeOpen()
	p.owner, p.form = t, f
	if !codecsComplete {
		panic(fmt.Sprintf("behaviour: a %s of %s has a codec without Write or Read", formNames[f], t.name))
	}
	if pc, file, line, ok := runtime.Caller(2); ok && strings.HasSuffix(runtime.FuncForPC(pc).Name(), ".init") {
		p.file, p.line = file, line
	}
	for _, earlier := range t.declared {
		if earlier.form == f && earlier.file == p.file && earlier.line > p.line {
			t.fault("Go initialized the %s at %s:%d after the one at line %d, which changes the layout: move the variables that it uses above it",
				formNames[f], path.Base(p.file), p.line, earlier.line)
			break
		}
	}
	t.declared = append(t.declared, p)
}

func (p *property) setCondition(c Condition) {
	p.owner.mustBeOpen()
	p.condition = c
}

func (p *property) slotOf(obj Holder) slot {
	in := obj.Behaviour(p.owner)
	if in == nil || !in.typ.Is(p.owner) {
		panic(fmt.Sprintf("behaviour: the object has no %s component", p.owner.name))
	}
	if all := in.layout.properties; p.slot >= len(all) || all[p.slot] != p {
		panic(fmt.Sprintf("behaviour: %s writes its own state, so it does not have %v", in.typ.name, p))
	}
	return in.slots[p.slot]
}
