package main

import (
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/server"
)

// walkGames are those whose players have motors. Seeds take them in turn.
var walkGames = []func() (server.Config, error){
	example(moba.Files),
	example(moba.Files, variant.Fog),
	example(moba.Files, variant.Shifting),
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
