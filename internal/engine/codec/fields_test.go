package codec_test

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// These tests change each field of the state in turn, and require that the change comes
// through each of the codec's forms. They name a new field until the codec has it.

func TestASaveHoldsEveryField(t *testing.T) {
	skipped := []string{
		"State.Inputs.",                                                        // each kind has fields of its own
		"State.Entities.Parts.Captured",                                        // no format has both
		"State.Entities.Effects.Captured",                                      // format 1 alone has it
		"State.Entities.Effects.Key.Target", "State.Entities.Parts.Key.Target", // it is the entity
	}
	requireEveryField(t, "a save (codec/save.go)", skipped, sampleState, func(c *codec.Codec, _, to *core.State) *core.State {
		c.World.State = *to
		saved, err := codec.Save(nil, c.World)
		restored := core.New(c.World.Sealed, core.Authority, 0, core.Extensions{})
		if err != nil || codec.Restore(restored, saved) != nil {
			return nil
		}
		return &restored.State
	})
}

// notInDeltas are in an entity's head, follow from it, or belong to format 1.
var notInDeltas = []string{
	"Entity.ID", "Entity.Unit", "Entity.Effects.Key.Target", "Entity.Parts.Key.Target", "Entity.Effects.Captured", "Entity.Parts.Captured",
}

func TestALogsDeltaHoldsEveryField(t *testing.T) {
	requireEveryField(t, "a log's delta (codec/delta.go)", notInDeltas, sampleEntity, func(c *codec.Codec, from, to *core.Entity) *core.Entity {
		if c.WriteDelta(from, to) && c.Err() == nil {
			c.Read(c.Bytes())
			c.ReadDelta(from)
		}
		return from
	})
}

func TestAPatchHoldsEveryFieldThatClientsAreSent(t *testing.T) {
	skipped := slices.Concat(notInDeltas, []string{"Entity.Private.", "Entity.Effects.Team"})
	requireEveryField(t, "a patch (codec/patch.go)", skipped, sampleEntity, func(c *codec.Codec, from, to *core.Entity) *core.Entity {
		if c.WritePatch(from, to) && c.Err() == nil {
			c.Read(c.Bytes())
			c.ReadPatch(from)
		}
		return from
	})
}

func TestAFlightHoldsEveryFieldThatChangesAfterBirth(t *testing.T) {
	fixed := []string{
		"Object.ID", "Object.Def", "Object.Key.", "Object.Team", "Object.Born", "Object.Origin.", "Object.Level", "Object.Values.", "Object.Captured",
		"Object.Sizes", "Object.Hop", "Object.Borrowed",
	}
	form := "a flight (codec/delta.go), nor listed in this test as fixed at birth"
	requireEveryField(t, form, fixed, sampleObject, func(c *codec.Codec, from, to *core.Object) *core.Object {
		if c.WriteFlight(from, to) && c.Err() == nil {
			c.Read(c.Bytes())
			c.ReadFlight(from)
		}
		return from
	})
}

// requireEveryField passes a field if one change to it comes through send, in either sample. A
// send returns what its receiver has, who started with from.
func requireEveryField[T any](t *testing.T, form string, skipped []string, sample func(w *core.World, aim rules.TargetKind) *T,
	send func(c *codec.Codec, from, to *T) *T,
) {
	sealed := newCodec(t).World.Sealed
	sealed.Full().HasSpawns, sealed.Full().Awaiting = true, []rules.AbilityID{0}
	for i := range sealed.Full().Abilities {
		sealed.Full().Abilities[i].Add(rules.Phase{Open: true}) // a phase is coded only where there are several to wait in
		sealed.Full().Abilities[i].Hold.Max = rules.Constant(attributes.One)
	}
	sealed.Full().Places, sealed.Full().HasReflections = []string{"Anchor", "Home"}, true
	for i := range sealed.Full().Objects {
		sealed.Full().Objects[i].Watch = new(rules.Watch)
		sealed.Full().Objects[i].Captures = []rules.AttrID{0} // alike, so that an object can change its kind
		sealed.Full().Objects[i].Varying = []rules.Varying{{Size: rules.SizeRadius}}
	}
	for i := range sealed.Full().Units {
		sealed.Full().Units[i].Motor = true
	}
	held := map[string]bool{}
	for _, aim := range []rules.TargetKind{rules.TargetEntity, rules.TargetPoint} {
		w := core.New(sealed, core.Authority, 0, core.Extensions{})
		w.Tick = now
		for path := range leavesOf(sample(w, aim)) {
			held[path] = held[path] || slices.ContainsFunc([]int64{1, -1}, func(by int64) bool {
				c := &codec.Codec{World: core.New(sealed, core.Authority, 0, core.Extensions{})}
				c.World.Tick = now
				from, to := sample(w, aim), sample(w, aim)
				want := leafOf(to, path, true)
				change(want, by)
				got := leafOf(send(c, from, to), path, false)
				return c.Err() == nil && got.IsValid() && got.Equal(want)
			})
		}
	}
	require.NotEmpty(t, held)
	for _, path := range slices.Sorted(maps.Keys(held)) {
		if !slices.ContainsFunc(skipped, func(skip string) bool { return isUnder(path, skip) }) {
			assert.True(t, held[path] || isRequestSecrecy(path), "%s is not in %s", path, form)
		}
	}
}

