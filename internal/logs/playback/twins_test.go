package playback

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const kennel = `
version: 1
death: {attribute: Health}
attributes: {Health: {min: 0}}
units:
  Hero: {attributes: {Health: 100}, abilities: [Call]}
  Coin: {}
  Wolf: {attributes: {Health: 10}, abilities: [Bite], corpse: 1s}
effects: {Hit: {modifiers: [{attribute: Health, add: -10}]}}
abilities:
  Call: {effects: [spawn: {unit: Coin, count: 1}, spawn: {unit: Wolf, lifetime: 4s}]}
  Bite: {target: entity, effects: [Hit]}
`

// kennelLog has wolves bite a hero that the server spawns in the same tick as they come.
func kennelLog(t *testing.T) (log []byte, bitten []gas.EntityID) {
	r := newRoom(t, parse(kennel), gas.Extensions{}).record("Kennel", record.Revision)
	caller := r.join("Ada", gas.Spawn{Unit: "Hero"})
	for range 4 {
		must(r.Activate(caller, "Call", gas.Target{}))
		victim := must(r.Spawn(gas.Spawn{Unit: "Hero"}))
		r.run(1)
		must(r.Activate(r.engine.LastSpawned, "Bite", gas.Target{Entity: victim}))
		r.run(100)
		bitten = append(bitten, victim)
	}
	return r.end(), bitten
}

func TestALogWithSpawnsVerifiesAndKeepsTheNamesOfTheGone(t *testing.T) {
	log, _ := kennelLog(t)
	require.Nil(t, verify(t, log, gas.Extensions{}).Difference)
	p := play(t, log, Options{}, func(*Player, *Frame) {})
	require.Equal(t, "Wolf 1000002", p.Name(core.EntityID(1_000_002)))
}

func TestInputsFindASpawnedEntityWhoseIDHasShifted(t *testing.T) {
	log, bitten := kennelLog(t)
	p := play(t, log, Options{Rules: parse(kennel, "count: 1", "count: 3").Rules}, func(*Player, *Frame) {})
	for _, id := range bitten {
		require.EqualValues(t, 90, health(p.frame.Other, id))
	}
	require.Empty(t, p.Whatif().Skipped)

	p = play(t, log, Options{Rules: parse(kennel, "lifetime: 4s", "count: 0").Rules}, func(*Player, *Frame) {})
	require.Equal(t, map[string]int{"spawned Wolf": 4}, p.Whatif().Skipped)
}
