package playback

import (
	"cmp"
	"slices"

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
		t.names, t.to = append(t.names, name(&from[i])), append(t.to, place)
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
	for i, place := range t.callers.to {
		if place != rules.None {
			v.Of[place] = old.Of[i]
			v.Set |= (old.Set >> i & 1) << place
			v.Hidden |= (old.Hidden >> i & 1) << place
			v.Personal |= (old.Personal >> i & 1) << place
		}
	}
}

// keep returns a new list of the entries that rewrite accepts.
func keep[T any](list []T, rewrite func(*T) bool) (kept []T) {
	for _, entry := range list {
		if rewrite(&entry) {
			kept = append(kept, entry)
		}
	}
	return kept
}

// entity returns src as an entity of w, or else names what w's game lacks.
// It leaves out the effects and abilities that are no longer there.
func (t *translator) entity(w *core.World, src *core.Entity) (e *core.Entity, lacks string) {
	unit, team := src.Unit, src.Team
	if lacks = cmp.Or(carry(&t.units, &unit), carry(&t.teams, &team)); lacks != "" {
		return nil, lacks
	}
	e = w.Blank(src.ID, unit, false)
	e.Team, e.Prefix, e.Pose, e.Carried, e.Motion, e.Warps = team, src.Prefix, src.Pose, src.Carried, src.Motion, src.Warps
	e.Dead, e.RespawnAt = src.Dead, src.RespawnAt
	for _, start := range t.from.Units[src.Unit].Attributes {
		// One that is still at its starting value takes the new starting value.
		id, base := start.Attr, src.Attrs[start.Attr].Base
		if base != start.Value && carry(&t.attrs, &id) == "" && t.to.Units[unit].Has[id] {
			e.Attrs[id].Base = base
		}
	}
	e.Effects, e.Parts = keep(src.Effects, t.effect), keep(src.Parts, t.effect)
	e.Running = keep(src.Running, func(run *core.Running) bool {
		t.values(&run.Values)
		was := &t.from.Abilities[run.Ability]
		if carry(&t.abilities, &run.Ability) != "" {
			return false
		}
		now := &t.to.Abilities[run.Ability]
		return now.Kind == was.Kind && (now.Period == 0) == (was.Period == 0)
	})
	e.Grants = keep(src.Grants, func(g *rules.Grant) bool { return carry(&t.abilities, &g.Ability) == "" })
	slices.SortFunc(e.Grants, func(a, b rules.Grant) int { return cmp.Compare(a.Ability, b.Ability) })
	e.Cooldowns = keep(src.Cooldowns, func(cd *core.Cooldown) bool { return carry(&t.tags, &cd.Tag) == "" })
	slices.SortFunc(e.Cooldowns, func(a, b core.Cooldown) int { return cmp.Compare(a.Tag, b.Tag) })
	e.Charges = keep(src.Charges, func(c *core.Charges) bool {
		was := t.from.Abilities[c.Ability].Charges
		if carry(&t.abilities, &c.Ability) != "" {
			return false
		}
		if now := t.to.Abilities[c.Ability].Charges; now < was {
			c.Spent = min(c.Spent, now)
		}
		return c.Spent > 0
	})
	slices.SortFunc(e.Charges, func(a, b core.Charges) int { return cmp.Compare(a.Ability, b.Ability) })

	e.Private = src.Private
	p := &e.Private
	if t.to.Units[unit].Fly {
		p.Air = core.Air{}
	}
	p.Queue, p.Trail, p.Memory = keep(p.Queue, t.request), slices.Clone(p.Trail), slices.Clone(p.Memory)
	p.StartedFull = keep(p.StartedFull, func(attr *rules.AttrID) bool { return carry(&t.attrs, attr) == "" })
	if p.BufferedUntil != 0 && !t.request(&p.Buffered) {
		p.Buffered, p.BufferedUntil = core.Request{}, 0
	}
	return e, ""
}

func (t *translator) leaver(l *core.Leaver) bool {
	l.Attrs = keep(l.Attrs, func(a *rules.Start) bool { return carry(&t.attrs, &a.Attr) == "" })
	l.Tags = keep(l.Tags, func(tag *rules.TagID) bool { return carry(&t.tags, tag) == "" })
	return true
}

func (t *translator) request(r *core.Request) bool {
	t.values(&r.Values)
	return carry(&t.abilities, &r.Ability) == ""
}

func (t *translator) effect(fx *core.Effect) bool {
	old, was := *fx, &t.from.Effects[fx.Def]
	if carry(&t.effects, &fx.Def) != "" {
		return false
	}
	now := &t.to.Effects[fx.Def]
	t.values(&fx.Values)
	if carry(&t.teams, &fx.Team) != "" {
		fx.Team = 0
	}
	clear(fx.Magnitudes[:])
	for i, m := range now.Modifiers {
		fx.Magnitudes[i], _ = m.Magnitude.Const()
		if i < len(was.Modifiers) && was.Modifiers[i].Op == m.Op && t.attrs.to[was.Modifiers[i].Attr] == int(m.Attr) &&
			!changedConstant(was.Modifiers[i].Magnitude, m.Magnitude) {
			fx.Magnitudes[i] = old.Magnitudes[i]
		}
	}
	clear(fx.Captured[:])
	copy(fx.Captured[:], t.captures(old.Captured[:], was.Captures, now.Captures))
	fx.Stacks = min(fx.Stacks, max(now.Stacking.Limit, 1))
	return now.Lifetime == was.Lifetime && (now.Period == 0) == (was.Period == 0)
}

func changedConstant(was, now rules.Program) bool {
	_, constant := now.Const()
	return constant && !slices.Equal(was, now)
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

// object returns nil if the other game has no such object.
func (t *translator) object(src *core.Object) *core.Object {
	o := new(core.Object)
	o.CopyFrom(src)
	if cmp.Or(carry(&t.objects, &o.Def), carry(&t.teams, &o.Team)) != "" {
		return nil
	}
	o.TargetLost = o.TargetLost && t.to.Objects[o.Def].Homing
	t.values(&o.Values)
	o.Captured = t.captures(src.Captured, t.from.Objects[src.Def].Captures, t.to.Objects[o.Def].Captures)
	return o
}
