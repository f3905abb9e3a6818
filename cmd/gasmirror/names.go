package main

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// namesOf lists what a game's client code may refer to, by kind.
func namesOf(game *gas.Rules) map[string][]string {
	r := (*rules.Sealed)(game).Full()
	itself := func(name string) string { return name }
	return map[string][]string{
		"abilities":  sortedNames(r.Abilities, func(a rules.Ability) string { return a.Name }),
		"attributes": sortedNames(r.Attributes, func(a rules.Attribute) string { return a.Name }),
		"cues":       sortedNames(r.Cues, itself),
		"effects":    sortedNames(r.Effects, func(e rules.Effect) string { return e.Name }),
		"inputs":     sortedNames(r.CallerValues, itself),
		"objects":    sortedNames(r.Objects, func(o rules.Object) string { return o.Name }),
		"tags":       sortedNames(r.Tags, func(t rules.Tag) string { return t.Name }),
		"teams":      sortedNames(r.Teams, itself),
		"units":      sortedNames(r.Units, func(u rules.Unit) string { return u.Name }),
	}
}

func sortedNames[T any](table []T, nameOf func(T) string) []string {
	names := []string{}
	for _, entry := range table {
		if name := nameOf(entry); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
