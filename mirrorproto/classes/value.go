package classes

import (
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Form says how a [Value] is written.
type Form uint8

// The forms.
const (
	Null Form = iota // C#'s default
	Scalar
	Items  // a sequence's elements, or the numbers of a built-in type that has several
	Fields // a struct's or class's; those left out have their defaults
)

// Value is a value as the game's files give it.
type Value struct {
	Form Form
	// Name is that of the member that it is for.
	Name  string
	Text  string
	Parts []Value
}

// Preset encodes the initial value of one of a behaviour's SyncVars or collections. A dictionary's is pairs of a key and a value.
func (d *Description) Preset(class *Definition, v Value) (preset behaviour.Preset, err error) {
	state := d.State(class)
	index := slices.IndexFunc(state, func(m Member) bool { return m.Name == v.Name })
	if index < 0 {
		return preset, fmt.Errorf("%s has no SyncVar or collection %.60q", class.Name, v.Name)
	}
	m := state[index]
	preset.Collection = m.IsCollection()
	for _, earlier := range state[:index] {
		if earlier.IsCollection() == preset.Collection {
			preset.Index++
		}
	}
	var w writer
	if preset.Collection {
		err = d.encodeCollection(&w, m, v)
	} else {
		err = d.types[m.Type].encode(&w, v)
	}
	if err != nil {
		return preset, fmt.Errorf("%s: %w", m.Name, err)
	}
	preset.Wire = w.Bytes()
	return preset, nil
}

func (d *Description) encodeCollection(w *writer, m Member, v Value) error {
	if v.Form != Items && v.Form != Null {
		return errors.New("a collection's value must be a list")
	}
	types := m.TypeNames()
	w.Uint32(uint32(len(v.Parts)))
	for _, element := range v.Parts {
		values := []Value{element}
		if m.Role == Dictionary {
			values = element.Parts
		}
		if len(values) != len(types) {
			return errors.New("each entry of a dictionary must be a list of a key and a value")
		}
		for i, value := range values {
			if err := d.types[types[i]].encode(w, value); err != nil {
				return err
			}
		}
	}
	w.Uint32(0) // no changes to skip
	return nil
}

func (t *Type) encode(w *writer, v Value) error {
	switch {
	case t.is(Custom):
		return fmt.Errorf("%s has its own writer, so it cannot be given a value here", t.Name)
	case v.Form == Null && t.is(Struct):
		return t.encodeFields(w, v)
	case v.Form == Null:
		t.writeDefault(w)
		return nil
	case t.Shape == BuiltIn:
		return t.encodeParts(w, v)
	case t.Shape == Nullable:
		w.Bool(true)
		return t.Element.encode(w, v)
	case t.is(Enum):
		return t.Element.encode(w, v)
	case t.Shape == Sequence && v.Form == Items:
		w.Count(len(v.Parts))
		for _, element := range v.Parts {
			if err := t.Element.encode(w, element); err != nil {
				return err
			}
		}
		return nil
	case t.Shape == Defined && v.Form == Fields:
		if t.is(Class) {
			w.Bool(true)
		}
		return t.encodeFields(w, v)
	}
	return fmt.Errorf("this is not how a %s is written", t.Name)
}

func (t *Type) encodeParts(w *writer, v Value) error {
	values := []Value{v}
	if len(t.parts) > 1 {
		values = v.Parts
	}
	if len(values) != len(t.parts) {
		return fmt.Errorf("a %s is a list of %d numbers", t.Name, len(t.parts))
	}
	for i, value := range values {
		if value.Form != Scalar || t.parts[i].encode(w, value.Text) != nil {
			return fmt.Errorf("%.60q does not fit in a %s", value.Text, t.Name)
		}
	}
	return nil
}

func (t *Type) encodeFields(w *writer, v Value) error {
	members := t.Definition.Members
	for _, given := range v.Parts {
		if !slices.ContainsFunc(members, func(m Member) bool { return m.Name == given.Name }) {
			return fmt.Errorf("%s has no field %.60q", t.Name, given.Name)
		}
	}
	for i, m := range members {
		var value Value
		if at := slices.IndexFunc(v.Parts, func(given Value) bool { return given.Name == m.Name }); at >= 0 {
			value = v.Parts[at]
		}
		if err := t.Fields[i].encode(w, value); err != nil {
			return fmt.Errorf("%s: %w", m.Name, err)
		}
	}
	return nil
}
