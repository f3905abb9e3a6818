package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

func TestABotThatMovesItselfKeepsToTheGroundMesh(t *testing.T) {
	game, err := ruleset.Load(meshes.Game(`
version: 1
players: [Walker]
speedAttribute: Speed
attributes: {Speed: }
prefabs: {Walker: {assetId: 1, components: [Mirror.NetworkTransformReliable]}}
units: {Walker: {attributes: {Speed: 6}}}
ground: ground.obj
starts: [{at: [0, 9, 0]}]
`, meshes.Floor(-3, -3, 3, 3, 9), ""))
	require.NoError(t, err)
	s := start(t, server.Config{Game: game}, 1)
	c := joined(t, s, sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	c.Bot = bot.New(c.Client, bot.Style{Random: true, Move: true, Seed: 1})
	c.OnEvent = func(ev gas.Event) { require.NotEqual(t, gas.Teleported, ev.Kind) }
	last, walked := truth(s, c), 0.0
	for range 100 {
		require.NoError(t, s.Run(100*time.Millisecond))
		at := truth(s, c)
		require.LessOrEqual(t, max(at.X.Abs(), at.Z.Abs()).Float64(), 3.02)
		last, walked = at, walked+apart(last, at)
	}
	require.Greater(t, walked, 40.0)
}
