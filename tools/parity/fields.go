package main

import (
	"reflect"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// shape says what a dump holds of a type. Fields.cs finds the same fields by name.
type shape struct {
	Name   string // of the field
	Kind   string // of the Go type
	Fields []shape
	Entry  *shape
	Length int // of an array

	index int // of the field
}

// shapes has the structs that are dumped whole, by their names in Go.
var shapes = shapesOf(core.Entity{}, core.Object{},
	gas.Event{}, gas.Motion{}, gas.Effect{}, gas.Ability{}, gas.AbilityInfo{}, gas.Running{}, gas.Object{})

func shapesOf(samples ...any) map[string]*shape {
	all := map[string]*shape{}
	for _, sample := range samples {
		t := reflect.TypeOf(sample)
		all[t.String()] = new(shapeOf(t))
	}
	return all
}

// shapeOf covers every exported field that a client holds.
func shapeOf(t reflect.Type) shape {
	s := shape{Kind: t.Kind().String()}
	switch {
	case t == reflect.TypeFor[core.Prefix]() || t == reflect.TypeFor[uuid.UUID]():
		s.Kind = "guid"
	case s.Kind == "array":
		s.Entry, s.Length = new(shapeOf(t.Elem())), t.Len()
	case s.Kind == "slice":
		s.Entry = new(shapeOf(t.Elem()))
	case s.Kind == "struct":
		for field := range t.Fields() {
			if field.IsExported() && field.Tag.Get("state") != "server" {
				inner := shapeOf(field.Type)
				inner.Name, inner.index = field.Name, field.Index[0]
				s.Fields = append(s.Fields, inner)
			}
		}
	}
	return s
}

// fields writes the struct that pointer points to.
func (t *trace) fields(pointer any) {
	v := reflect.ValueOf(pointer).Elem()
	t.value(shapes[v.Type().String()], v)
}

func (t *trace) value(s *shape, v reflect.Value) {
	switch {
	case v.CanInt():
		t.put(v.Int())
	case v.CanUint():
		t.put(int64(v.Uint()))
	case s.Kind == "struct":
		for i := range s.Fields {
			t.value(&s.Fields[i], v.Field(s.Fields[i].index))
		}
	case s.Kind == "bool":
		t.put(bit(v.Bool()))
	case s.Kind == "string":
		t.text(v.String())
	case s.Kind == "guid":
		var id uuid.UUID
		copy(id[:], v.Bytes())
		t.guid(id)
	default:
		if s.Kind == "slice" {
			t.put(int64(v.Len()))
		}
		for i := range v.Len() {
			t.value(s.Entry, v.Index(i))
		}
	}
}
