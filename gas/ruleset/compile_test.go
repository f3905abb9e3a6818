package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// tables looks things up by name.
type tables struct {
	*rules.Rules
	t *testing.T
}

func compiled(t *testing.T, text string) tables {
	t.Helper()
	return tables{Rules: sealed(mustParse(t, text)).Full(), t: t}
}

func (r tables) tags(names ...string) []rules.TagID {
	var ids []rules.TagID
	for _, name := range names {
		require.Contains(r.t, r.TagByName, name)
		ids = append(ids, r.TagByName[name])
	}
	return ids
}

func (r tables) tag(name string) rules.TagID { return r.tags(name)[0] }

func (r tables) effect(name string) rules.Effect {
	require.Contains(r.t, r.EffectByName, name)
	return r.Effects[r.EffectByName[name]]
}

func (r tables) ability(name string) rules.Ability {
	require.Contains(r.t, r.AbilityByName, name)
	return r.Abilities[r.AbilityByName[name]]
}

func (r tables) cues(ids ...rules.CueID) []string {
	var names []string
	for _, id := range ids {
		names = append(names, r.Cues[id])
	}
	return names
}

// The attributes of testdata/everything.yaml.
const (
	health rules.AttrID = iota
	healthMax
	mana
	speed
)

var anyone = rules.Filter{Relations: rules.Anyone}

func TestRoom(t *testing.T) {
	game := mustParse(t, everything(t))
	assert.Equal(t, &Game{
		Name: "Café Arena", Rules: game.Rules, Warnings: game.Warnings, Seats: 4,
		Players: []string{"Mage", "Dummy"},
		Teams:   []string{"Red", "Blue", "Green"}, PlayerTeams: []string{"Red"},
		FirstScene: Scene{
			Path: game.OnlineScene, SceneObjects: game.SceneObjects,
			Starts: []Start{{Team: "Red", Position: gas.Vec{X: num("1"), Z: num("-2.5")}, Facing: gas.Vec{X: num("1")}}},
			NPCs:   []gas.Spawn{{Unit: "Dummy", Team: "Blue", Position: gas.Vec{Z: num("5")}, Facing: gas.Vec{Z: num("-1")}}},
		},
		Content: 0xc0ffee00c0ffee, SendRate: 60, OnlineScene: "Assets/Scenes/Main Hall.unity", Bandwidth: 8000,
		UnitPrefabs: map[string]string{"Mage": "Mage", "Dummy": "Puppet"},
		MatchPrefab: "Match", PlayerStatePrefab: "Seat",
		Prefabs: game.Prefabs, Replication: game.Replication,
	}, game)

	r := sealed(game).Full()
	assert.Equal(t, []string{"", "Red", "Blue", "Green"}, r.Teams)
	assert.Equal(t, 20, r.TickRate)
	assert.Equal(t, []rules.Tick{3, 20}, []rules.Tick{r.InputBuffer, r.MaxRewind})
	assert.Equal(t, []rules.AttrID{speed, health}, []rules.AttrID{r.Speed, r.Life})
	assert.Equal(t, []rules.AttrID{health, mana}, r.Restore)
	assert.Equal(t, []space.Wall{
		{
			Kind: space.BoxWall, Size: space.Vec{X: num("2"), Y: num("3"), Z: num("4")},
			Center: space.Vec{X: num("5"), Y: num("1.5")}, Rotation: space.Vec{Y: num("45")},
		},
		{Kind: space.SphereWall, Radius: num("2")},
		{Kind: space.CapsuleWall, Radius: num("1"), Height: num("3")},
	}, r.Scenes[0].Walls)
}

