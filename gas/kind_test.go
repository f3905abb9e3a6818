package gas_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const slowCast = `
abilities:
  Bolt:
    castTime: 1s
    ownedTags: Casting
    require: {none: [Casting, State.Wet]}
    interruptedBy: Effects.Debuff
    cost: {Mana: 10}
    cooldown: 2s
    target: {kind: entity, range: 10}
    effects: [Hit]`

func TestACastCommitsAtItsEnd(t *testing.T) {
	h := play(t, slowCast)
	h.cast("Bolt")
	h.through(29).is(alice, "Mana", 100)
	require.Equal(t, bob, slices.Collect(h.Entity(alice).Running())[0].Target)
	h.through(90).ended("Bolt", 30, gas.OK)
	h.is(alice, "Mana", 90)
	h.is(bob, "Health", 90)
	h.happened(gas.TagLost, "Cooldown.Bolt", 90)
}

func TestACastThatDoesNotFinishIsFree(t *testing.T) {
	for name, c := range map[string]struct {
		spoil  func(*harness)
		tick   int
		reason gas.Reason
	}{
		"stopped":       {func(h *harness) { h.stop("Bolt", gas.OK) }, 15, gas.Cancelled},
		"interrupted":   {func(h *harness) { h.apply(alice, "Stun") }, 15, gas.Cancelled},
		"caster dies":   {func(h *harness) { h.apply(alice, "Kill") }, 15, gas.Cancelled},
		"caster's tags": {func(h *harness) { h.apply(alice, "Wet") }, 30, gas.SourceTags},
		"drained":       {func(h *harness) { h.write(alice, "Mana", 9) }, 30, gas.Cost},
		"target leaves": {func(h *harness) { h.do(h.Despawn(bob)) }, 15, gas.BadTarget},
		"target dies":   {func(h *harness) { h.apply(bob, "Kill") }, 15, gas.BadTarget},
		"target flees":  {func(h *harness) { h.do(h.Move(bob, vec(0, 20), gas.Vec{})) }, 30, gas.OutOfRange},
	} {
		t.Run(name, func(t *testing.T) {
			h := play(t, slowCast)
			h.cast("Bolt")
			c.spoil(h.at(15))
			mana := h.Entity(alice).Current("Mana")
			h.through(40).ended("Bolt", c.tick, c.reason)
			require.Contains(t, []attributes.Value{num(100), num(9)}, mana)
			require.Equal(t, mana, h.Entity(alice).Current("Mana"))
			h.happened(gas.TagGained, "Cooldown.Bolt")
			h.happened(gas.EffectApplied, "Hit")
		})
	}
}

func TestAChannelStopsAtThePulseThatItCannotPay(t *testing.T) {
	h := play(t, `abilities: {Drain: {kind: channel, cooldown: 9s, pulse: {period: 1s, cost: {Mana: 10}, effects: [Count]}}}`)
	h.set(alice, "Mana", 25)
	h.cast("Drain")
	h.through(130).happened(gas.EffectApplied, "Count", 30, 60)
	h.ended("Drain", 90, gas.Cost)
	h.is(alice, "Mana", 5)
	h.happened(gas.TagGained, "Cooldown.Drain", 0)
}

func TestAChannelPulsesOnItsLastTickAndFinishes(t *testing.T) {
	h := play(t, `abilities: {Beam: {kind: channel, duration: 2s, pulse: {period: 1s, onStart: true, effects: [Count]}, onFinish: [Hit]}}`)
	h.cast("Beam")
	h.through(70).ended("Beam", 60, gas.OK)
	h.happened(gas.EffectApplied, "Count", 0, 30, 60)
	h.cast("Beam")
	h.stop("Beam", gas.OK)
	h.through(140).happened(gas.EffectApplied, "Hit", 60)
}

func TestAToggleIsToldOnOrOff(t *testing.T) {
	h := play(t, `abilities: {Aura: {kind: toggle, cost: {Mana: 60}, cooldown: 9s, effects: [Wet]}}`)
	h.cast("Aura")
	h.refuse("Aura", gas.AlreadyActive)
	h.stop("Aura", gas.OK)
	h.stop("Aura", gas.NotActive)
	h.is(alice, "Mana", 40)
	h.ended("Aura", 2, gas.OK)
	h.happened(gas.EffectRemoved, "Wet", 2)
}

