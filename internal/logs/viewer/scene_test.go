package viewer

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func TestASegmentHasTheScenesAndTeamsOfEachTick(t *testing.T) {
	game, err := ruleset.Parse("version: 1\nteams: Red\nunits: {U: }\nfirstScene: A\nscenes: {A: {path: a}, B: {path: b}}")
	require.NoError(t, err)
	w, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	b := builder{tracks: map[core.EntityID]*track{}}
	step := func(err error) {
		require.NoError(t, err)
		w.Step()
		b.add((*core.Sealed)(w).Open())
	}
	id, err := w.Spawn(gas.Spawn{Unit: "U"})
	step(err)
	step(w.SetTeam(id, "Red"))
	step(w.SetScenes("B", "A"))
	first := b.cut()
	assert.Equal(t, []Load{{1, []rules.SceneID{0}}, {3, []rules.SceneID{1, 0}}}, first.Loads)
	assert.Equal(t, []int64{1, 0, 2, 1}, first.Entities[0].Teams)

	step(nil)
	second := b.cut()
	assert.Equal(t, []Load{{4, []rules.SceneID{1, 0}}}, second.Loads)
	assert.Equal(t, 1, second.Entities[0].Team)
	assert.Empty(t, second.Entities[0].Teams)
}
