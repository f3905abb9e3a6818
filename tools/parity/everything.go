package main

import (
	"bytes"
	"os"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

// everything serves the engine's own test game, which has the features that the examples lack, and Go code that no client has.
func everything() (config server.Config, err error) {
	text, err := os.ReadFile("gas/testdata/everything.yaml")
	if err != nil {
		return config, err
	}
	text = bytes.Replace(text, []byte("\n  Hero:\n"), []byte("\n  Hero:\n    assetId: 1\n"), 1)
	config.Game, err = ruleset.Load(fstest.MapFS{
		"game.yaml":    {Data: text},
		"players.yaml": {Data: []byte("players: [Hero]\nstarts: [{at: [0, 0, 0]}, {at: [2, 0, -1]}, {at: [-2, 0, 5]}, {at: [-3, 0, -1]}]\n")},
	})
	config.Extensions = gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Bite": func(c *gas.Context) attributes.Value { return c.Random(-6*attributes.One, 0) }},
		Abilities:    map[string]gas.CustomAbility{"Rite": {Check: func(c *gas.Context) bool { return c.Random(0, 3*attributes.One) > 0 }}},
	}
	return config, err
}
