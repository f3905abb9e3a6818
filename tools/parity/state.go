package main

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// shape says what a dump holds of a type. StateDump.cs finds the same fields by name.
type shape struct {
	Name   string `json:",omitempty"` // of the field
	Kind   kind
	Fields []shape `json:",omitempty"`
	Entry  *shape  `json:",omitempty"`
	Length int     `json:",omitempty"` // of an array

	index int // of the field
}

// kind is Kind in StateDump.cs.
type kind int

const (
	kindNumber kind = iota
	kindPrefix
	kindStruct
	kindArray
	kindSlice
)

var shapes = struct{ Entity, Object shape }{shapeOf(reflect.TypeFor[core.Entity]()), shapeOf(reflect.TypeFor[core.Object]())}

// shapeOf covers every exported field that a client holds.
func shapeOf(t reflect.Type) shape {
	switch {
	case t == reflect.TypeFor[core.Prefix]():
		return shape{Kind: kindPrefix}
	case t.Kind() == reflect.Array:
		return shape{Kind: kindArray, Entry: new(shapeOf(t.Elem())), Length: t.Len()}
	case t.Kind() == reflect.Slice:
		return shape{Kind: kindSlice, Entry: new(shapeOf(t.Elem()))}
	case t.Kind() != reflect.Struct:
		return shape{Kind: kindNumber}
	}
	s := shape{Kind: kindStruct}
	for field := range t.Fields() {
		if field.IsExported() && field.Tag.Get("state") != "server" {
			inner := shapeOf(field.Type)
			inner.Name, inner.index = field.Name, field.Index[0]
			s.Fields = append(s.Fields, inner)
		}
	}
	return s
}

// stateDump writes every field that one of a client's worlds holds.
type stateDump struct {
	// Reflection is slow, and most entities are as they were at the last dump.
	last  map[core.EntityID]*dumpedEntity
	codec codec.Codec
}

type dumpedEntity struct {
	core.Entity
	numbers []int64
}

func (d *stateDump) write(t *trace, view *gas.View) {
	w := (*core.Sealed)(view).Open()
	if d.codec.World != w {
		d.codec.World, d.last = w, map[core.EntityID]*dumpedEntity{}
	}
	t.put(int64(w.Tick), int64(len(w.Entities)), int64(len(w.Objects)))
	for _, e := range w.Entities {
		t.put(d.numbersOf(e)...)
	}
	for _, o := range w.Objects {
		t.put(shapes.Object.append(nil, reflect.ValueOf(o).Elem())...)
	}
}

func (d *stateDump) numbersOf(e *core.Entity) []int64 {
	last := d.last[e.ID]
	if last == nil {
		last = new(dumpedEntity)
		d.last[e.ID] = last
	} else if d.same(&last.Entity, e) {
		return last.numbers
	}
	last.CopyWithPrivate(e)
	last.numbers = shapes.Entity.append(last.numbers[:0], reflect.ValueOf(e).Elem())
	return last.numbers
}

func (d *stateDump) same(a, b *core.Entity) bool {
	d.codec.Truncate(0)
	sameDerived := a.Owned == b.Owned && slices.Equal(a.Tags, b.Tags) && slices.Equal(a.Attrs, b.Attrs)
	return sameDerived && !d.codec.WriteDelta(a, b)
}

func (s *shape) append(numbers []int64, v reflect.Value) []int64 {
	switch s.Kind {
	case kindNumber:
		numbers = append(numbers, number(v))
	case kindPrefix:
		numbers = append(numbers, halves(core.Prefix(v.Bytes()).GUID(0))...)
	case kindStruct:
		for i := range s.Fields {
			field := &s.Fields[i]
			numbers = field.append(numbers, v.Field(field.index))
		}
	case kindSlice:
		numbers = append(numbers, int64(v.Len()))
		fallthrough
	case kindArray:
		for i := range v.Len() {
			numbers = s.Entry.append(numbers, v.Index(i))
		}
	}
	return numbers
}

func number(v reflect.Value) int64 {
	switch {
	case v.CanInt():
		return v.Int()
	case v.CanUint():
		return int64(v.Uint())
	case v.Kind() == reflect.Bool:
		return bit(v.Bool())
	}
	panic(fmt.Sprintf("a client's state holds a %s, which no dump can", v.Type()))
}