func TestAPassiveRunsFromGrantToRevoke(t *testing.T) {
	h := play(t, `
abilities: {Might: {kind: passive, tags: Buff, effects: [Might]}, Purge: {cancels: Buff}}
effects: {Might: {duration: infinite, modifiers: [{attribute: Stat, add: level}]}}`)
	h.do(h.Grant(alice, "Might", 1))
	off := h.request("Might")
	off.Stop = true
	guid := h.send(off)
	h.cast("Purge")
	h.expect(gas.NotAllowed, guid)
	h.is(alice, "Stat", 101)
	h.do(h.Grant(alice, "Might", 5))
	h.is(alice, "Stat", 105)
	h.do(h.Revoke(alice, "Might"))
	h.is(alice, "Stat", 100)
}

func TestATriggerRunsAfterItsCauseWithTheUsualChecks(t *testing.T) {
	h := play(t, `
abilities:
  Splash: {effects: [Wet, Hit]}
  Shiver: {trigger: {tagGained: State.Wet}, cooldown: 9s, effects: [Count]}
  Relax: {trigger: {tagLost: State}}`)
	h.cast("Splash")
	require.Equal(t, []string{"EffectApplied Wet", "EffectApplied Hit", "AbilityEnded Splash", "EffectApplied Count", "AbilityEnded Shiver"},
		h.story(gas.EffectApplied, gas.AbilityEnded))
	h.remove(alice, "Wet")
	h.happened(gas.Accepted, "Relax", 1)
	h.apply(alice, "Wet")
	require.Equal(t, gas.Cooldown, h.events(gas.Refused, "Shiver")[0].Reason)
	guid := h.send(h.request("Relax"))
	h.step()
	h.expect(gas.NotAllowed, guid)
}

func TestAnEventCarriesItsMagnitudeAndItsOtherParty(t *testing.T) {
	h := play(t, `
abilities:
  Thorns: {trigger: {event: Hurt}, target: entity, effects: [{effect: Prick, magnitude: event.magnitude / 2}]}
  Shout: {effects: [{event: Hurt.Pride, magnitude: 4}]}
effects:
  Prick: {modifiers: [{attribute: Stat, add: -caller.Magnitude}]}
  Slash: {events: [Hurt.Cut, {event: Dealt, to: source}], modifiers: [{attribute: Health, add: -30}]}`)
	h.applyFrom(bob, alice, "Slash")
	h.is(bob, "Stat", 85)
	require.Equal(t, []gas.EntityID{bob}, h.whom(gas.Signal, "Dealt"))
	h.do(h.Signal(alice, "Hurt", bob, num(10)))
	h.is(bob, "Stat", 80)
	h.cast("Shout")
	h.is(alice, "Stat", 98)
}

func TestAChainOfTriggersStopsAtDepth16(t *testing.T) {
	h := play(t, `abilities: {Echo: {trigger: {event: Ping}, effects: [Count, {event: Ping}]}}`)
	h.do(h.Signal(alice, "Ping", 0, 0))
	h.through(5).is(alice, "Stat", 116)
	h.happened(gas.Overrun, "", 0)
}

func TestABranchingChainOfTriggersIsBounded(t *testing.T) {
	h := play(t, `abilities: {Echo: {trigger: {event: Ping}, effects: [{event: Ping}, {event: Ping}, {event: Ping}]}}`)
	h.do(h.Signal(alice, "Ping", 0, 0))
	require.Len(t, h.events(gas.Accepted, "Echo"), core.MaxDeferred)
	h.happened(gas.Overrun, "", 0)
}

func TestAChainOfActionsStopsAtDepth16(t *testing.T) {
	yaml := "effects:\n  Link20: {duration: 1s}\n"
	for i := range 20 {
		yaml += fmt.Sprintf("  Link%d: {onApply: [Link%d]}\n", i, i+1)
	}
	h := play(t, yaml)
	h.apply(bob, "Link0")
	require.Len(t, h.events(gas.EffectApplied, ""), 16)
	h.happened(gas.Overrun, "", 0)
}
