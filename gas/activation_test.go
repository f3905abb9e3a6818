package gas_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestOrderOfActivationChecks(t *testing.T) {
	h := play(t, `
cooldownTolerance: 0
walls: [{box: [2, 4, 1], at: [0, 0, 3]}]
effects:
  Rest: {cooldowns: [{tag: Wait, reduceShare: 1}]}
  Recharge: {cooldowns: [{tag: Cooldown.Beam, reduceShare: 1}]}
abilities:
  Guard: {kind: toggle, blocks: Spell}
  Beam:
    kind: channel
    tags: Spell
    serverOnly: true
    require: {none: Effects.Debuff}
    cooldown: {duration: 9s, tag: Wait}
    charges: {max: 1, refill: 9s}
    cost: {Mana: 100}
    target: {kind: entity, team: enemy, range: 6, lineOfSight: true, require: {none: State.Wet}}`)
	h.ok(h.Teleport(bob, vec(0, 1), gas.Vec{}))
	h.cast("Beam")
	h.cast("Guard")
	h.apply(alice, "Stun")
	h.apply(bob, "Wet")
	h.ok(h.Teleport(bob, vec(0, 9), gas.Vec{}))
	nobody := gas.Target{Entity: 99}

	fromClient := h.send(h.request("Beam"))
	h.try("Beam", nobody, gas.AlreadyActive)
	h.expect(gas.NotAllowed, fromClient)
	h.stop("Beam", gas.OK)
	h.try("Beam", nobody, gas.Blocked)
	h.stop("Guard", gas.OK)
	h.try("Beam", nobody, gas.SourceTags)
	h.remove(alice, "Stun")
	h.try("Beam", nobody, gas.Cooldown)
	h.apply(alice, "Rest")
	h.try("Beam", nobody, gas.NoCharges)
	h.apply(alice, "Recharge")
	h.try("Beam", nobody, gas.Cost)
	h.write(alice, "Mana", 100)
	h.try("Beam", nobody, gas.BadTarget)
	h.refuse("Beam", gas.OutOfRange)
	h.ok(h.Teleport(bob, vec(0, 5), gas.Vec{}))
	h.refuse("Beam", gas.NoLineOfSight)
	h.ok(h.Teleport(bob, vec(5, 0), gas.Vec{}))
	h.refuse("Beam", gas.TargetTags)
	h.remove(bob, "Wet")
	h.cast("Beam")
	h.ok(h.Revoke(alice, "Beam"))
	h.refuse("Beam", gas.NotGranted)
}

func TestTheFirstFailingCheckIsTheReason(t *testing.T) {
	h := play(t, `abilities: {Zap: {require: {none: Effects.Debuff.Stun}, cooldown: 9s, cost: {Mana: 100}}}`)
	h.cast("Zap")
	h.apply(alice, "Stun")
	h.refuse("Zap", gas.SourceTags)
	require.Len(t, h.last, 1, "a failure changes nothing")
}

func TestOrderOfASuccess(t *testing.T) {
	h := play(t, `
abilities:
  Rest: {kind: toggle, tags: Calm}
  Zap: {cancels: Calm, ownedTags: Busy, cost: {Mana: 5}, cooldown: {duration: 1s, tag: Wait}, effects: [Hit, Count]}`)
	h.cast("Rest")
	h.cast("Zap")
	require.Equal(t, []string{
		"AbilityEnded Rest", "TagGained Busy", "TagGained Wait", "AttributeChanged Mana",
		"AttributeChanged Health", "AttributeChanged Stat", "AbilityEnded Zap", "TagLost Busy",
	}, h.story(gas.AbilityEnded, gas.TagGained, gas.TagLost, gas.AttributeChanged))
}

func TestACostMayTakeEverything(t *testing.T) {
	h := play(t, `abilities: {Twenty: {cost: {Mana: 20}}, More: {cost: {Mana: 21}, cooldown: 1s}}`)
	h.set(alice, "Mana", 20)
	h.refuse("More", gas.Cost)
	h.happened(gas.TagGained, "")
	h.cast("Twenty")
	h.is(alice, "Mana", 0)
}

