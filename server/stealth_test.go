package server_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

func newFoggyMoor(t *testing.T) *moor {
	game, err := ruleset.Parse(moorGame + `
---
effects:
  Vanish: {duration: infinite, stealth: true}
  Flare: {duration: infinite, reveal: true}
`)
	require.NoError(t, err)
	return newMoor(t, func(config *server.Config) { config.Game = game })
}

func TestStealthHidesFromEnemiesWhateverTheSettings(t *testing.T) {
	for name, settings := range map[string]ruleset.Replication{
		"the default": {},
		"always":      {Relevance: ruleset.Always},
		"lingering":   {Distance: withinTen.Distance, Linger: 100},
		"slow":        {UpdateEvery: 40},
	} {
		t.Run(name, func(t *testing.T) {
			m := newFoggyMoor(t)
			friend, enemy := m.join("Red"), m.join("Blue")
			scout := m.add(gas.Spawn{Unit: "Scout", Team: "Red", Position: onMoor(5, 0)}, settings)
			m.apply("Vanish", scout.ID())
			m.run(2 * tick)
			assert.True(t, m.sees(friend, scout))
			assert.False(t, m.sees(enemy, scout))
			assert.False(t, m.sees(m.join("Blue"), scout), "a late joiner")

			m.must(friend.player.SetTeam("Blue"))
			m.run(2 * tick)
			assert.False(t, m.sees(friend, scout), "one who has changed sides")

			m.apply("Flare", scout.ID())
			m.run(2 * tick)
			assert.True(t, m.sees(enemy, scout))
		})
	}
}

func TestNothingOfTheTickThatHidesReachesAnEnemy(t *testing.T) {
	sent := func(effect string, to gas.Vec) [][]byte {
		m := newFoggyMoor(t)
		enemy := m.join("Blue")
		scout := m.add(gas.Spawn{Unit: "Scout", Team: "Red", Position: onMoor(5, 0)}, ruleset.Replication{})
		m.run(moorScan)
		enemy.batches = nil
		m.must(m.World().Teleport(scout.ID(), to, gas.Vec{}))
		m.apply(effect, scout.ID())
		m.run(moorScan)
		return enemy.batches
	}
	assert.Equal(t, sent("Vanish", onMoor(9, 0)), sent("Vanish", onMoor(-7, 3)))
	assert.NotEqual(t, sent("Brand", onMoor(9, 0)), sent("Brand", onMoor(-7, 3)))
}