func TestAttributesAndUnits(t *testing.T) {
	r := compiled(t, everything(t))
	assert.Equal(t, rules.Attribute{
		Name: "Health", Bounds: attributes.Bounds{Max: num("1000")}, MaxOf: []rules.AttrID{healthMax},
	}, r.Attributes[health])
	assert.Equal(t, attributes.Bounds{Min: attributes.MinValue, Max: attributes.MaxValue}, r.Attributes[speed].Bounds)
	assert.Equal(t, rules.OwnerOnly, r.Attributes[mana].Visibility)

	mage := r.Units[r.UnitByName["Mage"]]
	assert.Equal(t, rules.Start{Attr: speed, Value: num("5.5")}, mage.Attributes[3])
	assert.Equal(t, r.tags("Class.Mage"), mage.Tags)
	assert.Equal(t, []rules.Grant{
		{Ability: r.AbilityByName["Fireball"], Level: 1}, {Ability: r.AbilityByName["Beam"], Level: 2},
	}, mage.Abilities)
	assert.Equal(t, []rules.EffectID{r.EffectByName["Ward"]}, mage.Effects)
	assert.Equal(t, num("0.4"), mage.Radius)
	assert.EqualValues(t, 100, mage.Respawn)
	assert.Equal(t, r.tag("Class"), r.Tags[r.tag("Class.Mage")].Parent)
}

func TestEffects(t *testing.T) {
	r := compiled(t, everything(t))
	hit := r.effect("Hit")
	assert.Equal(t, rules.Instant, hit.Lifetime)
	assert.Equal(t, constant("0.3333"), hit.Chance)
	assert.Equal(t, r.tags("Damage.Fire"), hit.Tags)
	assert.Equal(t, rules.Critical{Chance: constant("0.25"), Multiplier: constant("1.5"), Cue: 1}, hit.Critical)
	assert.Equal(t, rules.Lifesteal{Share: constant("0.2"), Attr: mana}, hit.Lifesteal)
	assert.Equal(t, []rules.CooldownChange{{Tag: r.tag("Cooldown.Fireball"), Ticks: constant("20"), Share: constant("0.5")}}, hit.Cooldowns)
	assert.Equal(t, []rules.Signal{{Tag: r.tag("Event.Burned")}, {Tag: r.tag("Event.Hit"), ToSource: true}}, hit.Signals)

	burn := r.effect("Burn")
	assert.Equal(t, rules.Timed, burn.Lifetime)
	assert.Equal(t, "table[60 80]", show(r.Rules, burn.Duration))
	assert.Equal(t, rules.Every(10), burn.Period)
	assert.True(t, burn.ExecuteOnApply && burn.KeepOnDeath && burn.Modifiers[0].Live)
	assert.Equal(t, rules.ExecuteAndReset, burn.Resume)
	assert.Equal(t, rules.Requirement{All: r.tags("Class"), Not: []rules.TagID{rules.TagDead}}, burn.Application)
	assert.Equal(t, rules.Requirement{Not: r.tags("State.Warded")}, burn.Ongoing)
	assert.Equal(t, rules.Requirement{All: r.tags("State.Wet")}, burn.Removal)
	assert.Equal(t, r.tags("State.Warded"), burn.Dispels)
	assert.Equal(t, rules.Stacking{
		Group: rules.ByTarget, Limit: 3, Duration: rules.ExtendDuration, KeepPeriod: true, Expiry: rules.DropOne, RefuseAtLimit: true,
	}, burn.Stacking)
	assert.Equal(t, rules.Direct(r.EffectByName["Hit"]), r.Actions[burn.OnApply[0]])
	assert.Equal(t, rules.Direct(r.EffectByName["Burn"]), r.Actions[burn.OnExpire[0]])
	assert.Equal(t, rules.Action{
		Kind: rules.SendSignal, Filter: anyone, Tag: r.tag("Event.Overheated"),
		Values: []rules.Assignment{{Index: rules.CallerMagnitude, Value: constant("2")}},
	}, r.Actions[burn.OnOverflow[0]])
	assert.Equal(t, []string{"Ignite", "Crackle", "Flames"}, r.cues(burn.Cue, burn.PeriodCue, burn.LoopCue))

	ward := r.effect("Ward")
	assert.Equal(t, rules.Infinite, ward.Lifetime)
	assert.Equal(t, []rules.Grant{{Ability: r.AbilityByName["Retort"]}}, ward.Abilities)
	assert.Equal(t, r.tags("State.Burning"), ward.ImmuneTo)
	assert.Equal(t, r.tags("Class.Mage"), ward.ImmuneSources)
	assert.Equal(t, r.tags("Damage"), ward.Shield.Only)
	var modifiers []string
	for _, m := range ward.Modifiers {
		modifiers = append(modifiers, m.Op.String()+" "+show(r.Rules, m.Magnitude))
	}
	assert.Equal(t, []string{"multiply 1.5", "divide 2", "compound go.Drag", "addFinal 3 secret", "override target.Luck"}, modifiers)
}

