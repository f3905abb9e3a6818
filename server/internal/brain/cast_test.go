package brain_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
)

// caster is an Imp with the ability Spell.
func caster(spell, rules string) string {
	return fmt.Sprintf(`
units: {Imp: {attributes: {Health: 100, Speed: 5}, movement: server, brain: Mind, abilities: [Claw, Spell], assetId: 3}}
projectiles: {Dart: {speed: 30, range: 6, onHit: [Nick]}}
areas: {Puddle: {shape: {sphere: 1}, duration: 1s, period: 500ms, onPulse: [Nick]}}
abilities: {Spell: %s}
brains: {Mind: {notice: 20, rules: %s}}`, spell, rules)
}

func TestItGetsWithinTheReachOfEachKindOfAbilityAndHits(t *testing.T) {
	for name, c := range map[string]struct {
		spell string
		apart float64
	}{
		"entity":     {`{cooldown: 9s, target: {kind: entity, range: 5}, effects: [Nick]}`, 5.5},
		"formula":    {`{cooldown: 9s, target: {kind: entity, range: source.Speed - 2}, effects: [Nick]}`, 3.5},
		"projectile": {`{cooldown: 9s, target: direction, effects: [{projectile: Dart}]}`, 6.5},
		"point":      {`{cooldown: 9s, target: {kind: point, range: 8}, effects: [{area: Puddle}]}`, 8},
		"cone":       {`{cooldown: 9s, effects: [{effect: Nick, shape: {cone: {radius: 3, angle: 20}}}]}`, 3.5},
		"group":      {`{cooldown: 9s, target: direction, effects: [{do: [{projectile: Dart}]}]}`, 6.5},
		"dash":       {`{cooldown: 9s, target: direction, effects: [{dash: {distance: 4}}, {effect: Nick, shape: {sphere: 1}}]}`, 1.5},
	} {
		t.Run(name, func(t *testing.T) {
			r := open(t, caster(c.spell, `[{cast: Spell}]`))
			npc, hero := r.imp(0, 0), r.hero(-12, -5)
			r.run(4)
			require.Equal(t, 1, r.casts("Spell"))
			require.Less(t, r.health(hero), 100.0)
			require.InDelta(t, c.apart-0.5, r.apart(npc, hero), 0.5)
		})
	}
}

func TestATurretTurnsToShootAndCannotApproach(t *testing.T) {
	r := open(t, `
units: {Imp: {attributes: {Health: 100}, brain: Mind, abilities: [Spell], assetId: 3}}
abilities: {Spell: {cooldown: 1s, effects: [{effect: Nick, shape: {cone: {radius: 5, angle: 10}}}]}}
brains: {Mind: {notice: 10, rules: [{cast: Spell}]}}`)
	npc, hero := r.imp(0, 0), r.hero(0, -8)
	r.run(1)
	require.Zero(t, r.casts("Spell"))
	r.put(hero, -3, -3)
	r.run(0.5)
	require.Equal(t, 99.0, r.health(hero))
	r.requireAt(npc, 0, 0)
}

func TestItStandsStillForWhatMovingWouldCancel(t *testing.T) {
	r := open(t, caster(`{kind: cast, castTime: 1s, cancelOnMove: true, cooldown: 2s, target: {kind: entity, range: 30}, effects: [Nick]}`,
		`[{cast: Spell}, {chase: 1}]`))
	_, hero := r.imp(0, 0), r.hero(10, 0)
	r.send(hero, 60, 0)
	r.run(8)
	require.Equal(t, 97.0, r.health(hero))
	for _, ended := range r.heard(gas.AbilityEnded, "Spell") {
		require.Equal(t, gas.OK, ended.Reason)
	}
}

func TestItWalksOnThroughAnAbilityThatAllowsItAndStartsNoOther(t *testing.T) {
	r := open(t, caster(`{kind: channel, duration: 3s, cooldown: 9s}`, `[{cast: Spell}, {cast: Claw}, {chase: 1}]`))
	npc, hero := r.imp(0, 0), r.hero(8, 0)
	r.run(2.8)
	require.Less(t, r.apart(npc, hero), 1.6)
	require.Zero(t, r.casts("Claw"))
	r.run(0.4)
	require.Equal(t, 1, r.casts("Claw"))
}

func TestItStopsAToggleOrAnEndlessChannelThatItsRuleNoLongerWants(t *testing.T) {
	for _, kind := range []string{"toggle", "channel"} {
		r := open(t, caster(`{kind: `+kind+`, ownedTags: [Burning]}`, `[{when: source.Health > 50, rules: [{cast: Spell}]}]`))
		npc, hero := r.imp(0, 0), r.hero(5, 0)
		burning := func() bool { r.run(0.5); return r.World().Entity(npc).HasTag("Burning") }
		require.True(t, burning())
		r.apply("Hurt", 0, npc, 60)
		require.False(t, burning())
		r.apply("Heal", 0, npc, 60)
		require.True(t, burning())
		r.apply("Hurt", 0, hero, 100)
		require.False(t, burning())
		require.Equal(t, 2, r.casts("Spell"))
	}
}

