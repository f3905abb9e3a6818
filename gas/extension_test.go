package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func extended(t *testing.T, yaml string, x gas.Extensions) *harness {
	t.Helper()
	return playWith(t, parse(t, common+yaml), 1, x)
}

func calculations(name string, f func(*gas.Context) attributes.Value) gas.Extensions {
	return gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{name: f}}
}

func custom(name string, a gas.CustomAbility) gas.Extensions {
	return gas.Extensions{Abilities: map[string]gas.CustomAbility{name: a}}
}

func TestACalculationReadsItsContext(t *testing.T) {
	h := extended(t, `
abilities: {Zap: {target: entity, effects: [{effect: Zap, level: 3, magnitude: 2}]}}
effects: {Zap: {modifiers: [{attribute: Stat, override: {calculation: Sum}}]}}`,
		calculations("Sum", func(c *gas.Context) attributes.Value {
			magnitude, _ := c.Value("Magnitude")
			_, known := c.Value("Nothing")
			require.False(t, known)
			return c.Source().Current("Power") + c.Target().Position().Z + num(float64(c.Level())) + magnitude
		}))
	h.cast("Zap")
	h.is(bob, "Stat", 20)
}

func TestEachUseOfACalculationRollsOnItsOwn(t *testing.T) {
	h := extended(t, `
effects:
  Twice: {modifiers: [{attribute: Stat, override: {calculation: Roll}}, {attribute: Power, override: {calculation: Roll}}]}
  Often: {duration: 2 ticks, period: 1 tick, modifiers: [{attribute: Mana, add: {calculation: Roll}, capture: live}]}`,
		calculations("Roll", func(c *gas.Context) attributes.Value { return c.Random(num(1), num(1e6)) }))
	h.apply(bob, "Twice", "Often")
	require.NotEqual(t, h.Entity(bob).Current("Stat"), h.Entity(bob).Current("Power"))
	executions := h.through(2).events(gas.EffectExecuted, "Often")
	require.NotEqual(t, executions[0].Value, executions[1].Value)
}

func TestACustomAbilitysHooks(t *testing.T) {
	// Each hook appends a digit to a remembered number.
	note := func(a *gas.Activation, digit float64) {
		caster := a.Context().Source()
		require.NoError(t, a.Remember(caster.ID(), "calls", caster.Recall("calls")*10+num(digit)))
	}
	h := extended(t, `abilities: {Rite: {kind: channel, duration: 2s, pulse: {period: 1s}, cost: {Mana: 5}, custom: Rite}}`,
		custom("Rite", gas.CustomAbility{
			Check:  func(c *gas.Context) bool { return c.Source().Recall("calls") == 0 },
			Commit: func(a *gas.Activation) { note(a, 1) },
			Pulse:  func(a *gas.Activation) { note(a, 2) },
			End:    func(a *gas.Activation, reason gas.Reason) { note(a, 3+float64(reason)) },
		}))
	h.cast("Rite")
	h.at(70).refuse("Rite", gas.Declined)
	require.Equal(t, num(1223), h.Entity(alice).Recall("calls"))
	h.is(alice, "Mana", 95)
}

func TestACustomAbilityActsAtOnce(t *testing.T) {
	h := extended(t, `
tags: [Ping]
abilities: {Swap: {target: entity, custom: Swap}}
effects: {Shock: {require: {all: State.Wet}}}`,
		custom("Swap", gas.CustomAbility{Commit: func(a *gas.Activation) {
			c := a.Context()
			require.Equal(t, []gas.EntityID{bob}, c.Targets())
			require.NoError(t, a.Apply(gas.Application{Effect: "Hit", Target: bob}))
			require.Equal(t, num(90), c.Target().Current("Health"))
			require.NoError(t, a.RemoveEffect(bob, "Wet"))
			require.ErrorIs(t, a.Apply(gas.Application{Effect: "Shock", Target: bob}), gas.TargetTags)
			require.NoError(t, a.Signal(bob, "Ping", num(3)))
			require.NoError(t, a.Teleport(alice, c.Aim()))

			require.ErrorContains(t, a.Apply(gas.Application{Effect: "Nope", Target: bob}), "Nope")
			require.ErrorContains(t, a.Apply(gas.Application{Effect: "Hit", Target: 99}), "99")
			require.ErrorContains(t, a.RemoveEffect(bob, "Nope"), "Nope")
			require.ErrorContains(t, a.Signal(99, "Ping", 0), "99")
			require.ErrorContains(t, a.Teleport(bob, vec(1e6, 0)), "from the origin")
			require.ErrorContains(t, a.Remember(99, "x", 1), "99")
			require.ErrorContains(t, a.Remember(bob, "\xff", 1), "UTF-8")
		}}))
	h.apply(bob, "Wet")
	guid := h.try("Swap", atBob, gas.OK)
	h.standsAt(alice, 0, 5)
	require.Equal(t, guid, h.events(gas.Signal, "Ping")[0].GUID)
}

func TestMissingExtensionsAreNamed(t *testing.T) {
	r := parse(t, common+`
abilities: {Rite: {custom: GoRite}}
effects: {Zap: {modifiers: [{attribute: Stat, add: {calculation: GoSum}}]}}`)
	_, err := gas.NewWorld(r, 1, gas.Extensions{})
	require.ErrorContains(t, err, `ability "GoRite"`)
	require.ErrorContains(t, err, `calculation "GoSum"`)
}

func TestACustomAbilityKnowsItsDirection(t *testing.T) {
	h := extended(t, `abilities: {Hop: {target: direction, custom: Hop}}`,
		custom("Hop", gas.CustomAbility{Commit: func(a *gas.Activation) {
			require.NoError(t, a.Teleport(alice, a.Context().Aim().Add(a.Context().Direction())))
		}}))
	h.try("Hop", gas.Target{Direction: vec(-3, 4)}, gas.OK)
	h.standsAt(alice, -0.6, 0.8)
}
