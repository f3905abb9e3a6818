package codec_test

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const now core.Tick = 1000

func newCodec(t testing.TB) *codec.Codec {
	text, err := os.ReadFile("../../../gas/testdata/everything.yaml")
	require.NoError(t, err)
	game, err := ruleset.Parse(string(text) + "\n---\nfirstScene: A\nscenes: {A: {path: A}, B: {path: B}, C: {path: C}}")
	require.NoError(t, err)
	w := core.New((*rules.Sealed)(game.Rules), core.Derive, 0, core.Extensions{})
	w.Tick = now
	return &codec.Codec{World: w}
}

// dice makes up state. It draws from few values, so that two states often share some.
type dice struct {
	*rand.Rand
	world *core.World
}

func pick[T any](d dice, from ...T) T { return from[d.IntN(len(from))] }

func (d dice) flip() bool { return d.IntN(2) == 0 }

func (d dice) value() core.Value {
	return pick(d, 0, 1, -1, attributes.One, -5*attributes.One, attributes.MaxValue, attributes.MinValue, core.Value(d.Int64()))
}

func (d dice) vec() core.Vec {
	return pick(d, core.Vec{}, space.Forward, core.Vec{X: space.Limit, Y: -space.Limit, Z: 1})
}

func (d dice) later() core.Tick { return pick(d, now+1, now+200, now+rules.MaxTicks) }
func (d dice) past() core.Tick  { return pick(d, 0, now) }
func (d dice) seq() uint64      { return pick[uint64](d, 1, core.ServerSeq-1, core.ServerSeq, core.MaxSeq) }
func (d dice) level() int       { return pick(d, 1, rules.MaxLevel) }

func (d dice) key(target core.EntityID) core.Key {
	return core.Key{
		Activation: core.Activation{Entity: pick[core.EntityID](d, 0, 1<<32-1), Seq: d.seq()},
		Action:     pick[rules.ActionID](d, 0, 5), Target: target, Occurrence: pick[uint32](d, 0, 1<<32-1),
	}
}

func (d dice) values() (v core.Values) {
	for i := range d.world.Rules.CallerValues {
		if d.flip() {
			v.Put(core.CallerValue{Name: i, Value: d.value()})
		}
	}
	return v
}

func (d dice) target(ability rules.AbilityID) (t core.Target) {
	if d.world.Rules.Abilities[ability].Target.Kind >= rules.TargetPoint {
		return core.Target{Vec: d.vec()}
	}
	t.Count = pick(d, 0, 1, rules.MaxTargets)
	for i := range t.Count {
		t.Entities[i] = core.EntityID(d.Uint32())
	}
	return t
}

func (d dice) effect(target core.EntityID) core.Effect {
	fx := core.Effect{
		Def: rules.EffectID(d.IntN(len(d.world.Rules.Effects))), Key: d.key(target), Level: d.level(), Stacks: pick(d, 1, rules.MaxStacks),
		Start: d.past(), End: pick(d, 0, d.later()), Length: pick(d, 0, rules.MaxTicks),
		Executions: pick[uint32](d, 0, 1<<32-1), Origin: pick(d, 0, d.Uint32()), Inhibited: d.flip(), Tied: d.flip(), Shield: d.value(), Values: d.values(),
	}
	for i := range d.world.Rules.Effects[fx.Def].Modifiers {
		fx.Magnitudes[i] = d.value()
	}
	if d.world.Rules.Effects[fx.Def].Period > 0 {
		fx.Next, fx.Lag = pick(d, 0, d.later()), pick(d, 0, attributes.One-1)
	}
	fx.StackShield = d.value()
	return fx
}

func (d dice) running() core.Running {
	ability := rules.AbilityID(d.IntN(len(d.world.Rules.Abilities)))
	run := core.Running{Ability: ability, Seq: d.seq(), Level: d.level(), Start: d.past(), Target: d.target(ability), Values: d.values()}
	d.progress(&run)
	return run
}