func TestCast(t *testing.T) {
	r := compiled(t, everything(t))
	a := r.ability("Fireball")
	assert.Equal(t, rules.Ability{
		Name: "Fireball", Kind: rules.KindCast, Duration: constant("30"),
		Tags: r.tags("Ability.Spell"), Owned: r.tags("State.Casting"), Cancels: r.tags("Ability.Channel"),
		Blocks: r.tags("Ability"), InterruptedBy: r.tags("State.Wet"), Require: rules.Requirement{Not: r.tags("State.Burning")},
		WhileDead: true, ServerOnly: true, Unpredicted: true, Uncancellable: true,
		Cost: []rules.Cost{
			{Attr: mana, Amount: constant("10")},
			{Attr: mana, Amount: append(constant("2"), rules.Instr{Op: rules.OpLevel}, rules.Instr{Op: rules.OpMul})},
		},
		Cooldowns: []rules.Cooldown{
			{Tag: r.tag("Cooldown.Fireball"), Duration: constant("40")}, {Tag: r.tag("Cooldown.Global"), Duration: constant("10")},
		},
		Tolerance: cooldowns.Tolerance{Ticks: 2},
		Target: rules.Targeting{
			Kind: rules.TargetEntities, Max: 3, Range: num("20"), LineOfSight: true, Chosen: true,
			Filter: rules.Filter{Relations: rules.Ally | rules.Enemy, Require: rules.Requirement{Not: r.tags("State.Wet")}},
		},
		Inputs:   []rules.Input{{Index: 1, Max: num("2")}},
		OnCommit: a.OnCommit, Cue: a.Cue, LoopCue: a.LoopCue, Spatial: true,
		Plan: rules.Plan{
			Phases:  []rules.Phase{{Name: "cast", Length: constant("30"), Rechecks: true}, {Commits: true}},
			Lasting: true,
		},
	}, a)
	assert.Equal(t, []string{"Cast", "Glow"}, r.cues(a.Cue, a.LoopCue))
	assert.Equal(t, []string{"Ricochet"}, r.CustomAbilities)
	assert.Equal(t, []string{"Magnitude", "Charge"}, r.CallerValues)

	launch := r.Actions[a.OnCommit[0]]
	assert.Equal(t, rules.Action{Kind: rules.CreateObject, Filter: anyone, Yaw: num("-15"), Level: 3, Values: launch.Values}, launch)
	assert.Equal(t, "caller.Charge 2 *", show(r.Rules, launch.Values[0].Value))
	assert.Equal(t, rules.Action{
		Kind: rules.Knockback, Distance: num("-2"), Duration: 4,
		Filter: rules.Filter{Relations: rules.Enemy, Require: rules.Requirement{All: r.tags("Class")}},
	}, r.Actions[a.OnCommit[1]])
}

