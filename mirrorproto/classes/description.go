// Package classes holds the description of a Unity project's NetworkBehaviours and NetworkMessages, as the exporter
// finds them. From it come the types that relay a component with no Go code, and the check of Go code against C#.
//
// A game does not use this package: it uses what `gasmirror generate` writes. Any goroutine may use a [Description].
package classes

import (
	"cmp"
	"slices"
	"strings"
)

// Kind says what a [Definition] defines.
type Kind string

// The kinds.
const (
	Behaviour Kind = "behaviour"
	Struct    Kind = "struct"
	Class     Kind = "class"
	Enum      Kind = "enum"
	Custom    Kind = "custom" // a type with a reader and a writer of its own
)

// Role says what a [Member] is.
type Role string

// The roles.
const (
	SyncVar    Role = "syncVar"
	List       Role = "list"
	Set        Role = "set"
	Dictionary Role = "dictionary"
	Command    Role = "command"
	ClientRPC  Role = "clientRpc"
	TargetRPC  Role = "targetRpc"
	Field      Role = "field"
	Constant   Role = "constant"
)

// Definition is one C# type.
type Definition struct {
	Kind Kind
	// Name has the namespace, and a + before a nested type.
	Name string
	// Base is a behaviour's base class, unless that is NetworkBehaviour, or an enum's underlying type.
	Base string
	// OwnState marks a behaviour that serializes itself, and Message a type that is a NetworkMessage.
	OwnState, Message bool
	// FirstBit is the dirty bit of a behaviour's first SyncVar, if that does not follow its base's last.
	FirstBit *int
	// Members are, for a behaviour, its SyncVars, then its collections, then its calls.
	Members []Member
}

// Member is a part of a [Definition], or a call's parameter.
type Member struct {
	Role Role
	Name string
	// Type is that of its value or its elements, such as List<Demo.Item>. Key is that of a dictionary's keys.
	Type, Key string
	// Number is a constant's value.
	Number string

	Parameters                            []Member
	Unreliable, NoAuthority, ExcludeOwner bool
}

// IsCollection reports whether m is a SyncList, a SyncSet or a SyncDictionary.
func (m *Member) IsCollection() bool { return m.Role == List || m.Role == Set || m.Role == Dictionary }

// IsState reports whether m is a SyncVar or a collection.
func (m *Member) IsState() bool { return m.Role == SyncVar || m.IsCollection() }

// IsCall reports whether m is a Command, a ClientRpc or a TargetRpc.
func (m *Member) IsCall() bool {
	return m.Role == Command || m.Role == ClientRPC || m.Role == TargetRPC
}

// TypeNames returns those of the types that m refers to.
func (m *Member) TypeNames() (names []string) {
	switch {
	case m.IsCall():
		for _, p := range m.Parameters {
			names = append(names, p.Type)
		}
	case m.Role == Dictionary:
		names = []string{m.Key, m.Type}
	case m.Role != Constant:
		names = []string{m.Type}
	}
	return names
}

// Description is a sound set of definitions. It never changes. The zero Description describes nothing.
type Description struct {
	definitions []*Definition
	behaviours  map[string]*Definition
	defined     map[string]*Definition // the others
	types       map[string]*Type       // by the names that members give
}

// Fault is something wrong with a definition.
type Fault struct {
	Definition *Definition
	Message    string
}

func (f Fault) Error() string { return f.Definition.Name + ": " + f.Message }

// New checks definitions and takes them over. It returns either a description or faults.
func New(definitions []*Definition) (*Description, []Fault) {
	d := &Description{behaviours: map[string]*Definition{}, defined: map[string]*Definition{}, types: map[string]*Type{}}
	d.definitions = slices.SortedStableFunc(slices.Values(definitions), func(a, b *Definition) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	if faults := d.check(); faults != nil {
		return nil, faults
	}
	return d, nil
}

// Definitions returns all of them, by name. They must not be modified.
func (d *Description) Definitions() []*Definition { return d.definitions }

// Behaviour returns the NetworkBehaviour of that name, or nil.
func (d *Description) Behaviour(name string) *Definition { return d.behaviours[name] }

// Type returns the type that a member names, or one that is defined.
func (d *Description) Type(name string) *Type { return d.types[name] }

// State returns the SyncVars and collections of a behaviour and its bases, the bases' first.
func (d *Description) State(class *Definition) []Member {
	if class == nil {
		return nil
	}
	state := d.State(d.behaviours[class.Base])
	for _, m := range class.Members {
		if m.IsState() {
			state = append(state, m)
		}
	}
	return state
}

// CustomTypes returns the types with their own reader and writer that members need, by name.
func (d *Description) CustomTypes(members ...Member) []string {
	var names []string
	for _, m := range members {
		for _, name := range m.TypeNames() {
			names = append(names, d.types[name].CustomTypes()...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Obstacle says why the state of a behaviour cannot be read from its description, or returns "" if it can.
func (d *Description) Obstacle(class *Definition) string {
	for ancestor := class; ancestor != nil; ancestor = d.behaviours[ancestor.Base] {
		if ancestor.OwnState {
			return "it has its own OnSerialize"
		}
	}
	if custom := d.CustomTypes(d.State(class)...); custom != nil {
		return "it holds " + custom[0] + ", which has its own reader and writer"
	}
	return ""
}
