package playback

import (
	"cmp"
	"reflect"
	"slices"
	"sort"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// table is one of a game's tables, by the names of its entries.
type table struct {
	kind  string
	names []string
	to    []int // in a translator, each entry's place in the other game, or None
}

// callerID is an index into a game's caller values.
type callerID int

// tablesOf returns the tables that state and inputs refer to, by the type of their indexes.
func tablesOf(r *rules.Rules) map[reflect.Type]*table {
	return map[reflect.Type]*table{
		reflect.TypeFor[rules.AttrID]():    newTable("attribute", r.Attributes),
		reflect.TypeFor[rules.TagID]():     newTable("tag", r.Tags),
		reflect.TypeFor[rules.EffectID]():  newTable("effect", r.Effects),
		reflect.TypeFor[rules.AbilityID](): newTable("ability", r.Abilities),
		reflect.TypeFor[rules.ObjectID]():  newTable("projectile or area", r.Objects),
		reflect.TypeFor[rules.UnitID]():    newTable("unit", r.Units),
		reflect.TypeFor[rules.SceneID]():   newTable("scene", r.Scenes),
		reflect.TypeFor[rules.TeamID]():    {kind: "team", names: r.Teams},
		reflect.TypeFor[rules.PlaceID]():   {kind: "place", names: r.Places},
		reflect.TypeFor[callerID]():        {kind: "caller value", names: r.CallerValues},
	}
}

func newTable(kind string, entries any) *table {
	t := &table{kind: kind}
	for _, entry := range reflect.ValueOf(entries).Seq2() {
		t.names = append(t.names, entry.FieldByName("Name").String())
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

// translator carries inputs and state from the recorded game into another.
type translator struct {
	from, to *rules.Rules
	tables   map[reflect.Type]*table // of the recorded game
}

func newTranslator(from, to *rules.Rules) *translator {
	t := &translator{from: from, to: to, tables: tablesOf(from)}
	for index, other := range tablesOf(to) {
		own := t.tables[index]
		for _, name := range own.names {
			own.to = append(own.to, slices.Index(other.names, name)) // None is -1 too
		}
	}
	// A game that names no scenes has only a first one.
	if from.Scenes[0].Name == "" || to.Scenes[0].Name == "" {
		tableOf[rules.SceneID](t).to[0] = 0
	}
	return t
}

func tableOf[ID any](t *translator) *table { return t.tables[reflect.TypeFor[ID]()] }

// placeOf returns an index as the other game has it, or None.
func placeOf[ID ~int32](t *translator, id ID) ID { return ID(tableOf[ID](t).to[id]) }

// input rewrites in, or else names what the other game lacks.
func (t *translator) input(w *core.World, in *core.Input) (lacks string) {
	t.values(&in.Values)
	switch in.Kind {
	case core.InputRequest, core.InputGrant, core.InputRevoke:
		return t.carry(&in.Ability)
	case core.InputSpawn:
		if in.Carryover != nil {
			in.Carryover, _ = t.entity(w, in.Carryover)
		}
		return cmp.Or(t.carry((*rules.UnitID)(&in.Def)), t.carry(&in.Team))
	case core.InputApply, core.InputRemove:
		return t.carry((*rules.EffectID)(&in.Def))
	case core.InputTeam:
		return t.carry(&in.Team)
	case core.InputSetBase:
		return t.carry((*rules.AttrID)(&in.Def))
	case core.InputSignal:
		return t.carry((*rules.TagID)(&in.Def))
	}
	return ""
}

// scenes returns a set as the other game has it, and names the scenes that it lacks. Its first stands in for a main one.
func (t *translator) scenes(set rules.SceneSet) (carried rules.SceneSet, lacking []string) {
	var ids []rules.SceneID
	for _, id := range set.IDs() {
		if lacks := t.carry(&id); lacks != "" {
			lacking = append(lacking, lacks)
		} else {
			ids = append(ids, id)
		}
	}
	return rules.NewSceneSet(max(placeOf(t, set.Main), 0), ids), lacking
}

// values drops those that the other game does not read.
func (t *translator) values(v *core.Values) {
	old := *v
	*v = core.Values{}
	for entry := range old.All {
		if t.carry((*callerID)(&entry.Name)) == "" {
			v.Put(entry)
		}
	}
}

// entity returns src as an entity of w, or else names what w's game lacks.
func (t *translator) entity(w *core.World, src *core.Entity) (e *core.Entity, lacks string) {
	e = new(core.Entity)
	e.CopyWithPrivate(src)
	p := &e.Private
	if p.BufferedUntil != 0 && placeOf(t, p.Buffered.Ability) == rules.None {
		p.Buffered, p.BufferedUntil = core.Request{}, 0
	}
	lacks = t.carry(e)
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
		id, base := placeOf(t, start.Attr), src.Attrs[start.Attr].Base
		if base != start.Value && id != rules.None && unit.Has[id] {
			e.Attrs[id].Base = base
		}
	}
	return e, ""
}

// object returns nil if the other game has no such object.
func (t *translator) object(src *core.Object) *core.Object {
	o := new(core.Object)
	o.CopyFrom(src)
	if t.carry(o) != "" {
		return nil
	}
	def := &t.to.Objects[o.Def]
	o.TargetLost = o.TargetLost && def.Steers()
	if def.Chain == nil {
		o.Hop = 0
	}
	if def.Watch == nil {
		o.Visitors = nil
	}
	o.Borrowed = o.Borrowed && t.to.HasReflections
	o.Captured = t.captures(src.Captured, t.from.Objects[src.Def].Captures, def.Captures)
	o.Sizes = t.sizes(src, def)
	return o
}

// sizes keeps what an object was launched with, for each size that a formula gives in the new rules.
func (t *translator) sizes(src *core.Object, def *rules.Object) (sizes []core.Value) {
	was := t.from.ObjectExtent(src.Def, src.Sizes)
	for _, varying := range def.Varying {
		sizes = append(sizes, varying.Size.Fit(was.OfObject(varying.Size)))
	}
	return sizes
}

// carry rewrites each index at or under pointer, known by its type, or else names what the other game lacks.
// From a list, it drops the entries that the other game cannot hold.
func (t *translator) carry(pointer any) (lacks string) {
	v := reflect.ValueOf(pointer).Elem()
	table := t.tables[v.Type()]
	switch {
	case table != nil && v.Int() != rules.None:
		place := table.to[v.Int()]
		if place == rules.None {
			return table.kind + " " + table.names[v.Int()]
		}
		v.SetInt(int64(place))
	case v.Type() == reflect.TypeFor[core.Values]():
		t.values(pointer.(*core.Values))
	case v.Type() == reflect.TypeFor[core.Request]() && v.IsZero(): // there is none
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				lacks = cmp.Or(lacks, t.carry(value.Addr().Interface()))
			}
			if field.Tag.Get("state") == "sorted" {
				sortByKey(value)
			}
		}
	case v.Kind() == reflect.Array:
		for _, entry := range v.Seq2() {
			lacks = cmp.Or(lacks, t.carry(entry.Addr().Interface()))
		}
	case v.Kind() == reflect.Slice:
		kept := reflect.Zero(v.Type()) // a new list, since the recorded world may share the old
		for _, entry := range v.Seq2() {
			longer := reflect.Append(kept, entry)
			if t.entry(longer.Index(kept.Len()).Addr().Interface()) {
				kept = longer
			}
		}
		v.Set(kept)
	}
	return lacks
}

