package gas_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// reference is the reference workload: each cast costs mana, starts a cooldown
// and deals damage, and one in three adds damage over time.
const reference = `
version: 1
death: {attribute: Health}
attributes: {Health: {min: 0, max: 1000}, Mana: {min: 0, max: 100}}
units:
  Mage: {attributes: {Health: 1000, Mana: 100}, abilities: [Zap, Shoot], effects: [Regen]}
  Idler: {attributes: {Health: 1000, Mana: 100}, abilities: [Zap, Shoot]}
abilities:
  Zap: {target: entity, cost: {Mana: 5}, cooldown: 400ms, effects: [Zap, Burn]}
  Shoot: {target: entity, castTime: 200ms, cost: {Mana: 5}, effects: [{projectile: Bolt}]}
projectiles: {Bolt: {speed: 10, range: 30, onHit: [Zap, Burn]}}
effects:
  Zap: {modifiers: [{attribute: Health, add: -5}]}
  Burn: {duration: 3s, period: 1s, chanceToApply: 1/3, grants: Burning, modifiers: [{attribute: Health, add: -2}]}
  Regen: {duration: infinite, period: 1s, modifiers: [{attribute: Health, add: 50}, {attribute: Mana, add: 25}]}`

// room has ten players who each use every given ability twice a second.
type room struct {
	world     *gas.World
	abilities []string
	events    []gas.Event
	counts    [gas.FormulaFailed + 1]int
}

const players = 10

func newRoom(t testing.TB, idlers int, abilities ...string) *room {
	r := &room{world: newWorld(t, parse(t, reference), 1, gas.Extensions{}), abilities: abilities}
	for i := range players + idlers {
		spawn := gas.Spawn{Unit: "Mage", Position: vec(float64(3*i), 0)}
		if i >= players {
			spawn = gas.Spawn{Unit: "Idler", Position: vec(float64(i%100*3), float64(50+i/100*3))}
		}
		require.NoError(t, second(r.world.Spawn(spawn)))
	}
	r.world.Step()
	r.run(t, 6000) // long enough for every reused buffer to reach its size
	clear(r.counts[:])
	return r
}

func (r *room) run(t testing.TB, ticks int) {
	for range ticks {
		if caster := gas.EntityID(r.world.Tick()%15 + 1); caster <= players {
			for _, ability := range r.abilities {
				if _, err := r.world.Activate(caster, ability, gas.Target{Entity: caster%players + 1}); err != nil {
					t.Fatal(err)
				}
			}
		}
		r.world.Step()
		r.events = r.world.AppendEvents(r.events[:0])
		for i := range r.events {
			r.counts[r.events[i].Kind]++
		}
	}
}

func TestASteadyStepAllocatesNothing(t *testing.T) {
	r := newRoom(t, 0, "Zap", "Shoot")
	// One run of many ticks, since AllocsPerRun rounds its average down.
	require.Zero(t, testing.AllocsPerRun(1, func() { r.run(t, 300) }))
	require.Zero(t, r.counts[gas.Refused])
	for _, kind := range []gas.EventKind{gas.Accepted, gas.EffectRefused, gas.EffectAdded, gas.EffectExecuted, gas.ObjectHit} {
		require.Greater(t, r.counts[kind], 100, kind)
	}
}

func benchmarkRoom(b *testing.B, idlers int) {
	r := newRoom(b, idlers, "Zap")
	b.ReportAllocs()
	for b.Loop() {
		r.run(b, 1)
	}
	require.Zero(b, r.counts[gas.Refused])
}

func BenchmarkStep(b *testing.B) { benchmarkRoom(b, 0) }

func BenchmarkStepWithIdleEntities(b *testing.B) {
	for _, idlers := range []int{0, 1000, 100000} {
		b.Run(fmt.Sprint(idlers), func(b *testing.B) { benchmarkRoom(b, idlers) })
	}
}
