package moba_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// field is a world for checking what the comments in the files promise.
type field struct {
	*gas.World
	t *testing.T
}

func newField(t *testing.T) field {
	world, err := gas.NewWorld(load(t).Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	return field{World: world, t: t}
}

// spawn places a unit on the open lane through the middle of the map.
func (f field) spawn(unit, team string, z int64) gas.AbilitySystemComponent {
	id, err := f.Spawn(gas.Spawn{Unit: unit, Team: team, Position: gas.Vec{Z: attributes.FromInt(z)}})
	require.NoError(f.t, err)
	f.Step()
	return f.Entity(id)
}

// use aims an ability at a target, and then lets ticks pass.
func (f field) use(caster gas.AbilitySystemComponent, ability string, target gas.AbilitySystemComponent, ticks int) {
	aim := gas.Target{Entity: target.ID(), Point: target.Position(), Direction: target.Position().Sub(caster.Position())}
	_, err := f.Activate(caster.ID(), ability, aim)
	require.NoError(f.t, err)
	f.wait(ticks)
}

func (f field) wait(ticks int) {
	for range ticks {
		f.Step()
	}
}

func hurt(c gas.AbilitySystemComponent) bool { return c.Current("Health") < c.Current("HealthMax") }

func TestJavelinGoesThroughThreeEnemies(t *testing.T) {
	f := newField(t)
	warden := f.spawn("Warden", "Blue", 0)
	var row []gas.AbilitySystemComponent
	for z := range int64(4) {
		row = append(row, f.spawn("Dummy", "", 2+2*z))
	}
	f.use(warden, "Javelin", row[0], 30)
	for i, dummy := range row {
		assert.Equal(t, i < 3, hurt(dummy), "dummy %d", i)
	}
}

func TestHookPullsAndStuns(t *testing.T) {
	f := newField(t)
	reaver, victim := f.spawn("Reaver", "Blue", 0), f.spawn("Warden", "Red", 10)
	f.use(reaver, "Hook", victim, 20)
	assert.Equal(t, gas.Vec{Z: attributes.FromInt(3)}, victim.Position())
	assert.True(t, victim.HasTag("Debuff.Stunned"))
}

func TestDoomSuspendsFrenzyUntilABlessing(t *testing.T) {
	f := newField(t)
	reaver, friend, foe := f.spawn("Reaver", "Blue", 0), f.spawn("Oracle", "Blue", -2), f.spawn("Oracle", "Red", 5)
	f.use(reaver, "Frenzy", reaver, 1)
	assert.Equal(t, attributes.FromInt(35), reaver.Current("Power"))
	f.use(foe, "Doom", reaver, 1)
	assert.Equal(t, attributes.FromInt(20), reaver.Current("Power"))
	f.use(friend, "Blessing", reaver, 45)
	assert.Equal(t, attributes.FromInt(35), reaver.Current("Power"))
	assert.False(t, hurt(reaver), "a dispelled Doom does not hurt")
}

func TestATurretShootsOnlyTheNearestEnemyHero(t *testing.T) {
	f := newField(t)
	f.spawn("Turret", "Blue", 0)
	ally, dummy := f.spawn("Warden", "Blue", 2), f.spawn("Dummy", "", 3)
	near, far := f.spawn("Warden", "Red", -5), f.spawn("Warden", "Red", 7)
	f.wait(45)
	assert.Equal(t, []bool{false, false, true, false}, []bool{hurt(ally), hurt(dummy), hurt(near), hurt(far)})
}