func TestLastingAndTriggeredAbilities(t *testing.T) {
	r := compiled(t, everything(t))
	beam := r.ability("Beam")
	assert.Equal(t, rules.KindChannel, beam.Kind)
	assert.Equal(t, "source.Speed 2 / 20 *", show(r.Rules, beam.Duration))
	assert.Equal(t, []any{2, constant("1200"), r.tag("Cooldown.Beam")}, []any{beam.Charges, beam.Refill, beam.ChargeTag})
	assert.Equal(t, []any{rules.Every(9), true}, []any{beam.Period, beam.PulseOnStart})
	assert.Equal(t, []rules.Cost{{Attr: mana, Amount: constant("1")}}, beam.PulseCost)
	assert.Equal(t, cooldowns.Tolerance{Share: num("0.1")}, beam.Tolerance)
	assert.Equal(t, rules.Action{
		To: rules.ToShape, Filter: rules.Filter{Relations: rules.Enemy}, AtAim: true, Limit: 2, ThroughWalls: true,
		Shape: space.Shape{Kind: space.Ray, Length: num("10"), Radius: num("0.5")},
	}, r.Actions[beam.OnPulse[0]])
	assert.Equal(t, rules.Action{To: rules.ToSelf, Filter: anyone, Effect: r.EffectByName["Ward"], Tied: true}, r.Actions[beam.OnCommit[0]])
	assert.Equal(t, rules.Action{Kind: rules.Dash, Filter: anyone, Distance: num("4")}, r.Actions[beam.OnCommit[1]])
	assert.Equal(t, space.Shape{Kind: space.Cone, Radius: num("5"), Angle: num("60")}, r.Actions[beam.OnFinish[1]].Shape)
	assert.Equal(t, space.Shape{Kind: space.Box, Length: num("6"), Width: num("2"), Height: num("1")}, r.Actions[beam.OnFinish[2]].Shape)

	aura := r.ability("Aura")
	assert.Equal(t, rules.KindToggle, aura.Kind)
	assert.Equal(t, "table[40 20]", show(r.Rules, aura.Cooldowns[0].Duration))
	assert.True(t, r.Actions[aura.OnCommit[0]].Tied)
	assert.False(t, r.Actions[aura.OnCommit[1]].Tied, "an instant effect is never tied")

	assert.Equal(t, rules.KindTriggered, r.ability("Retort").Kind)
	assert.Equal(t, rules.Trigger{On: rules.OnSignal, Tag: r.tag("Event.Hit")}, r.ability("Retort").Trigger)
	assert.Equal(t, rules.Trigger{On: rules.OnTagGained, Tag: r.tag("State.Wet")}, r.ability("Steam").Trigger)
	assert.Equal(t, rules.Trigger{On: rules.OnTagLost, Tag: r.tag("State.Wet")}, r.ability("Dry").Trigger)
}

func TestObjects(t *testing.T) {
	r := compiled(t, everything(t))
	bolt, seeker, storm := r.Objects[0], r.Objects[1], r.Objects[2]
	unwarded := rules.Requirement{Not: r.tags("State.Warded")}
	assert.Equal(t, rules.Object{
		Name: "Bolt", Lifetime: 14, Speed: num("30"), Range: num("20"), Radius: num("0.25"), Offset: num("1"), MaxHits: 2, ThroughWalls: true,
		Filter: rules.Filter{Relations: rules.Anyone, Require: unwarded},
		OnHit:  bolt.OnHit, OnEnd: bolt.OnEnd, LoopCue: bolt.LoopCue, HitCue: bolt.HitCue, EndCue: bolt.EndCue, Captures: bolt.Captures,
	}, bolt)
	assert.Equal(t, []string{"Trail", "Spark", "Fizzle"}, r.cues(bolt.LoopCue, bolt.HitCue, bolt.EndCue))
	assert.Equal(t, rules.Direct(r.EffectByName["Burn"]), r.Actions[bolt.OnHit[0]])
	assert.Equal(t, rules.Action{Kind: rules.CreateObject, Filter: anyone, Object: 2}, r.Actions[bolt.OnEnd[0]])
	assert.Equal(t, rules.Object{
		Name: "Seeker", Lifetime: 600, Speed: num("15"), MaxHits: 1, Filter: rules.Filter{Relations: rules.Enemy},
		Homing: true, Turn: num("10"), TurnGain: num("80"),
	}, seeker)
	assert.Equal(t, rules.Object{
		Name: "Storm", Area: true, Lifetime: 80, Period: rules.Every(20), PulseOnStart: true, ThroughWalls: true,
		Shape:  space.Shape{Kind: space.Sphere, Radius: num("3")},
		Filter: rules.Filter{Relations: rules.Self | rules.Enemy, Require: unwarded},
		OnHit:  storm.OnHit, OnEnd: storm.OnEnd, LoopCue: storm.LoopCue, HitCue: storm.HitCue, EndCue: storm.EndCue, Captures: storm.Captures,
	}, storm)
	assert.Equal(t, rules.Direct(r.EffectByName["Hit"]), r.Actions[storm.OnHit[0]])
}

