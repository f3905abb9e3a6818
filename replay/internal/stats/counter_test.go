package stats

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

func TestWhatASummonDoesIsItsSummonersAndWhatItSuffersIsNot(t *testing.T) {
	game, err := ruleset.Parse(`
version: 1
death: {attribute: Health}
attributes: {Health: {min: 0}}
units:
  Hero: {attributes: {Health: 10}, abilities: [Call]}
  Wolf: {attributes: {Health: 4}, abilities: [Bite]}
effects: {Hit: {modifiers: [{attribute: Health, add: -10}]}}
abilities:
  Call: {effects: [spawn: Wolf]}
  Bite: {target: entity, effects: [Hit, {effect: Hit, to: self}]}`)
	require.NoError(t, err)
	w, err := gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	engine, counter := (*core.Sealed)(w).Open(), NewCounter()
	step := func(_ any, err error) {
		require.NoError(t, err)
		w.Step()
		counter.Add(Tick{World: engine, Verdicts: engine.Events, Players: map[core.EntityID]string{1: "Ada", 2: "Bo"}})
	}
	step(w.Spawn(gas.Spawn{Unit: "Hero"}))
	step(w.Spawn(gas.Spawn{Unit: "Hero"}))
	step(w.Activate(1, "Call", gas.Target{}))
	step(w.Activate(engine.LastSpawned, "Bite", gas.Target{Entity: 2}))

	players := counter.Summary().Players
	ada, wolves := players[0], players[2]
	require.Equal(t, attributes.FromInt(14), ada.Damage)
	require.EqualValues(t, 1, ada.Summons)
	require.EqualValues(t, 1, ada.Kills, "the wolf's own death is none")
	require.Zero(t, ada.Deaths)
	require.Equal(t, "Wolf", wolves.Name)
	require.EqualValues(t, 1, wolves.Deaths)
	require.Zero(t, wolves.Damage)
}