func (d dice) progress(run *core.Running) {
	if run.End, run.Next, run.Pulses = pick(d, 0, d.later()), 0, 0; d.flip() && d.world.Rules.Abilities[run.Ability].Period > 0 {
		run.Next, run.Pulses = d.later(), d.Uint32()
	}
}

// entity keeps some of the effects and running abilities of an earlier state, changed or not.
func (d dice) entity(earlier *core.Entity) *core.Entity {
	r := d.world.Rules
	e := d.world.Blank(7, 0, true)
	e.Team, e.Prefix[9], e.Warps = pick[rules.TeamID](d, 0, 2), pick[byte](d, 0, 255), pick[core.Warps](d, 0, 1<<32-1)
	e.Position, e.Facing, e.Dead, e.RespawnAt = d.vec(), d.vec(), d.flip(), pick(d, 0, d.later())
	if d.flip() {
		e.Motion = core.Motion{From: d.vec(), To: d.vec(), Start: d.past(), End: d.later(), Imposed: d.flip()}
	}
	for i := range e.Attrs {
		e.Attrs[i].Base = d.value()
	}
	for _, fx := range earlier.Effects {
		if d.flip() {
			fx.Stacks, fx.End = pick(d, fx.Stacks, 2), pick(d, fx.End, d.later())
			e.Effects = append(e.Effects, fx)
		}
	}
	for d.flip() {
		part := d.effect(e.ID)
		part.End = pick(d, 0, now-1, d.later())
		e.Parts = append(e.Parts, part)
	}
	for _, run := range earlier.Running {
		if d.progress(&run); d.flip() {
			e.Running = append(e.Running, run)
		}
	}
	for i := range int32(6) {
		if d.flip() {
			e.Effects, e.Running = append(e.Effects, d.effect(e.ID)), append(e.Running, d.running())
		}
		if d.flip() {
			cd := core.Cooldown{Tag: rules.TagID(len(r.Tags)) - 6 + rules.TagID(i)}
			cd.End, cd.Length = d.later(), d.later()
			charges := core.Charges{Ability: rules.AbilityID(i)}
			charges.Spent, charges.Next, charges.Length = d.level(), d.later(), d.later()
			e.Cooldowns, e.Charges = append(e.Cooldowns, cd), append(e.Charges, charges)
			e.Grants = append(e.Grants, rules.Grant{Ability: rules.AbilityID(i), Level: d.level()})
		}
	}
	return e
}

func TestAPatchLeadsFromAnyStateToAnyOther(t *testing.T) {
	c := newCodec(t)
	for seed := range uint64(1000) {
		d := dice{rand.New(rand.NewPCG(seed, 0)), c.World}
		from := d.entity(new(core.Entity))
		to := d.entity(from)
		c.Write(nil)
		require.False(t, c.WritePatch(to, to))
		require.True(t, c.WritePatch(from, to))
		c.WriteEntity(to)
		require.NoError(t, c.Err(), "seed %d", seed)

		c.Read(c.Bytes())
		c.ReadPatch(from)
		whole := c.ReadEntity()
		require.NoError(t, c.Finish(), "seed %d", seed)
		require.Empty(t, codec.Diff(from, to), "seed %d", seed)
		require.Empty(t, codec.Diff(whole, to), "seed %d", seed)
	}
}

func TestBadPatches(t *testing.T) {
	c := newCodec(t)
	for want, patch := range map[string][]byte{
		"ends too early":            {0x00, 0x04}, // no step is marked as the last
		"names entry 7 of 6":        {0x71, 0x04},
		"names entry 3 of 3":        {0x39},
		"names entry 0 of 0":        {0x0d},
		"removals are out of order": {0x18, 0x09}, // or removing could take quadratic time
		"are out of order":          {0x4f, 2, 1, 1, 1, 1},
		"from the origin":           {0x0f, 0x80, 0x80, 0x40, 0, 0},
	} {
		e := c.World.Blank(1, 0, true)
		e.Effects = make([]core.Effect, 3)
		c.Read(patch)
		c.ReadPatch(e)
		assert.ErrorContains(t, c.Err(), want)
	}
}

