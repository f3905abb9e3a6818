package main

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// What a dump leaves out, C# could get wrong unnoticed.
func TestDumpsHoldEveryField(t *testing.T) {
	entity, object, event := new(core.Entity), new(core.Object), new(gas.Event)
	hash := func() uint64 {
		var dump trace
		dump.dump(func() {
			dump.fields(entity)
			dump.fields(object)
			dump.event(event)
		})
		return dump.hash
	}
	fields := 0
	for _, subject := range []any{entity, object, event} {
		root := reflect.ValueOf(subject).Elem()
		eachLeaf(root, root.Type().Name(), func(name string, leaf reflect.Value) {
			before := hash()
			change(leaf)
			assert.NotEqual(t, before, hash(), "the dump leaves out %s", name)
			fields++
		})
	}
	assert.Greater(t, fields, 200)
}

// eachLeaf visits the numbers, bools and strings in v that a client holds. It gives each slice an element.
func eachLeaf(v reflect.Value, name string, visit func(string, reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() && field.Tag.Get("state") != "server" {
				eachLeaf(v.Field(i), name+"."+field.Name, visit)
			}
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			eachLeaf(v.Index(i), name, visit)
		}
	default:
		visit(name, v)
	}
}

func change(v reflect.Value) {
	switch {
	case v.CanInt():
		v.SetInt(v.Int() + 1)
	case v.CanUint():
		v.SetUint(v.Uint() + 1)
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	default:
		v.SetString(v.String() + "x")
	}
}