func TestItHoldsAndReleasesWithTheAimAtRelease(t *testing.T) {
	for _, c := range []struct {
		atMax, rule string
		held        float64
	}{{"release", "", 2}, {"wait", "", 2}, {"wait", ", hold: 1s", 1}} {
		spell := `{hold: {max: 2s, atMax: ` + c.atMax + `}, cooldown: 9s, target: direction,
  effects: [{effect: Hurt, values: {Magnitude: held * 10}, shape: {cone: {radius: 15, angle: 5}}}]}`
		r := open(t, caster(spell, `[{cast: Spell`+c.rule+`}]`))
		_, hero := r.imp(0, 0), r.hero(8, 0)
		r.send(hero, 8, 9)
		r.run(3)
		require.Equal(t, 100-10*c.held, r.health(hero), "%+v", c)
	}
}

func TestItCallsAHoldOffWhenItsTargetHides(t *testing.T) {
	r := open(t, caster(`{hold: {max: 2s}, cooldown: 9s, target: {kind: entity, range: 9}, effects: [Nick]}`, `[{cast: Spell}]`))
	_, hero := r.imp(0, 0), r.hero(8, 0)
	r.run(1)
	r.apply("Vanish", hero, hero, 0)
	r.run(2)
	require.Equal(t, 100.0, r.health(hero))
	r.run(3.5)
	require.Equal(t, 99.0, r.health(hero), "it has cost no cooldown")
}

func TestATriggersTagStartsAPhase(t *testing.T) {
	r := open(t, `
units: {Imp: {attributes: {Health: 100, Speed: 5}, movement: server, brain: Mind, abilities: [Claw, Roar, Enrage], assetId: 3}}
effects: {Enraged: {duration: 1m, grants: [Phase.Two]}}
abilities:
  Roar: {cooldown: 1s}
  Enrage: {trigger: {event: Event.Brain.Engaged}, effects: [Enraged]}
brains: {Mind: {rules: [{when: 'source.has("Phase.Two")', rules: [{cast: Roar, on: self}]}, {cast: Claw}]}}`)
	npc, hero := r.imp(0, 0), r.hero(1, 0)
	r.run(1)
	require.Zero(t, r.casts("Roar"))
	r.apply("Hurt", hero, npc, 1)
	r.run(2.5)
	require.Equal(t, 3, r.casts("Roar"))
	require.Equal(t, 5, r.casts("Claw"), "a group that cannot act leaves it to the rules below")
}

func TestASleepingHealerWakesForAHurtAlly(t *testing.T) {
	r := open(t, imp, `brains: {Mind: {rules: [{cast: Mend, on: ally, when: target.Health < 50}]}}`)
	healer, _, hurt := r.imp(0, 0), r.spawn("Hero", "Evil", 1, 0), r.spawn("Hero", "Evil", 8, 0)
	r.run(1)
	require.Equal(t, "asleep", r.doing(healer))
	r.apply("Hurt", 0, hurt, 90)
	r.run(5)
	require.Equal(t, 70.0, r.health(hurt))
	r.requireAt(healer, 0, 0)
	require.Equal(t, "asleep", r.doing(healer))
}

func TestASleeperWakesForItsOwnConditionAndCooldown(t *testing.T) {
	r := open(t, caster(`{cooldown: 2s, effects: [Mended]}`, `[{cast: Spell, on: self, when: source.Health < 80}]`))
	npc := r.imp(0, 0)
	r.run(1)
	r.apply("Hurt", 0, npc, 70)
	r.run(1)
	require.Equal(t, 60.0, r.health(npc))
	require.Equal(t, "asleep", r.doing(npc))
	r.run(1.5)
	require.Equal(t, 90.0, r.health(npc))
}

func TestARuleCanAskTheDistanceAndCountThoseAround(t *testing.T) {
	r := open(t, caster(`{cooldown: 1s, effects: [{effect: Nick, shape: {sphere: 4}}]}`, `[{cast: Spell, when: distance < 3 && enemies(4) >= 2}]`))
	npc, _, other := r.imp(0, 0), r.hero(2, 0), r.hero(-9, 0)
	r.run(1)
	require.Contains(t, runReplay(t, "timeline", r.logOf(2.5), "--at", "50"), "is not met: distance(source, target) = 2, enemies(4) = 1")
	require.Zero(t, r.casts("Spell"))
	r.put(other, -3, 0)
	r.run(0.3)
	require.Equal(t, 99.0, r.health(other))
	r.requireAt(npc, 0, 0)
}

func TestItPicksAmongItsEnemiesAndNamesSeveral(t *testing.T) {
	r := open(t, caster(`{cooldown: 9s, target: {kind: entities, max: 2, range: 15}, effects: [Nick]}`,
		`[{cast: Spell, on: anyEnemy, when: target.Health < 60}]`))
	strong, weak, weaker, weakest := r.hero(2, 0), r.hero(4, 0), r.hero(6, 0), r.hero(8, 0)
	for _, id := range []gas.EntityID{weak, weaker, weakest} {
		r.apply("Hurt", 0, id, 50)
	}
	r.imp(0, 0)
	r.run(1)
	require.Equal(t, []float64{100, 49, 49, 50}, []float64{r.health(strong), r.health(weak), r.health(weaker), r.health(weakest)})
}

func TestItAsksBeforeItCasts(t *testing.T) {
	r := open(t, caster(`{cost: {Health: 40}, target: {kind: entity, range: 2, require: {none: [Unit.Hero]}}}`, `[{cast: Spell}]`))
	npc, _ := r.imp(0, 0), r.hero(8, 0)
	r.run(2)
	r.requireAt(npc, 0, 0) // nor does it walk up to one whom the ability would not take
	r.spawn("Imp", "Good", 1, 0)
	r.run(3)
	require.Equal(t, 4, r.casts("Spell"), "each can pay for two")
}
