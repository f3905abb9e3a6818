package explain

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func TestTheLevelIsNamedForWhatItHides(t *testing.T) {
	const yaml = "ground: ground.obj\nsolids: solids.obj\nabilities: {A: {effects: [{effect: Hit, team: enemy, shape: {sphere: 9}}]}}"
	ground := meshes.Floor(-9, -9, 9, 9, 0) + meshes.Floor(-9, -9, 9, -1, 3)
	game := must(ruleset.Load(meshes.Game(common+yaml, ground, meshes.Wall(-1, 2, 1, 2, 0.5, 2))))
	r := openRoom(t, game, gas.Extensions{}, record.Revision)
	r.join("Ada", "red", 0, -3)
	r.join("Bo", "blue", 0, 5)
	require.NoError(t, r.Teleport(r.join("Cy", "blue", 0, 0), gas.Vec(core.Vec{Y: num(3), Z: num(-5)}), gas.Vec{}))
	require.NoError(t, r.Grant(ada, "A", 1))
	guid := r.run(30).cast("A")
	levels := new(record.Levels)
	levels.Hold(r.engine.Sealed)
	text := textOf(must(find(t, r.run(5).end(), guid.String(), playback.Options{Levels: levels})))
	require.Contains(t, text, "Bo was inside, but behind the level's solids")
	require.Contains(t, text, "Cy was inside, but behind the level's ground")
}
