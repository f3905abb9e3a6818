package randomgame

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func sample(seed uint64) Game {
	return New(seed, Options{
		InFullView: seed%4 == 0, Secrets: seed%3 == 0, Storm: seed%10 == 0, Scenes: seed%2 == 0,
		Motors: seed%5 == 2, Level: seed%10 == 7, Barriers: seed%7 < 2, Brains: seed%3 != 1, Match: seed%9 < 2,
	})
}

func TestEveryGameLoads(t *testing.T) {
	for seed := range uint64(200) {
		game := sample(seed)
		_, err := game.Load()
		require.NoError(t, err, "seed %d:\n%s", seed, game)
	}
}

func TestMostGamesHaveMoreCallerValuesThanOneActionHolds(t *testing.T) {
	many := 0
	for seed := range uint64(20) {
		game, err := sample(seed).Load()
		require.NoError(t, err)
		if len((*rules.Sealed)(game.Rules).Full().CallerValues) > 2*rules.MaxCallerValues {
			many++
		}
	}
	assert.Greater(t, many, 10)
}

func TestASeedGivesOneGame(t *testing.T) {
	assert.Equal(t, sample(30).String(), sample(30).String())
	assert.NotEqual(t, sample(30).String(), sample(60).String())
}

func TestShrinkingKeepsWhatIsWanted(t *testing.T) {
	game := sample(1)
	before := game.String()
	wanted := func(g Game) bool { return slices.Contains(g.Names("effects"), Shove) }
	small := game.Shrink(wanted).Shrink(wanted).Shrink(wanted)
	assert.Equal(t, []string{Shove}, small.Names("effects"))
	assert.Less(t, len(small.String()), 100, small.String())
	assert.Equal(t, before, game.String())
}

// leftOut says why no game has these keys and words.
var leftOut = map[string]string{
	"game.content":                    "it only turns clients away",
	"game.continuedIn":                "it only checks that files are there",
	"game.mirror":                     "it is for clients with no hello",
	"game.uses":                       "it is only for check to list",
	"use.where":                       "likewise",
	"use.more":                        "likewise",
	"game.behaviours":                 "the Unity project's classes never reach the rules",
	"game.types":                      "likewise",
	"game.initialValues":              "likewise",
	"game.onlineScene":                "it only tells Unity what to load",
	"game.unitChange":                 "it is for clients that choose their units",
	"game.unitChange=never":           "likewise",
	"game.unitChange=dead":            "likewise",
	"game.unitChange=always":          "likewise",
	"scene.solids":                    "it is the top level's, which a level has",
	"game.spectators":                 "every client of a trial has a player",
	"component.child":                 "children, animators and scales are only shown, and never reach the rules",
	"component.target":                "likewise",
	"component.rest":                  "likewise",
	"component.parent":                "likewise",
	"component.coordinateSpace":       "likewise",
	"component.coordinateSpace=local": "likewise",
	"component.coordinateSpace=world": "likewise",
	"component.parameters":            "likewise",
	"component.layers":                "likewise",
	"prefab.scale":                    "likewise",
	"pose.at":                         "likewise",
	"pose.rotation":                   "likewise",
	"pose.scale":                      "likewise",
	"parameter.name":                  "likewise",
	"parameter.type":                  "likewise",
	"parameter.type=float":            "likewise",
	"parameter.type=int":              "likewise",
	"parameter.type=bool":             "likewise",
	"parameter.type=trigger":          "likewise",
	"parameter.default":               "likewise",
	"parameter.hash":                  "likewise",
	"layer.name":                      "likewise",
	"layer.weight":                    "likewise",
	"layer.states":                    "likewise",
	"state.name":                      "likewise",
	"state.seconds":                   "likewise",
	"state.hash":                      "likewise",
	"component.syncPosition":          "without it a transform is as good as none",
	"component.syncMode":              "it is for components that are written in Go",
	"component.syncMode=observers":    "likewise",
	"component.syncMode=owner":        "likewise",
	"component.syncMethod":            "likewise",
	"component.syncMethod=reliable":   "likewise",
	"component.syncMethod=hybrid":     "likewise",
}

// classRecords are those under the keys behaviours, types and initialValues.
var classRecords = []string{"behaviour", "collection", "call", "type", "preset"}

func TestGamesUseTheWholeFormat(t *testing.T) {
	var s schema
	require.NoError(t, json.Unmarshal(ruleset.Schema(), &s))
	unused := map[string]bool{}
	s.offer("game", unused)
	for name, definition := range s.Definitions {
		if !slices.Contains(classRecords, name) {
			definition.offer(name, unused)
		}
	}
	require.Greater(t, len(unused), 250)
	for seed := range uint64(1000) {
		s.use(&s, "game", sample(seed).root, unused)
	}
	assert.ElementsMatch(t, slices.Collect(maps.Keys(leftOut)), slices.Collect(maps.Keys(unused)))
}

// schema is the part of JSON Schema that leads to keys and fixed words.
type schema struct {
	Ref                     string `json:"$ref"`
	Definitions, Properties map[string]*schema
	AllOf, AnyOf            []*schema
	Items                   *schema
	AdditionalProperties    *schema
	Enum                    []any
}

func (s *schema) UnmarshalJSON(text []byte) error {
	if !strings.HasPrefix(string(text), "{") {
		return nil // true or false
	}
	type plain schema
	return json.Unmarshal(text, (*plain)(s))
}

// offer enters each key as "definition.key", and each word as "definition.key=word".
func (s *schema) offer(name string, all map[string]bool) {
	if s == nil {
		return
	}
	for key, property := range s.Properties {
		all[name+"."+key] = true
		property.offer(name+"."+key, all)
	}
	for _, word := range s.Enum {
		all[fmt.Sprint(name, "=", word)] = true
	}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf, []*schema{s.Items, s.AdditionalProperties}) {
		part.offer(name, all)
	}
}

// use strikes out what a value holds.
func (s *schema) use(root *schema, name string, value any, unused map[string]bool) {
	if s == nil {
		return
	}
	if s.Ref != "" {
		root.Definitions[path.Base(s.Ref)].use(root, path.Base(s.Ref), value, unused)
	}
	for _, choice := range slices.Concat(s.AllOf, s.AnyOf) {
		choice.use(root, name, value, unused)
	}
	switch value := value.(type) {
	case table:
		for key, part := range value {
			delete(unused, name+"."+key)
			s.Properties[key].use(root, name+"."+key, part, unused)
			s.AdditionalProperties.use(root, name, part, unused)
		}
	case list:
		for _, item := range value {
			s.Items.use(root, name, item, unused)
		}
	default:
		delete(unused, fmt.Sprint(name, "=", value))
	}
}
