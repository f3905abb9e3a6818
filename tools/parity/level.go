package main

import (
	_ "embed"
	"fmt"
	"math/rand/v2"

	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

//go:embed level.yaml
var levelRules string

// playLevel plays on rolling ground under a storey, among rubble of the seed's own. Seeds have the ground, the solids and both in turn.
func playLevel(t *trace, seed uint64) error {
	random := rand.New(rand.NewPCG(seed, 6))
	within := func(most float64) float64 { return (2*random.Float64() - 1) * most }
	storey := meshes.Floor(-6, 2, 0, 8, 3) + meshes.Ramp(0, 2, 4, 4, 3, 0)
	ground, solids := meshes.Terrain(seed, 16, 0.15)+storey, meshes.Terrain(seed, 16, 0)+storey
	for range 8 {
		x, z := within(10), within(10)
		corner := func() meshes.Point { return meshes.Point{x + within(2), within(2), z + within(2)} }
		solids += meshes.Face(corner(), corner(), corner())
		solids += meshes.Box(meshes.Point{z, -2, -x}, meshes.Point{z + 1, 1 + within(1), 1 - x})
	}
	keys := fmt.Sprintf(`
starts: [{team: Blue, at: [-2, 0, 0]}, {team: Red, at: [2, 0, -1]}, {team: Blue, at: [-3, 3, 5]}, {team: Red, at: [2, 1.5, 3]}]
npcs: [{unit: Dummy, at: [-1, 3, 7]}, {unit: Dummy, at: [-1, 0, 3]}]
walls: [{box: [3, 0.4, 3], at: [2, 0, -4], rotation: [%.2f, 30, 0]}]
`, within(30))
	if seed%3 != 0 {
		keys += "ground: ground.obj\n"
	}
	if seed%3 != 1 {
		keys += "solids: solids.obj\n"
	}
	config, err := example(meshes.Game(levelRules+keys, ground, solids))()
	if err != nil {
		return err
	}
	return playAtRandom(t, seed, config)
}