func (d dice) request() core.Request {
	r := core.Request{
		Activation: d.key(0).Activation, Ability: rules.AbilityID(d.IntN(len(d.world.Rules.Abilities))),
		Tick: pick(d, 0, codec.MaxTick), Stop: d.flip(), Values: d.values(),
	}
	if !r.Stop {
		r.Target = d.target(r.Ability)
	}
	if r.Placed = d.flip(); r.Placed {
		r.Pose, r.Warps, r.Seen = core.Pose{Position: d.vec(), Facing: d.vec()}, core.Warps(d.Uint32()), d.past()
	}
	return r
}

func roundTrip[T any](t *testing.T, c *codec.Codec, want T, code func(*T)) {
	c.Write(nil)
	code(&want)
	require.NoError(t, c.Err())
	var got T
	c.Read(c.Bytes())
	code(&got)
	require.NoError(t, c.Finish())
	require.Empty(t, codec.Diff(got, want))
}

func TestRequestsAndObjectsRoundTrip(t *testing.T) {
	c := newCodec(t)
	d := dice{rand.New(rand.NewPCG(1, 0)), c.World}
	for range 500 {
		roundTrip(t, c, d.request(), c.Request)
		o := core.Object{
			ID: d.Uint32(), Def: rules.ObjectID(d.IntN(3)), Key: d.key(9), Team: 1, Born: d.past(),
			Pose: core.Pose{Position: d.vec(), Facing: d.vec()}, Hits: pick(d, nil, []core.EntityID{3, 1}),
		}
		o.TargetLost = c.World.Rules.Objects[o.Def].Homing && d.flip()
		if d.flip() {
			o.Origin, o.Level, o.Values = d.vec(), d.level(), d.values()
			o.Captured = slices.Repeat([]core.Value{d.value()}, len(c.World.Rules.Objects[o.Def].Captures))
		}
		roundTrip(t, c, o, c.Object)
	}
}

func FuzzRequest(f *testing.F) {
	c := newCodec(f)
	for seed := range uint64(8) {
		r := dice{rand.New(rand.NewPCG(seed, 0)), c.World}.request()
		c.Write(nil)
		c.Request(&r)
		f.Add(c.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var r core.Request
		c.Read(data)
		if c.Request(&r); c.Finish() == nil {
			roundTrip(t, c, r, c.Request)
		}
	})
}

func FuzzReadEntity(f *testing.F) {
	c := newCodec(f)
	for seed := range uint64(8) {
		c.Write(nil)
		c.WriteEntity(dice{rand.New(rand.NewPCG(seed, 0)), c.World}.entity(new(core.Entity)))
		f.Add(c.Bytes())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c.Read(data)
		e := c.ReadEntity()
		if e == nil {
			require.Error(t, c.Err())
			return
		}
		require.LessOrEqual(t, 3*(len(e.Effects)+len(e.Running)), len(data), "each entry is paid for in bytes")
		c.Write(nil)
		c.WriteEntity(e)
		c.Read(c.Bytes())
		again := c.ReadEntity()
		require.NoError(t, c.Finish())
		require.Empty(t, codec.Diff(again, e))
	})
}

func TestABeatWithNoPeriodIsRefused(t *testing.T) {
	c := newCodec(t)
	r := c.World.Rules
	effect := slices.IndexFunc(r.Effects, func(e rules.Effect) bool { return e.Period == 0 })
	ability := slices.IndexFunc(r.Abilities, func(a rules.Ability) bool { return a.Period == 0 })
	for _, spoil := range []func(*core.Entity){
		func(e *core.Entity) {
			e.Effects = []core.Effect{{Def: rules.EffectID(effect), Stacks: 1, Next: now + 1}}
		},
		func(e *core.Entity) { e.Running = []core.Running{{Ability: rules.AbilityID(ability), Next: now + 1}} },
	} {
		e := c.World.Blank(7, 0, true)
		spoil(e)
		c.Write(nil)
		c.WriteEntity(e)
		c.Read(c.Bytes())
		require.Nil(t, c.ReadEntity())
		require.ErrorContains(t, c.Err(), "no period")
	}
}
