package main

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// A field that is added to the state must be added to the dumps, or C# could get it wrong unnoticed.
func TestDumpsHoldEveryField(t *testing.T) {
	serverOnly := []string{
		"Entity.Effects.Captured", "Entity.Private.Home", "Entity.Private.Slack", "Entity.Private.MovedAt",
		"Entity.Private.Grace", "Entity.Private.Trail", "Entity.Private.Memory", "Entity.Private.Air",
		"Entity.Private.StartedFull", "Entity.Private.Wounded", "Entity.Parts.Captured",
	}
	entity, object, event := &core.Entity{Private: core.Private{BufferedUntil: 2}}, new(core.Object), new(gas.Event)
	hash := func() uint64 {
		var dump trace
		dump.dump(func() {
			dump.entity(entity)
			dump.object(object)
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
			skipped := slices.ContainsFunc(serverOnly, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
			assert.Equal(t, skipped, hash() == before, "whether the dump leaves out %s", name)
			fields++
		})
	}
	assert.Greater(t, fields, 200)
}

// eachLeaf visits the exported numbers, bools and strings in v. It gives each slice an element.
func eachLeaf(v reflect.Value, name string, visit func(string, reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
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
