package gas_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestShieldsAreSpentOldestFirst(t *testing.T) {
	h := play(t, `
effects:
  FireWard: {duration: 9s, shield: {attribute: Health, amount: 4, against: Fire}}
  Small: {duration: 9s, shield: {attribute: Health, amount: 6}}
  Large: {duration: 9s, shield: {attribute: Health, amount: source.Power}}
  Flame: {tags: Fire.Small, modifiers: [{attribute: Health, add: -15}]}`)
	h.applyFrom(alice, bob, "FireWard", "Small", "Large", "Hit")
	h.is(bob, "Health", 100)
	large, _ := h.Entity(bob).Effect("Large")
	require.Equal(t, num(6), large.Shield)
	require.Equal(t, []string{"EffectRemoved Small"}, h.story(gas.EffectRemoved))
	h.apply(bob, "Flame")
	h.is(bob, "Health", 95)
	require.Empty(t, slices.Collect(h.Entity(bob).Effects()))
}

func TestLifestealSharesWhatWasReallyTaken(t *testing.T) {
	h := play(t, `
effects:
  Ward: {duration: 9s, shield: {attribute: Health, amount: 10}}
  Bite: {lifesteal: {attribute: Health, share: 50%}, modifiers: [{attribute: Health, add: -30}]}`)
	h.set(alice, "Health", 50)
	h.set(bob, "Health", 28)
	h.applyFrom(alice, bob, "Ward", "Bite")
	h.is(alice, "Health", 60)
	h.applyFrom(alice, bob, "Bite")
	h.is(alice, "Health", 64)
}

func TestCriticalHits(t *testing.T) {
	for _, capture := range []string{"snapshot", "live"} {
		t.Run(capture, func(t *testing.T) {
			h := play(t, `effects: {Stab: {critical: {chance: 25%, multiplier: 3}, modifiers: [{attribute: Stat, add: -source.Power, capture: `+capture+`}]}}`)
			h.applyFrom(alice, bob, slices.Repeat([]string{"Stab"}, 400)...)
			criticals := 0
			for _, ev := range h.events(gas.EffectApplied, "Stab") {
				want := num(-10)
				if ev.Critical {
					want = num(-30)
					criticals++
				}
				require.Equal(t, want, ev.Value)
			}
			require.InDelta(t, 100, criticals, 35)
		})
	}
}

func TestTeams(t *testing.T) {
	h := play(t, `abilities: {Mend: {target: {kind: entity, team: ally}}, Harm: {target: {kind: entity, team: enemy}}}`)
	friend, stray, other := h.spawn("Hero", "red", 1, 1), h.spawn("Hero", "", 2, 2), h.spawn("Hero", "", 3, 3)
	h.try("Mend", gas.Target{Entity: friend}, gas.OK)
	h.try("Mend", gas.Target{Entity: alice}, gas.BadTarget)
	h.refuse("Mend", gas.BadTarget)
	h.try("Harm", gas.Target{Entity: friend}, gas.BadTarget)
	h.try("Harm", gas.Target{Entity: stray}, gas.OK)
	require.Equal(t, gas.Enemy, h.Entity(stray).RelationTo(other))
	require.Equal(t, gas.Self, h.Entity(stray).RelationTo(stray))
}

func TestDeath(t *testing.T) {
	h := play(t, `
effects:
  Curse: {duration: infinite, keepOnDeath: true}
  Might: {duration: infinite}
abilities:
  Aura: {kind: toggle}
  Haunt: {whileDead: true}
  Might: {kind: passive, effects: [Might]}
  LastWords: {trigger: {event: Event.Death}, whileDead: true, target: entity, effects: [Hit]}`)
	h.ok(h.Grant(alice, "Might", 1))
	h.cast("Aura")
	h.applyFrom(bob, alice, "Wet", "Curse", "Kill")
	require.True(t, h.Entity(alice).Dead())
	require.Equal(t, []string{"EffectRemoved Wet"}, h.story(gas.EffectRemoved))
	h.ended("Aura", 1, gas.Cancelled)
	h.is(bob, "Health", 90)
	h.refuse("Aura", gas.SourceTags)
	h.cast("Haunt")
	require.Equal(t, gas.BadTarget, h.offer(bob, alice, "Hit"))
	h.through(60).happened(gas.Died, "Hero", 1)
	h.happened(gas.Respawned, "")
}

