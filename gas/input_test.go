package gas_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

func second[T any](_ T, err error) error { return err }

func TestBadInputIsRefusedAndQueuesNothing(t *testing.T) {
	h := play(t, `abilities: {Zap: {target: entities}, Aim: {target: point}}`)
	before := checksum(t, h.World)
	const nobody, farAway = "there is no entity 99", "from the origin"
	far, unknown := vec(50001, 0), map[string]attributes.Value{"Nope": 1}
	for i, c := range []struct {
		err  error
		want string
	}{
		{second(h.Spawn(gas.Spawn{Unit: "Nope"})), `no unit "Nope"`},
		{second(h.Spawn(gas.Spawn{Unit: "Hero", Team: "Nope"})), `no team "Nope"`},
		{second(h.Spawn(gas.Spawn{Unit: "Hero", Position: far})), farAway},
		{second(h.Spawn(gas.Spawn{Unit: "Hero", Facing: gas.Vec{Y: math.MinInt64}})), farAway},
		{h.Despawn(99), nobody},
		{h.Despawn(0), "no entity 0"},
		{h.Grant(99, "Zap", 1), nobody},
		{h.Grant(bob, "Nope", 1), `no ability "Nope"`},
		{h.Grant(bob, "Zap", 0), "level 0"},
		{h.Grant(bob, "Zap", 65536), "level 65536"},
		{h.Revoke(99, "Zap"), nobody},
		{h.Revoke(bob, "Nope"), `no ability "Nope"`},
		{second(h.Activate(99, "Zap", atBob)), nobody},
		{second(h.Activate(alice, "Nope", atBob)), `no ability "Nope"`},
		{second(h.Activate(alice, "Zap", gas.Target{Entity: bob, Entities: make([]gas.EntityID, 8)})), "at most 8"},
		{second(h.Activate(alice, "Zap", gas.Target{Inputs: unknown})), `caller value "Nope"`},
		{second(h.Activate(alice, "Aim", gas.Target{Point: far})), farAway},
		{second(h.Stop(99, "Zap")), nobody},
		{second(h.Stop(alice, "Nope")), `no ability "Nope"`},
		{h.Apply(gas.Application{Effect: "Nope", Target: bob}), `no effect "Nope"`},
		{h.Apply(gas.Application{Effect: "Hit", Target: 99}), nobody},
		{h.Apply(gas.Application{Effect: "Hit", Target: bob, Source: 99}), nobody},
		{h.Apply(gas.Application{Effect: "Hit", Target: bob, Level: -1}), "level -1"},
		{h.Apply(gas.Application{Effect: "Hit", Target: bob, Values: unknown}), `caller value "Nope"`},
		{h.RemoveEffect(99, "Wet"), nobody},
		{h.RemoveEffect(bob, "Nope"), `no effect "Nope"`},
		{h.Signal(99, "State", 0, 0), nobody},
		{h.Signal(bob, "State", 99, 0), nobody},
		{h.Signal(bob, "Nope", 0, 0), `no tag "Nope"`},
		{h.Move(99, gas.Vec{}, gas.Vec{}), nobody},
		{h.Move(bob, far, gas.Vec{}), farAway},
		{h.Teleport(99, gas.Vec{}, gas.Vec{}), nobody},
		{h.Teleport(bob, gas.Vec{}, far), farAway},
		{h.Restore(nil), "cannot restore"},
		{h.Restore([]byte("not a world at all, and long enough")), "not a saved world"},
		{second(gas.NewWorld(nil, 1, gas.Extensions{})), "needs rules"},
	} {
		require.ErrorContains(t, c.err, c.want, "case %d", i)
	}
	require.Equal(t, before, checksum(t, h.World))
}

func TestActivateFailsOnceADespawnIsQueued(t *testing.T) {
	h := play(t, counter)
	guid := h.activate(alice, "Count", gas.Target{})
	h.ok(h.Despawn(alice))
	require.ErrorContains(t, second(h.Activate(alice, "Count", gas.Target{})), "no entity 1")
	h.step()
	h.expect(gas.OK, guid)
}

func TestRestoreRefusesOtherRulesAndCutData(t *testing.T) {
	h := play(t, counter)
	h.cast("Slow")
	saved, err := h.Save()
	h.ok(err)
	require.ErrorContains(t, play(t, "name: Other").Restore(saved), "other rules")
	h.step()
	before := checksum(t, h.World)
	for n := range saved {
		require.Error(t, h.Restore(saved[:n]))
	}
	require.Equal(t, before, checksum(t, h.World))
}

func TestAMissingEntityOrNameReadsAsZero(t *testing.T) {
	h := play(t, counter)
	for _, c := range []gas.AbilitySystemComponent{h.Entity(99), {}} {
		require.False(t, c.Exists())
		require.Zero(t, c.Unit())
		require.Zero(t, c.Current("Health"))
		require.Zero(t, c.TagCount("State"))
		require.Empty(t, slices.Collect(c.Effects()))
		require.Empty(t, slices.Collect(c.Abilities()))
		require.Empty(t, slices.Collect(c.Running()))
	}
	require.False(t, h.Entity(alice).HasAttribute("Nope"))
	require.False(t, h.Entity(alice).HasTag("Nope"))
}
