package playback

import (
	"cmp"
	"reflect"
	"slices"
	"sort"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// table pairs one table of two games by name.
type table struct {
	kind  string
	names []string // of the first game
	to    []int    // each one's place in the second, or None
}

func pair[T any](kind string, from, to []T, name func(*T) string) table {
	places := make(map[string]int, len(to))
	for i := range to {
		places[name(&to[i])] = i
	}
	t := table{kind: kind}
	for i := range from {
		place, ok := places[name(&from[i])]
		if !ok {
			place = rules.None
		}
		t.names = append(t.names, name(&from[i]))
		t.to = append(t.to, place)
	}
	return t
}

// moved reports whether an entry that both games have is in different places.
func (t *table) moved() bool {
	for i, place := range t.to {
		if place != i && place != rules.None {
			return true
		}
	}
	return false
}

// carry rewrites an index for the second game, or else names what that game lacks.
func carry[ID ~int | ~int32](t *table, id *ID) (lacks string) {
	if *id == rules.None {
		return ""
	}
	if t.to[*id] == rules.None {
		return t.kind + " " + t.names[*id]
	}
	*id = ID(t.to[*id])
	return ""
}

// translator carries inputs and state from the recorded game into another.
type translator struct {
	from, to                                                        *rules.Rules
	attrs, tags, effects, abilities, objects, units, teams, callers table
}

func newTranslator(from, to *rules.Rules) *translator {
	itself := func(name *string) string { return *name }
	return &translator{
		from: from, to: to,
		attrs:     pair("attribute", from.Attributes, to.Attributes, func(a *rules.Attribute) string { return a.Name }),
		tags:      pair("tag", from.Tags, to.Tags, func(t *rules.Tag) string { return t.Name }),
		effects:   pair("effect", from.Effects, to.Effects, func(e *rules.Effect) string { return e.Name }),
		abilities: pair("ability", from.Abilities, to.Abilities, func(a *rules.Ability) string { return a.Name }),
		objects:   pair("projectile or area", from.Objects, to.Objects, func(o *rules.Object) string { return o.Name }),
		units:     pair("unit", from.Units, to.Units, func(u *rules.Unit) string { return u.Name }),
		teams:     pair("team", from.Teams, to.Teams, itself),
		callers:   pair("caller value", from.CallerValues, to.CallerValues, itself),
	}
}

// input rewrites in, or else names what the other game lacks.
func (t *translator) input(w *core.World, in *core.Input) (lacks string) {
	t.values(&in.Values)
	switch in.Kind {
	case core.InputRequest, core.InputGrant, core.InputRevoke:
		return carry(&t.abilities, &in.Ability)
	case core.InputSpawn:
		if in.Carryover != nil {
			in.Carryover, _ = t.entity(w, in.Carryover)
		}
		return cmp.Or(carry(&t.units, &in.Def), carry(&t.teams, &in.Team))
	case core.InputApply, core.InputRemove:
		return carry(&t.effects, &in.Def)
	case core.InputSignal:
		return carry(&t.tags, &in.Def)
	}
	return ""
}

// values drops those that the other game does not read.
func (t *translator) values(v *core.Values) {
	old := *v
	*v = core.Values{}
	for entry := range old.All {
		if carry(&t.callers, &entry.Name) == "" {
			v.Put(entry)
		}
	}
}

// entity returns src as an entity of w, or else names what w's game lacks.
func (t *translator) entity(w *core.World, src *core.Entity) (e *core.Entity, lacks string) {
	e = new(core.Entity)
	e.CopyWithPrivate(src)
	p := &e.Private
	if p.BufferedUntil != 0 && t.abilities.to[p.Buffered.Ability] == rules.None {
		p.Buffered, p.BufferedUntil = core.Request{}, 0
	}
	lacks = t.fields(e)
	if lacks != "" {
		return nil, lacks
	}
	unit := &t.to.Units[e.Unit]
	if unit.Fly {
		p.Air = core.Air{}
	}
	e.Attrs = w.Blank(e.ID, e.Unit, false).Attrs
	for _, start := range t.from.Units[src.Unit].Attributes {
		// One that is still at its starting value takes the new starting value.
		id, base := start.Attr, src.Attrs[start.Attr].Base
		if base != start.Value && carry(&t.attrs, &id) == "" && unit.Has[id] {
			e.Attrs[id].Base = base
		}
	}
	return e, ""
}

// object returns nil if the other game has no such object.
func (t *translator) object(src *core.Object) *core.Object {
	o := new(core.Object)
	o.CopyFrom(src)
	if t.fields(o) != "" {
		return nil
	}
	def := &t.to.Objects[o.Def]
	o.TargetLost = o.TargetLost && def.Homing
	o.Captured = t.captures(src.Captured, t.from.Objects[src.Def].Captures, def.Captures)
	return o
}

// fields rewrites all the fields of the struct that pointer points to, or else names what the other game lacks.
func (t *translator) fields(pointer any) (lacks string) {
	for field, value := range reflect.ValueOf(pointer).Elem().Fields() {
		if !field.IsExported() {
			continue
		}
		lacks = cmp.Or(lacks, t.rewrite(value))
		if field.Tag.Get("state") == "sorted" {
			key, _ := keyOf(field.Type.Elem())
			keyAt := func(i int) int64 { return value.Index(i).FieldByIndex(key.Index).Int() }
			sort.Slice(value.Interface(), func(i, j int) bool { return keyAt(i) < keyAt(j) })
		}
	}
	return lacks
}

// rewrite carries each index into the rules, known by its type, or else names what the other game lacks.
func (t *translator) rewrite(v reflect.Value) (lacks string) {
	switch p := v.Addr().Interface().(type) {
	case *rules.AttrID:
		return carry(&t.attrs, p)
	case *rules.TagID:
		return carry(&t.tags, p)
	case *rules.EffectID:
		return carry(&t.effects, p)
	case *rules.AbilityID:
		return carry(&t.abilities, p)
	case *rules.ObjectID:
		return carry(&t.objects, p)
	case *rules.UnitID:
		return carry(&t.units, p)
	case *rules.TeamID:
		return carry(&t.teams, p)
	case *core.Values:
		t.values(p)
		return ""
	case *core.Request:
		if v.IsZero() {
			return "" // there is none
		}
	}
	switch v.Kind() {
	case reflect.Struct:
		return t.fields(v.Addr().Interface())
	case reflect.Array:
		for _, entry := range v.Seq2() {
			lacks = cmp.Or(lacks, t.rewrite(entry))
		}
	case reflect.Slice:
		v.Set(t.list(v))
	}
	return lacks
}

// list returns a new list, of the entries that the other game can hold.
func (t *translator) list(old reflect.Value) reflect.Value {
	kept := reflect.Zero(old.Type())
	for _, entry := range old.Seq2() {
		longer := reflect.Append(kept, entry)
		if t.entry(longer.Index(kept.Len())) {
			kept = longer
		}
	}
	return kept
}

// entry rewrites one entry of a list, and reports whether it stays.
func (t *translator) entry(v reflect.Value) bool {
	switch p := v.Addr().Interface().(type) {
	case *core.Effect:
		return t.effect(p)
	case *core.Running:
		return t.running(p)
	case *core.Charges:
		return t.charges(p)
	}
	return t.rewrite(v) == ""
}

func (t *translator) running(run *core.Running) bool {
	was := &t.from.Abilities[run.Ability]
	if t.fields(run) != "" {
		return false
	}
	now := &t.to.Abilities[run.Ability]
	return now.Kind == was.Kind && (now.Period == 0) == (was.Period == 0)
}

func (t *translator) charges(c *core.Charges) bool {
	was := t.from.Abilities[c.Ability].Charges
	if t.fields(c) != "" {
		return false
	}
	if now := t.to.Abilities[c.Ability].Charges; now < was {
		c.Spent = min(c.Spent, now)
	}
	return c.Spent > 0
}

func (t *translator) effect(fx *core.Effect) bool {
	old, was := *fx, &t.from.Effects[fx.Def]
	if t.teams.to[fx.Team] == rules.None {
		fx.Team = 0 // it outlives its source's team
	}
	if t.fields(fx) != "" {
		return false
	}
	now := &t.to.Effects[fx.Def]
	clear(fx.Magnitudes[:])
	for i, m := range now.Modifiers {
		fx.Magnitudes[i], _ = m.Magnitude.Const()
		if i < len(was.Modifiers) && t.sameModifier(was.Modifiers[i], m) {
			fx.Magnitudes[i] = old.Magnitudes[i]
		}
	}
	clear(fx.Captured[:])
	copy(fx.Captured[:], t.captures(old.Captured[:], was.Captures, now.Captures))
	fx.Stacks = min(fx.Stacks, max(now.Stacking.Limit, 1))
	return now.Lifetime == was.Lifetime && (now.Period == 0) == (was.Period == 0)
}

// sameModifier reports whether a magnitude that was worked out for one modifier still stands for the other.
func (t *translator) sameModifier(was, now rules.Modifier) bool {
	_, constant := now.Magnitude.Const()
	newConstant := constant && !slices.Equal(was.Magnitude, now.Magnitude)
	return was.Op == now.Op && t.attrs.to[was.Attr] == int(now.Attr) && !newConstant
}

// captures reorders a source's captured values. Those that were not captured are 0.
func (t *translator) captures(values []core.Value, was, now []rules.AttrID) []core.Value {
	carried := make([]core.Value, len(now))
	for i, attr := range was {
		if place := slices.Index(now, rules.AttrID(t.attrs.to[attr])); place >= 0 {
			carried[place] = values[i]
		}
	}
	return carried
}