func TestTheLastBlowGetsTheKill(t *testing.T) {
	h := play(t, `
effects: {Bleed: {duration: 9s, period: 1s, modifiers: [{attribute: Health, add: -50}]}}
abilities: {Gloat: {trigger: {event: Event.Kill}, effects: [Count]}}`)
	h.applyFrom(alice, bob, "Bleed")
	h.at(40).applyFrom(bob, bob, "Hit")
	h.through(90).happened(gas.Died, "Hero", 60)
	require.Equal(t, alice, h.events(gas.Died, "")[0].Other)
	h.is(alice, "Stat", 101)
}

func TestABlowThatLeftNoMarkEarnsNoLaterKill(t *testing.T) {
	h := play(t, `
effects:
  Graze: {modifiers: [{attribute: Health, add: -5}, {attribute: Health, add: 5}]}
  Doom: {duration: 1s, modifiers: [{attribute: Health, override: 0}]}`)
	h.applyFrom(alice, bob, "Graze")
	h.applyFrom(bob, bob, "Doom")
	require.Equal(t, bob, h.events(gas.Died, "")[0].Other)
}

const phoenix = `
units: {Phoenix: {respawn: 1s, effects: [Wet], attributes: {Health: 40, HealthMax: 50, Mana: 30, Stat: 0}}}
effects: {Raise: {require: {all: State.Dead}, modifiers: [{attribute: Health, add: 7}]}}
abilities:
  Raise: {target: {kind: entity, require: {all: State.Dead}}, effects: [Raise]}
  Poke: {target: entity}`

func TestRespawn(t *testing.T) {
	h := play(t, phoenix)
	bird := h.spawn("Phoenix", "", 3, 4)
	h.ok(h.Move(bird, vec(9, 9), gas.Vec{}))
	h.set(bird, "Mana", 1)
	h.apply(bird, "Count", "Kill")
	require.Equal(t, h.zero+30, h.Entity(bird).RespawnTick())
	h.through(40).happened(gas.Respawned, "Phoenix", 30)
	h.is(bird, "Health", 40)
	h.is(bird, "Mana", 30)
	h.is(bird, "Stat", 1)
	h.standsAt(bird, 3, 4)
	require.True(t, h.Entity(bird).HasTag("State.Wet"))
	require.False(t, h.Entity(bird).HasTag("State.Dead"))
}

func TestRevival(t *testing.T) {
	h := play(t, phoenix)
	bird := gas.Target{Entity: h.spawn("Phoenix", "", 3, 4)}
	h.try("Raise", bird, gas.TargetTags)
	h.apply(bird.Entity, "Kill")
	h.try("Poke", bird, gas.BadTarget)
	h.try("Raise", bird, gas.OK)
	h.through(60).happened(gas.Respawned, "Phoenix", 3)
	h.is(bird.Entity, "Health", 7)
}

func TestDespawnTakesOnlyTiedEffectsWithIt(t *testing.T) {
	h := play(t, `abilities: {Hold: {kind: channel, target: entity, effects: [{effect: Stun, tied: true}, Wet]}}`)
	h.cast("Hold")
	h.do(h.Despawn(alice))
	require.Equal(t, []string{"AbilityEnded Hold", "EffectRemoved Stun", "EntityRemoved Hero"}, h.story(gas.AbilityEnded, gas.EffectRemoved, gas.EntityRemoved))
	require.False(t, h.Entity(alice).Exists())
	require.Greater(t, h.spawn("Hero", "", 0, 0), bob, "ids are not reused")
}