func TestCostLinesAreSummed(t *testing.T) {
	h := play(t, `abilities: {Zap: {cost: [{Mana: 15}, {Mana: 15}]}}`)
	h.set(alice, "Mana", 20)
	h.refuse("Zap", gas.Cost)
	h.write(alice, "Mana", 31)
	h.cast("Zap")
	h.is(alice, "Mana", 1)
}

func TestACostNeedsItsAttributeAndTestsBase(t *testing.T) {
	h := play(t, `
attributes: {Rage: }
effects: {Surge: {duration: 9s, modifiers: [{attribute: Mana, add: 50}]}}
abilities: {Roar: {cost: {Rage: 0}}, Zap: {cost: {Mana: 120}}}`)
	h.refuse("Roar", gas.Cost)
	h.apply(alice, "Surge")
	h.refuse("Zap", gas.Cost)
}

func TestBlocksAreCounted(t *testing.T) {
	h := play(t, `
abilities:
  Root: {kind: toggle, blocks: Ability.Movement}
  Aim: {kind: toggle, blocks: Ability.Movement}
  Run: {kind: toggle, tags: Ability.Movement.Run}
  Dash: {tags: Ability.Movement.Dash}`)
	h.cast("Run")
	h.cast("Root")
	h.cast("Aim")
	h.stop("Root", gas.OK)
	h.refuse("Dash", gas.Blocked)
	h.stop("Aim", gas.OK)
	h.cast("Dash")
	h.happened(gas.AbilityEnded, "Run")
}

func TestCancellingTakesBackWhatIsTiedAndRefundsNothing(t *testing.T) {
	h := play(t, `
abilities:
  Hold:
    kind: channel
    tags: Spell.Hold
    cancels: Spell
    blocks: Step
    ownedTags: Busy
    target: entity
    cost: {Mana: 10}
    effects: [{effect: Stun, tied: true}, Wet]
  ByOwnedTag: {cancels: Busy}
  Break: {cancels: Spell}
  Step: {tags: Step}`)
	h.cast("Hold")
	h.cast("ByOwnedTag")
	h.cast("Break")
	h.ended("Hold", 2, gas.Cancelled)
	h.happened(gas.TagLost, "Busy", 2)
	h.happened(gas.EffectRemoved, "Stun", 2)
	h.happened(gas.EffectRemoved, "Wet")
	h.is(alice, "Mana", 90)
	h.cast("Step")
}

func TestGrantAndRevoke(t *testing.T) {
	h := play(t, `abilities: {Aura: {kind: toggle, effects: [Wet]}}`)
	h.do(h.Grant(bob, "Aura", 1))
	h.do(h.Grant(bob, "Aura", 3))
	h.activate(bob, "Aura", gas.Target{})
	h.step()
	require.Equal(t, []gas.Ability{{Name: "Aura", Level: 3, Running: true}}, slices.Collect(h.Entity(bob).Abilities()))
	h.do(h.Revoke(bob, "Aura"))
	h.do(h.Revoke(bob, "Aura"))
	h.happened(gas.AbilityGranted, "Aura", 0)
	h.happened(gas.AbilityRevoked, "Aura", 3)
	h.ended("Aura", 3, gas.NotGranted)
	require.False(t, h.Entity(bob).HasTag("State.Wet"))
}

func TestAnEffectLendsAbilitiesWhileItIsActive(t *testing.T) {
	h := play(t, `
abilities: {Zap: {effects: [Count]}, Aura: {kind: passive, effects: [Wet]}}
effects: {Wand: {duration: 1s, ongoing: {none: Effects.Debuff}, abilities: [{ability: Zap, level: 4}, Aura]}}`)
	h.ok(h.Revoke(alice, "Zap"))
	h.apply(alice, "Wand")
	zap, _ := h.Entity(alice).Ability("Zap")
	require.Equal(t, 4, zap.Level)
	h.cast("Zap")
	h.apply(alice, "Stun")
	h.refuse("Zap", gas.NotGranted)
	h.remove(alice, "Stun")
	h.at(30).refuse("Zap", gas.NotGranted)
	h.happened(gas.TagGained, "State.Wet", 0, 4)
	h.happened(gas.TagLost, "State.Wet", 2, 30)
}
