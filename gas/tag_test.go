package gas_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

func TestATagMatchesItsAncestors(t *testing.T) {
	h := play(t, `tags: [Effects.Deb]`)
	h.apply(bob, "Stun")
	require.True(t, h.Entity(bob).HasTag("Effects.Debuff"))
	require.True(t, h.Entity(bob).HasTag("Effects"))
	require.False(t, h.Entity(bob).HasTag("Effects.Deb"))
}

func TestATagDoesNotMatchItsDescendants(t *testing.T) {
	h := play(t, `effects: {Vague: {duration: 1s, grants: Effects.Debuff}}`)
	h.apply(bob, "Vague")
	require.True(t, h.Entity(bob).HasTag("Effects.Debuff"))
	require.False(t, h.Entity(bob).HasTag("Effects.Debuff.Stun"))
}

func TestTagsAreCounted(t *testing.T) {
	h := play(t, `effects: {Bash: {duration: 1s, grants: Effects.Debuff.Stun}, Frozen: {duration: 9s, grants: Effects.Debuff.Frozen}}`)
	h.apply(bob, "Stun", "Bash", "Frozen")
	require.Equal(t, 2, h.Entity(bob).TagCount("Effects.Debuff.Stun"))
	require.Equal(t, 3, h.Entity(bob).TagCount("Effects.Debuff"))
	h.through(30)
	require.Equal(t, 1, h.Entity(bob).TagCount("Effects.Debuff.Stun"))
	h.happened(gas.TagGained, "Effects.Debuff.Stun", 0)
	h.happened(gas.TagLost, "")
}

func TestAStackGrantsItsTagOnce(t *testing.T) {
	h := play(t, `effects: {Mark: {duration: 1s, grants: Marked, stacking: {by: target}}}`)
	h.apply(bob, "Mark", "Mark", "Mark")
	require.Equal(t, 1, h.Entity(bob).TagCount("Marked"))
}

func TestAnInstantEffectAnnouncesItsTagsOnce(t *testing.T) {
	h := play(t, `effects: {Jump: {grants: Move.Jump}}`)
	h.apply(bob, "Jump")
	require.Equal(t, []string{"Signal Move.Jump"}, h.story(gas.Signal, gas.TagGained, gas.TagLost))
	require.False(t, h.Entity(bob).HasTag("Move"))
}

func TestARequirementNeedsAllAndNone(t *testing.T) {
	h := play(t, `
effects:
  Cold: {duration: 9s, grants: Cold}
  Freeze: {require: {all: [State.Wet, Cold], none: Effects.Debuff}}`)
	require.Equal(t, gas.TargetTags, h.offer(0, bob, "Wet", "Freeze"))
	require.Equal(t, gas.OK, h.offer(0, bob, "Cold", "Freeze"))
	require.Equal(t, gas.TargetTags, h.offer(0, bob, "Stun", "Freeze"))
}

func TestTagChangesCascade(t *testing.T) {
	h := play(t, `
effects:
  Last: {duration: 9s, ongoing: {all: Second}, modifiers: [{attribute: Stat, add: 1}]}
  Middle: {duration: 9s, ongoing: {all: State.Wet}, grants: Second}`)
	h.apply(bob, "Last", "Middle")
	h.is(bob, "Stat", 100)
	h.apply(bob, "Wet")
	h.is(bob, "Stat", 101)
	h.happened(gas.Overrun, "")
}

func TestTagsThatNeverSettleOverrun(t *testing.T) {
	h := play(t, `
effects:
  Hen: {duration: 1s, grants: Hen, ongoing: {none: Egg}}
  Egg: {duration: 1s, grants: Egg, ongoing: {all: Hen}}`)
	h.apply(bob, "Hen", "Egg")
	h.through(40).happened(gas.Overrun, "", 0)
	require.Zero(t, h.Entity(bob).TagCount("Hen"))
	require.Zero(t, h.Entity(bob).TagCount("Egg"))
}