func sortByKey(list reflect.Value) {
	key, _ := keyOf(list.Type().Elem())
	keyAt := func(i int) int64 { return list.Index(i).FieldByIndex(key.Index).Int() }
	sort.Slice(list.Interface(), func(i, j int) bool { return keyAt(i) < keyAt(j) })
}

// entry rewrites one entry of a list, and reports whether it stays.
func (t *translator) entry(pointer any) bool {
	switch p := pointer.(type) {
	case *core.Effect:
		return t.effect(p)
	case *core.Running:
		return t.running(p)
	case *core.Course:
		return len(t.from.Actions) == len(t.to.Actions) && t.carry(p) == "" // it names its action by number
	case *core.Charges:
		return t.charges(p)
	}
	return t.carry(pointer) == ""
}

func (t *translator) running(run *core.Running) bool {
	was := &t.from.Abilities[run.Ability]
	if t.carry(run) != "" {
		return false
	}
	now := &t.to.Abilities[run.Ability]
	samePlan := len(now.Phases) == len(was.Phases) && now.Holds() == was.Holds() && now.Hold.Waits == was.Hold.Waits
	return now.Kind == was.Kind && samePlan && (now.Period == 0) == (was.Period == 0)
}

func (t *translator) charges(c *core.Charges) bool {
	was := t.from.Abilities[c.Ability].Charges
	if t.carry(c) != "" {
		return false
	}
	if now := t.to.Abilities[c.Ability].Charges; now < was {
		c.Spent = min(c.Spent, now)
	}
	return c.Spent > 0
}

func (t *translator) effect(fx *core.Effect) bool {
	old, was := *fx, &t.from.Effects[fx.Def]
	if placeOf(t, fx.Team) == rules.None {
		fx.Team = 0 // it outlives its source's team
	}
	if t.carry(fx) != "" {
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
	return was.Op == now.Op && placeOf(t, was.Attr) == now.Attr && !newConstant
}

// captures reorders a source's captured values. Those that were not captured are 0.
func (t *translator) captures(values []core.Value, was, now []rules.AttrID) []core.Value {
	carried := make([]core.Value, len(now))
	for i, attr := range was {
		if place := slices.Index(now, placeOf(t, attr)); place >= 0 {
			carried[place] = values[i]
		}
	}
	return carried
}
