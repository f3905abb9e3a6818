package classic_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/classic"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// scene has a player and the starting NPC. Its time 0 is the world's first tick.
type scene struct {
	*gas.World
	t           *testing.T
	player, npc gas.EntityID
}

func newScene(t *testing.T, grants ...string) *scene {
	game, err := ruleset.Load(classic.Files)
	require.NoError(t, err)
	s := &scene{t: t}
	s.World, err = gas.NewWorld(game.Rules, 1, gas.Extensions{})
	require.NoError(t, err)
	s.player, err = s.Spawn(gas.Spawn{Unit: game.Players[0]})
	require.NoError(t, err)
	s.npc, err = s.Spawn(game.NPCs[0])
	require.NoError(t, err)
	for _, ability := range grants {
		require.NoError(t, s.Grant(s.player, ability, 1))
	}
	return s
}

// until runs the ticks before a time.
func (s *scene) until(ms int) *scene {
	for s.Tick() < gas.Tick(ms*30/1000) {
		s.Step()
	}
	return s
}

// through also runs the tick at that time.
func (s *scene) through(ms int) *scene {
	s.until(ms).Step()
	return s
}

func (s *scene) use(ability string, target gas.EntityID) {
	_, err := s.Activate(s.player, ability, gas.Target{Entity: target, Direction: gas.Heading(0)})
	require.NoError(s.t, err)
	s.Step()
}

func (s *scene) is(id gas.EntityID, attribute string, want int64) {
	s.t.Helper()
	require.Equal(s.t, attributes.FromInt(want).String(), s.Entity(id).Current(attribute).String(), attribute)
}

func TestAssetIDs(t *testing.T) {
	game, err := ruleset.Load(classic.Files)
	require.NoError(t, err)
	ids := map[string]uint32{}
	for _, prefab := range game.Prefabs {
		ids[prefab.Name] = prefab.AssetID
	}
	require.Equal(t, map[string]uint32{"Player": 1001, "NPC": 1002}, ids)
}

func TestFireHitsAndThenBurnsForAWhile(t *testing.T) {
	s := newScene(t)
	s.use("Fire", s.npc)
	s.is(s.npc, "Health", 70)
	s.through(10000).is(s.npc, "Health", 60)
	s.through(12000).is(s.npc, "Health", 60)
}

func TestIcePutsOutFire(t *testing.T) {
	s := newScene(t)
	s.use("Fire", s.npc)
	s.until(2500).use("Ice", s.npc)
	require.False(t, s.Entity(s.npc).HasTag("Effects.Debuff.OnFire"))
	s.until(5500).is(s.npc, "MovementSpeed", 3)
	s.through(5500).is(s.npc, "MovementSpeed", 5)
	s.is(s.npc, "Health", 63)
}

func TestAPotionHealsUpToTheMaximumAndIsUsedUp(t *testing.T) {
	s := newScene(t)
	s.use("Potion", s.player)
	s.is(s.player, "Health", 95)
	s.until(1000).use("Potion", s.player)
	s.is(s.player, "Health", 100)
	s.is(s.player, "HealthPotion", 3)
}

func TestAntiPoisonEndsPoison(t *testing.T) {
	s := newScene(t, "Poison", "AntiPoison")
	s.use("Poison", s.npc)
	s.until(1200).use("AntiPoison", s.npc)
	s.through(6000).is(s.npc, "Health", 78)
}

func TestAToggleRaisesMaximumHealthWhileItDrainsMana(t *testing.T) {
	s := newScene(t, "ToggleableAbility")
	s.use("ToggleableAbility", s.player)
	s.until(3500).is(s.player, "HealthMax", 300)
	_, err := s.Stop(s.player, "ToggleableAbility")
	require.NoError(t, err)
	s.through(3500).is(s.player, "HealthMax", 100)
	s.through(6000).is(s.player, "Mana", 17)
}

func TestAPassiveRestoresManaUpToTheMaximum(t *testing.T) {
	s := newScene(t, "PassiveManaRegenAbility")
	s.until(8000).is(s.player, "Mana", 95)
	s.through(8000).is(s.player, "Mana", 100)
	s.through(9000).is(s.player, "Mana", 100)
}

func TestBothProjectilesHit(t *testing.T) {
	s := newScene(t)
	s.use("ProjectileAbility", 0)
	s.use("TargetedProjectileAbility", s.npc)
	s.is(s.npc, "Health", 80)
	s.through(1000).is(s.npc, "Health", 60)
}
