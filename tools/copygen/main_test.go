package main

import (
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheGeneratedCopiesAreUpToDate(t *testing.T) {
	want, err := generate()
	require.NoError(t, err)
	got, err := os.ReadFile("../../internal/engine/core/copy_gen.go")
	require.NoError(t, err)
	require.Equal(t, string(want), string(got), "run: go generate ./internal/engine/core")
}

func TestListsWithinListsAndArraysAreCopied(t *testing.T) {
	type outer struct {
		Number  int
		Entries []struct{ Pair [2][]int }
	}
	require.Equal(t, `
func copyouter(dst, src *outer) {
c := *src
c.Entries = AppendTight(dst.Entries[:0], src.Entries...)
for i0 := range c.Entries {
for i1 := range c.Entries[i0].Pair {
c.Entries[i0].Pair[i1] = AppendTight(c.Entries[i0].Pair[i1][:0:0], src.Entries[i0].Pair[i1]...)
}
}
*dst = c
}
`, function(reflect.TypeFor[outer]()))
}

func TestAFieldThatCannotBeCopiedIsNamed(t *testing.T) {
	type state struct{ Inner struct{ Counts map[int]int } }
	require.PanicsWithValue(t, "Inner.Counts is a map, and state may hold only numbers, texts, structs and lists",
		func() { function(reflect.TypeFor[state]()) })
}
