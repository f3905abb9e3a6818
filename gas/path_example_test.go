package gas_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// courtyard has a wall across the way from the origin to 10 units ahead.
func courtyard() *gas.World {
	game, err := ruleset.Parse(`
version: 1
speedAttribute: Speed
attributes: {Speed: }
walls: [{box: [8, 4, 1], at: [1, 0, 5]}]
units:
  Guard: {movement: server, attributes: {Speed: 4}}
`)
	if err != nil {
		log.Fatal(err)
	}
	world, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	if err != nil {
		log.Fatal(err)
	}
	return world
}

func ExampleWorld_GoTo() {
	world := courtyard()
	guard, _ := world.Spawn(gas.Spawn{Unit: "Guard"})
	if err := world.GoTo(guard, gas.Vec{Z: 10 * attributes.One}); err != nil {
		log.Fatal(err)
	}
	for range 150 {
		world.Step()
		for _, ev := range world.AppendEvents(nil) {
			if ev.Kind == gas.Arrived {
				fmt.Printf("arrived at %v after %d seconds\n", ev.Position, ev.Tick/30)
			}
		}
	}
	// Output:
	// arrived at {0 0 10} after 3 seconds
}

func ExamplePaths() {
	paths, err := courtyard().View().Paths("Guard")
	if err != nil {
		log.Fatal(err)
	}
	start, behindWall, inWall := gas.Vec{}, gas.Vec{Z: 10 * attributes.One}, gas.Vec{Z: attributes.One * 48 / 10}
	fmt.Println(paths.Reachable(start, behindWall), paths.Reachable(start, inWall))

	nearest, _ := paths.Nearest(inWall)
	fmt.Printf("beside the wall: z = %.1f\n", nearest.Z.Float64())

	path := paths.Find(start, behindWall)
	for _, point := range path.Waypoints {
		fmt.Printf("%.1f, %.1f\n", point.Position.X.Float64(), point.Position.Z.Float64())
	}
	// Output:
	// true false
	// beside the wall: z = 4.0
	// -3.5, 4.3
	// -3.5, 5.7
	// 0.0, 10.0
}
