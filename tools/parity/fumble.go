package main

import (
	"math/rand/v2"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

// fumbler returns a frame's work that now and then does what a bot knows better
// than to do: it presses any key at any time, and aims anywhere.
func fumbler(c *sim.Client, seed uint64) func() {
	random := rand.New(rand.NewPCG(seed, 2))
	coordinate := func() attributes.Value {
		if random.IntN(40) == 0 {
			return attributes.Value(random.Int64() >> random.IntN(40))
		}
		return attributes.Value(random.Int64N(int64(40*attributes.One))) - 20*attributes.One
	}
	vec := func() gas.Vec { return gas.Vec{X: coordinate(), Y: coordinate() / 16, Z: coordinate()} }
	return func() {
		if c.Bot == nil || random.IntN(16) != 0 {
			return
		}
		names := []string{"NoSuchAbility"}
		for ability := range c.Self().Abilities() {
			names = append(names, ability.Name)
		}
		name := names[random.IntN(len(names))]
		target := gas.Target{Entity: gas.EntityID(random.IntN(12)), Point: vec(), Direction: vec()}
		// The trace has the errors.
		switch random.IntN(12) {
		case 0:
			_, _ = c.Stop(name)
			return
		case 1:
			_ = c.Move(target.Point, target.Direction)
			return
		case 2:
			target.Direction = gas.Vec{}
		case 3, 4:
			input := []string{"Heat", "Hold"}[random.IntN(2)] // the moba has one, and everything the other
			target.Inputs = map[string]attributes.Value{input: coordinate() / 4}
		case 5, 6:
			for range random.IntN(10) {
				target.Entities = append(target.Entities, gas.EntityID(random.IntN(12)))
			}
		}
		_, _ = c.Activate(name, target)
	}
}
