package classes

import (
	"fmt"
	"strings"
)

// Shape says how a [Type] is made.
type Shape uint8

// The shapes.
const (
	BuiltIn    Shape = iota // one of C#'s or Unity's, for which Mirror has a writer
	Sequence                // an array, List, HashSet or ArraySegment
	Nullable                // T?
	Reference               // a NetworkBehaviour, written Ref<T>
	Connection              // a parameter that stands for the sender or the target, and is not sent
	Defined
)

// Type is what the name of a type stands for.
type Type struct {
	Shape Shape
	// Name is as in a method's signature.
	Name string
	// GoType is that of a BuiltIn. Codec is the name in package behaviour of its codec, or of the function that makes a Sequence's.
	GoType, Codec string
	// Element is that of a Sequence or a Nullable, or an enum's underlying type.
	Element    *Type
	Definition *Definition
	// Fields are the types of the members of a struct or class.
	Fields []*Type

	parts  []*primitive // of a BuiltIn
	wire   string       // as in a behaviour.Codec
	weight int          // how many types it is made of, counting each use; 0 until that is known
}

// is reports whether t is defined as that kind.
func (t *Type) is(kind Kind) bool { return t.Definition != nil && t.Definition.Kind == kind }

// CustomTypes returns the names of the types with their own reader and writer that t is or holds.
func (t *Type) CustomTypes() (names []string) {
	seen := map[*Type]bool{nil: true}
	var visit func(*Type)
	visit = func(t *Type) {
		if seen[t] {
			return
		}
		seen[t] = true
		if t.is(Custom) {
			names = append(names, t.Name)
		}
		visit(t.Element)
		for _, field := range t.Fields {
			visit(field)
		}
	}
	visit(t)
	return names
}

var sequences = []struct{ prefix, suffix, clrPrefix, codec string }{
	{"", "[]", "", "Array"},
	{"List<", ">", "System.Collections.Generic.List`1<", "List"},
	{"HashSet<", ">", "System.Collections.Generic.HashSet`1<", "HashSet"},
	{"ArraySegment<", ">", "System.ArraySegment`1<", "ArraySegment"},
}

func between(text, prefix, suffix string) (inner string, found bool) {
	inner, hasPrefix := strings.CutPrefix(text, prefix)
	inner, hasSuffix := strings.CutSuffix(inner, suffix)
	return inner, hasPrefix && hasSuffix && inner != ""
}

// resolve returns the type of that name, and remembers it. The defined ones are known already.
func (d *Description) resolve(name string) (*Type, error) {
	if t := d.types[name]; t != nil {
		return t, nil
	}
	t, err := d.parseType(name)
	if err == nil {
		d.types[name] = t
	}
	return t, err
}

func (d *Description) parseType(name string) (*Type, error) {
	if t, ok := builtIns[name]; ok {
		return &t, nil
	}
	if class, ok := between(name, "Ref<", ">"); ok {
		return &Type{Shape: Reference, Name: class}, nil
	}
	if inner, ok := between(name, "", "?"); ok {
		element, err := d.resolve(inner)
		if err != nil {
			return nil, err
		}
		if element.Shape != BuiltIn {
			return nil, fmt.Errorf("only a built-in type can be nullable, and %s is none", inner)
		}
		return &Type{Shape: Nullable, Name: "System.Nullable`1<" + element.Name + ">", Element: fixedWidth(element)}, nil
	}
	for _, s := range sequences {
		inner, ok := between(name, s.prefix, s.suffix)
		if !ok {
			continue
		}
		element, err := d.resolve(inner)
		if err != nil {
			return nil, err
		}
		if element.Shape == Connection {
			return nil, fmt.Errorf("%s can only be a call's parameter", inner)
		}
		return &Type{Shape: Sequence, Name: s.clrPrefix + element.Name + s.suffix, Codec: s.codec, Element: element}, nil
	}
	return nil, fmt.Errorf("the type %q is neither built in nor among the types", name)
}

// maxWeight bounds the types that one is made of. Without it, twenty definitions that each use the last twice would take gigabytes.
const maxWeight = 4096

// measure works out the weight and the wire outline of t and its parts. Where a type holds itself, the outline is unknown.
func (t *Type) measure() {
	if t.weight > 0 {
		return
	}
	t.weight, t.wire = 1, "*"
	parts := t.Fields
	if t.Element != nil {
		parts = []*Type{t.Element}
	}
	weight := 1
	var wires []string
	for _, part := range parts {
		part.measure()
		weight += part.weight
		wires = append(wires, part.wire)
	}
	if t.weight = min(weight, maxWeight+1); t.weight > maxWeight {
		return
	}
	for _, p := range t.parts {
		wires = append(wires, p.wire)
	}
	switch inner := strings.Join(wires, " "); {
	case t.is(Custom):
	case t.Shape == Reference:
		t.wire = "ref"
	case t.Shape == Sequence:
		t.wire = "[ " + inner + " ]"
	case t.Shape == Nullable || t.is(Class):
		t.wire = "? " + inner + " ;"
	default:
		t.wire = inner + " "
	}
}