// isRequestSecrecy excuses what a waiting request never has: its values are as its sender gave them.
func isRequestSecrecy(path string) bool {
	return strings.Contains(path, ".Private.") && strings.HasSuffix(path, ".Values.Secrecy")
}

// isUnder takes a name that ends in a dot for all the fields under it.
func isUnder(path, name string) bool {
	return path == name || strings.HasSuffix(name, ".") && strings.HasPrefix(path, name)
}

// leavesOf finds the numbers, flags and texts under pointer by path. The first entry of a list stands for all.
func leavesOf(pointer any) map[string]reflect.Value {
	leaves := map[string]reflect.Value{}
	root := reflect.ValueOf(pointer)
	walk(root, root.Type().Elem().Name(), func(string) bool { return true }, func(path string, leaf reflect.Value) { leaves[path] = leaf })
	return leaves
}

// leafOf finds one. With grow, it gives an entry to each empty list on the way; without, it may find none.
func leafOf(pointer any, path string, grow bool) (found reflect.Value) {
	root := reflect.ValueOf(pointer)
	onTheWay := func(list string) bool { return grow && (path == list || isUnder(path, list+".")) }
	walk(root, root.Type().Elem().Name(), onTheWay, func(at string, leaf reflect.Value) {
		if at == path {
			found = leaf
		}
	})
	return found
}

func walk(v reflect.Value, path string, grow func(list string) bool, visit func(path string, leaf reflect.Value)) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walk(v.Elem(), path, grow, visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("state") != "derived" {
				walk(value, fmt.Sprint(path, ".", field.Name), grow, visit)
			}
		}
	case reflect.Slice, reflect.Array:
		if v.Len() == 0 && grow(path) {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		}
		if v.Len() > 0 {
			walk(v.Index(0), path, grow, visit)
		}
	default:
		visit(path, v)
	}
}

func change(v reflect.Value, by int64) {
	switch {
	case v.CanInt():
		v.SetInt(v.Int() + by)
	case v.CanUint():
		v.SetUint(v.Uint() + uint64(by))
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	default:
		v.SetString(v.String() + "x")
	}
}

// The samples are valid, and have something in each part that the codec passes over when it is unused.

func sampleState(w *core.World, aim rules.TargetKind) *core.State {
	return &core.State{
		Tick: now, LastEntity: 9, LastSpawned: 1_000_009, LastObject: 9,
		Entities: []*core.Entity{sampleEntity(w, aim)}, Objects: []*core.Object{sampleObject(w, aim)}, Leavers: []core.Leaver{{ID: 3}},
	}
}

func sampleValues() (v core.Values) {
	v.Put(core.CallerValue{Value: attributes.One})
	return v
}

func sampleEntity(w *core.World, aim rules.TargetKind) *core.Entity {
	r := w.Rules
	// A running ability has pulses only if it has a period, and no such ability need have this aim.
	ability := rules.AbilityID(slices.IndexFunc(r.Abilities, func(a rules.Ability) bool { return a.Target.Kind == aim }))
	pulsing := rules.AbilityID(slices.IndexFunc(r.Abilities, func(a rules.Ability) bool { return a.Period > 0 && a.Target.Kind < rules.TargetPoint }))
	periodic := rules.EffectID(slices.IndexFunc(r.Effects, func(e rules.Effect) bool { return e.Period > 0 && len(e.Modifiers) > 0 }))
	run := core.Running{Ability: ability, Level: 1, Values: sampleValues()}
	if aim == rules.TargetEntity {
		run.Ability, run.Target, run.Next = pulsing, core.At(2), now+5
	}
	run.End = now + 5
	e := w.Blank(7, 0, false)
	e.Carried, e.RespawnAt, e.Motion.End = false, now+5, now+5
	fx := core.Effect{Def: periodic, Key: core.Key{Target: e.ID}, Level: 1, Stacks: 1, End: now + 5, Next: now + 5, Values: sampleValues()}
	e.Effects, e.Parts, e.Running = []core.Effect{fx}, []core.Effect{fx}, []core.Running{run}
	e.Walk = move.Walk{Path: []move.Waypoint{{Link: true}}, Secret: true, Short: true}
	e.Cooldowns, e.Charges = make([]core.Cooldown, 1), make([]core.Charges, 1)
	e.Cooldowns[0].End, e.Charges[0].Spent, e.Charges[0].Next = now+5, 1, now+5
	request := core.Request{Ability: ability, Target: run.Target, Values: sampleValues(), Placed: true}
	if aim == rules.TargetPoint {
		request.Stop, request.StopKind = true, core.Release
	}
	e.Private = core.Private{Queue: []core.Request{request}, Buffered: request, BufferedUntil: now + 5, Shares: []core.Share{{Of: 1}}}
	e.Course = []core.Course{{Values: sampleValues()}}
	e.Private.Trip.Stage = core.Arriving
	e.Private.Stay = core.Stay{Until: now + 5, CorpseUntil: now + 5}
	return e
}

func sampleObject(w *core.World, aim rules.TargetKind) *core.Object {
	def := slices.IndexFunc(w.Rules.Objects, func(o rules.Object) bool {
		if aim == rules.TargetEntity {
			return o.Homing
		}
		return len(o.Captures) > 0
	})
	captured := make([]core.Value, len(w.Rules.Objects[def].Captures))
	return &core.Object{ID: 5, Def: rules.ObjectID(def), Level: 1, Values: sampleValues(), Visitors: []core.Visitor{{Entity: 2}}, Captured: captured, Sizes: make([]core.Value, 1)}
}
