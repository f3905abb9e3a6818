package server_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// cast returns the target's Health as the caster predicts it.
func (m *moor) cast(w *walker, ability string, target gas.EntityID) (predicted int64) {
	m.t.Helper()
	_, err := w.Activate(ability, gas.Target{Entity: target})
	m.must(err)
	predicted = w.health(target)
	m.run(moorScan)
	return predicted
}

func TestAnAttributeForOthersSkipsTheOwner(t *testing.T) {
	m := newMoor(t)
	owner, other := m.join("Red"), m.join("Blue")
	hero, ghost := owner.Self().ID(), m.add(gas.Spawn{Unit: "Ghost"}, ruleset.Replication{}).ID()
	assert.EqualValues(t, 10, other.View().Entity(hero).Current("Threat").Int())

	m.cast(owner, "Taunt", hero)
	for _, w := range []*walker{other, m.join("Blue")} {
		assert.EqualValues(t, 15, w.View().Entity(hero).Current("Threat").Int())
	}
	assert.False(t, owner.Self().HasAttribute("Threat"))
	assert.Zero(t, owner.Self().Current("Threat"))
	assert.Empty(t, owner.heard(gas.AttributeChanged, hero))
	require.Len(t, owner.heard(gas.EffectApplied, hero), 1)
	assert.Zero(t, owner.heard(gas.EffectApplied, hero)[0].Value)
	assert.EqualValues(t, 5, other.heard(gas.EffectApplied, hero)[0].Value.Int())

	assert.EqualValues(t, 1000, m.cast(owner, "Boast", ghost), "what reads it is left to the server")
	assert.EqualValues(t, 985, owner.health(ghost))
	assert.Zero(t, owner.Tally.Corrections)
}

func TestAnInitialAttributeComesOnlyWithASnapshot(t *testing.T) {
	m := newMoor(t)
	m.NoAudits = false
	owner, early := m.join("Red"), m.join("Blue")
	hero, ghost := owner.Self().ID(), m.add(gas.Spawn{Unit: "Ghost"}, ruleset.Replication{}).ID()
	rank := func(w *walker) int64 { return w.View().Entity(hero).Current("Rank").Int() }
	m.apply("Merit", hero)
	late := m.join("Blue")
	m.apply("Merit", hero)
	m.run(moorScan)
	assert.Equal(t, []int64{3, 3, 5}, []int64{rank(owner), rank(early), rank(late)})
	assert.True(t, owner.Self().HasAttribute("Rank"))
	assert.Zero(t, late.heard(gas.EffectApplied, hero)[0].Value)

	assert.EqualValues(t, 1000, m.cast(owner, "Pull", ghost), "the stale value is not predicted from")
	assert.EqualValues(t, 993, owner.health(ghost))
	m.cast(owner, "Promote", hero) // the stale value could not pay for it
	assert.Equal(t, 2, owner.Tally.Accepted)
	assert.Zero(t, owner.Tally.Corrections)

	m.apply("Merit", hero)
	for _, settings := range []ruleset.Replication{unseen, {}} {
		m.must(owner.player.Object().SetReplication(settings))
		m.run(moorScan)
	}
	assert.Equal(t, []int64{3, 5, 5}, []int64{rank(owner), rank(early), rank(late)}, "what returns to view has it afresh")
}
