package main

import (
	_ "embed"
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/server"
)

//go:embed walk.yaml
var walkRules string

// walkGames are those whose players have motors. Seeds take them in turn.
var walkGames = []func() (server.Config, error){
	example(variant.NoWaves(moba.Files)),
	example(moba.Files, variant.Fog),
	example(moba.Files, variant.Shifting),
	course("", meshes.Box(meshes.Point{-6, 0, 2}, meshes.Point{-2, 2, 3})+meshes.Ramp(1, -6, 6, -3, 0, 2), `
starts: [{team: Blue, at: [-3, 0, 0]}, {team: Red, at: [2, 0, 1]}]
npcs: [{unit: Gate, at: [0, 0, 0]}]
walls: [{box: [3, 0.4, 3], at: [3, 0, 3]}, {box: [2, 3, 1], at: [-3, 1, -3], rotation: [20, 30, 10]}, {sphere: 1, at: [5, 0, 0]}]
`),
	course(meshes.Storeys(), "", `
starts: [{team: Blue, at: [9, 0, 2]}, {team: Red, at: [12, 3.6, 8]}, {team: Blue, at: [21, 2, 5]}, {team: Red, at: [5, 0, 5]}]
npcs: [{unit: Gate, at: [15, 1, 2]}]
`),
	course(meshes.Islands(), "", `
starts: [{team: Blue, at: [9, 0, 5]}, {team: Red, at: [16, 0, 5]}, {team: Blue, at: [24, 0, 5]}, {team: Red, at: [8, 0, 4]}]
npcs: [{unit: Gate, at: [20, 0, 5]}]
`),
	course(meshes.Terrain(1, 16, 0.2), meshes.Terrain(1, 16, 0), `
starts: [{team: Blue, at: [-2, 0, 0]}, {team: Red, at: [2, 0, 1]}]
npcs: [{unit: Gate, at: [0, 0, 0]}]
walls: [{capsule: {radius: 1, height: 6}, at: [3, 0, -4]}]
`),
}

// course returns the game of walk.yaml on a level, with some more keys.
func course(ground, solids meshes.OBJ, keys string) func() (server.Config, error) {
	if ground != "" {
		keys += "ground: ground.obj\n"
	}
	if solids != "" {
		keys += "solids: solids.obj\n"
	}
	return example(meshes.Game(walkRules+keys, ground, solids))
}

func playWalkers(t *trace, seed uint64) error {
	config, err := walkGames[seed%uint64(len(walkGames))]()
	if err != nil {
		return err
	}
	config.Grace = 10 * time.Second // so that connections are cut too
	s, err := sim.New(config, seed)
	if err != nil {
		return err
	}
	s.NoReplay = true
	s.Tap = func(c *sim.Client) tap.Tap {
		own := seed + uint64(len(s.Clients))<<32
		fumble, wander := fumbler(c, own), wanderer(c, own)
		c.OnFrame = func() {
			fumble()
			wander()
		}
		return t.tap
	}
	// A few runs are long enough for a client's lists to stop growing.
	if seed%50 == 0 {
		return s.RandomPlay(config.Game, 20*time.Second)
	}
	return s.RandomPlay(config.Game, 3*time.Second)
}

// wanderer returns a frame's work that steers as a player does: by keys, a stick, a held pointer and clicks.
func wanderer(c *sim.Client, seed uint64) func() {
	random := rand.New(rand.NewPCG(seed, 4))
	upTo := func(most attributes.Value) attributes.Value { return attributes.Value(random.Int64N(int64(most))) }
	heading := func() gas.Vec { return gas.Heading(upTo(360 * attributes.One)) }
	var direction, pointer gas.Vec
	return func() {
		if c.Bot == nil {
			_ = c.Halt() // the run is settling
			return
		}
		// The trace has the errors.
		switch random.IntN(60) {
		case 0, 1, 2:
			direction = heading()
			_ = c.Walk(direction, gas.Vec{})
		case 3:
			direction = heading().WithLen(upTo(2 * attributes.One))
			_ = c.Walk(direction, heading())
		case 4, 5, 6, 7:
			_ = c.Walk(direction, heading())
		case 8:
			direction = gas.Vec{}
			_ = c.Walk(direction, gas.Vec{})
		case 9, 10:
			pointer = c.Self().Position().Add(heading().WithLen(upTo(20 * attributes.One)))
			_ = c.WalkTo(pointer)
		case 11:
			pointer = pointer.Add(heading())
			_ = c.WalkTo(pointer)
		case 12:
			_ = c.Halt()
		case 13:
			_ = c.WalkTo(gas.Vec{X: attributes.Value(random.Int64() >> (20 + random.IntN(30)))})
		}
	}
}
