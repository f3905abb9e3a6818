package brain_test

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
)

func TestThinkTakesOverAndCanReadTheBrainAndLetItRun(t *testing.T) {
	hooks := server.Hooks{Think: map[string]func(*server.Room, gas.AbilitySystemComponent){
		"Imp": func(r *server.Room, npc gas.AbilitySystemComponent) {
			if b := r.Brain(npc.ID()); npc.Current("Health") < number(100) {
				b.Resume()
			} else {
				b.Pause()
				require.NoError(t, r.World().GoTo(npc.ID(), at(0, 3)))
			}
		},
	}}
	r := openWith(t, hooks, imp, melee)
	npc, hero := r.imp(0, 0), r.hero(5, 0)
	r.run(2)
	r.requireAt(npc, 0, 3)
	require.Equal(t, hero, r.enemy(npc))
	require.Zero(t, r.casts("Claw"))

	r.apply("Hurt", 0, npc, 1)
	r.run(2)
	require.Positive(t, r.casts("Claw"))
	r.apply("Heal", 0, npc, 1)
	r.run(2)
	r.requireAt(npc, 0, 3)
	require.Nil(t, r.Room.Brain(hero))
}

func TestGoCanSetThreatHomeAndRoute(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {rules: [{chase: 1}, {patrol: []}]}}`)
	npc, hero := r.imp(0, 0), r.hero(10, 0)
	r.run(0.1)
	b := r.Room.Brain(npc)
	require.NoError(t, b.AddThreat(hero, number(5)))
	r.run(3)
	require.Less(t, r.apart(npc, hero), 1.6)
	b.Forget()
	require.NoError(t, b.SetHome(at(5, 5)))
	r.run(3)
	r.requireAt(npc, 5, 5)
	require.NoError(t, b.SetRoute(at(0, 5)))
	r.run(2)
	r.requireAt(npc, 0, 5)
	require.Error(t, b.SetHome(at(1e6, 0)))
	require.Error(t, b.SetRoute(at(1e6, 0)))
	require.Error(t, b.AddThreat(99, 1))
}

func TestItRestsWhileAPlayerOwnsIt(t *testing.T) {
	r := open(t, imp, melee, `starts: [{at: [0, 0, 50]}]`)
	r.Join(sim.Link{RoundTrip: 100 * time.Millisecond}, client.Options{})
	npc, hero := r.imp(0, 0), r.hero(30, 0)
	r.run(1)
	r.apply("Hurt", hero, npc, 1)
	r.run(1)
	require.NoError(t, r.Room.Object(npc).SetOwner(slices.Collect(r.Room.Players())[0]))
	r.run(0.2)
	stopped := r.place(npc)
	r.put(hero, 7, 0)
	r.run(2)
	require.Equal(t, stopped, r.place(npc))
	require.Zero(t, r.casts("Claw"))

	require.NoError(t, r.Room.Object(npc).SetOwner(nil))
	r.run(2)
	require.Positive(t, r.casts("Claw"))
	require.NoError(t, r.Settle())
}

func TestItRestsOutsidePlay(t *testing.T) {
	r := open(t, imp, melee, `{match: {countdown: 1s, time: 2s, pause: 1m}, npcs: [{unit: Imp, team: Evil, at: [3, 0, 0]}]}`)
	r.Join(sim.Link{}, client.Options{})
	r.run(0.9)
	require.Empty(t, r.signals())
	r.run(2.5)
	casts := r.casts("Claw")
	require.Positive(t, casts)
	r.run(2)
	require.Equal(t, casts, r.casts("Claw"))
	npcs := r.heard(gas.EntityAdded, "Imp")
	require.Equal(t, "rests, as the match is not in play", r.doing(npcs[len(npcs)-1].Entity))
}

func TestItStartsAfreshAfterARespawn(t *testing.T) {
	r := open(t, melee, `units: {Imp: {attributes: {Health: 100, Speed: 5}, respawn: 1s, movement: server, brain: Mind, abilities: [Claw], assetId: 3}}`)
	npc, hero := r.imp(0, 0), r.hero(20, 0)
	r.run(0.1)
	r.apply("Hurt", hero, npc, 1)
	r.run(1)
	r.apply("Hurt", hero, npc, 100)
	r.run(2)
	r.requireAt(npc, 0, 0)
	require.Equal(t, "asleep", r.doing(npc))
	r.put(hero, 5, 0)
	r.run(0.3)
	require.Equal(t, hero, r.enemy(npc))
}

func TestASeededFightRepeats(t *testing.T) {
	fight := func() uint64 {
		r := open(t, imp, `brains: {Mind: {notice: 8, callAllies: 5, rules: [
  {cast: Mend, on: ally, when: target.Health < 95}, {when: 'random(0, 9) == 0', flee: 3}, {cast: Claw}, {chase: 1.5}, {wander: 10}]}}`)
		for i := range 24 {
			r.spawn("Imp", []string{"Good", "Evil"}[i%2], float64(i%2*12), float64(i))
		}
		r.run(6)
		require.Positive(t, r.casts("Mend"))
		r.events = nil // in such a melee a target now and then steps out of range
		sum, err := r.World().Checksum()
		require.NoError(t, err)
		return sum
	}
	require.Equal(t, fight(), fight())
}