func TestDefaults(t *testing.T) {
	const text = `
version: 1
death: {attribute: Health}
attributes: {Health: }
units: {Mage: }
effects:
  Slow: {duration: 1s, stacking: {by: source}}
abilities:
  Wave: {target: entities, effects: [Slow, Slow, {effect: Slow, shape: {box: {length: 1, width: 1}}}]}
  Calm: {kind: passive, effects: [Slow, {effect: Slow, tied: false}], pulse: {period: 1s, effects: Slow}}
`
	assert.Equal(t, 10, mustParse(t, text).Seats)
	r := compiled(t, text)
	assert.Equal(t, []any{30, rules.Tick(5), rules.Tick(15)}, []any{r.TickRate, r.InputBuffer, r.MaxRewind})
	assert.Equal(t, []rules.AttrID{health}, r.Restore)
	assert.EqualValues(t, rules.None, r.Speed)
	assert.Equal(t, num("0.5"), r.Units[0].Radius)
	assert.Equal(t, rules.Stacking{Group: rules.BySource, Limit: rules.MaxStacks}, r.effect("Slow").Stacking)
	assert.Equal(t, rules.Ability{
		Name: "Wave", Tolerance: cooldowns.Tolerance{Ticks: 1}, Custom: rules.None, Spatial: true,
		Target:   rules.Targeting{Kind: rules.TargetEntities, Max: rules.MaxTargets, Filter: anyone, Chosen: true},
		OnCommit: []rules.ActionID{1, 2, 3},
		Plan:     rules.Plan{Phases: []rules.Phase{{Commits: true}}},
	}, r.ability("Wave"))
	assert.Equal(t, num("4"), r.Actions[3].Shape.Height)
	assert.Equal(t, []bool{true, false, false}, []bool{r.Actions[4].Tied, r.Actions[5].Tied, r.Actions[6].Tied})
	assert.NotContains(t, r.TagByName, "Cooldown.Wave")
}

func TestDurationsRoundUpExactly(t *testing.T) {
	for text, ticks := range map[string]string{
		"300ms": "9", "160ms": "5", "0.1s": "3", "1.1s": "33", "1.5 s": "45", "2m": "3600", "9 ticks": "9", "1 tick": "1",
		"0.0001ms": "1", "0": "0", "2 S": "60", "1/3": "10", "1 + 1": "60", "[2s]": "60",
	} {
		r := compiled(t, "version: 1\nabilities:\n  A:\n    cooldown: "+text)
		assert.Equal(t, constant(ticks), r.Abilities[0].Cooldowns[0].Duration, text)
	}
}

func TestClientsGetNoSecrets(t *testing.T) {
	for amount, want := range map[string]string{
		"source.Open * 2":                      "source.Open 2 *",
		"[1, 2]":                               "table[1 2]",
		"{value: 7}":                           "7",
		"{min: 1, max: 7}":                     "hidden",
		"1 + random(1, 7)":                     "hidden",
		"{calculation: Recipe}":                "hidden",
		`2 * calculation("Recipe")`:            "hidden",
		"{value: 7, predict: false}":           "hidden",
		"{value: [7, 8], predict: false}":      "hidden",
		"source.Open + target.Hidden * 7":      "hidden",
		"byLevel(7, 8) * source.Hidden":        "hidden",
		"{min: 1, max: 7, predict: false}":     "hidden",
		"{value: source.Open, predict: false}": "hidden",
	} {
		game := sealed(mustParse(t, `
version: 1
attributes: {Open: , Hidden: {visible: server}}
effects:
  E:
    modifiers:
      - attribute: Open
        add: `+amount))
		client := game.Client()
		assert.Equal(t, want, show(client, client.Effects[0].Modifiers[0].Magnitude), amount)
		assert.NotEqual(t, "hidden", show(game.Full(), game.Full().Effects[0].Modifiers[0].Magnitude), amount)
		assert.NotContains(t, string(game.EncodedClient()), "Recipe", amount)
		if want == "hidden" {
			assert.Empty(t, client.Tables, amount)
		}
	}
}

func TestClientsGetNoChances(t *testing.T) {
	for chance, want := range map[string]string{"1": "1", "100%": "1", "2/2": "1", "0.9999": "0", "1/3": "0", "level / 2": "0", "[1, 0.5]": "0"} {
		client := sealed(mustParse(t, "version: 1\neffects:\n  E:\n    chanceToApply: "+chance)).Client()
		assert.Equal(t, constant(want), client.Effects[0].Chance, chance)
	}
}
