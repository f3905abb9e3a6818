package ruleset

import (
	"maps"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Caller values are followed backward, from each formula that reads one to the actions that set it. That gives the values
// which each effect, ability, projectile and area needs, those which each action must keep, and those which nothing supplies.

// valueUser is an effect, ability, projectile or area.
type valueUser struct {
	kind string
	at   *node
	// needs has the caller values that it reads or passes on, each with the name of a reader that fails without it.
	needs map[int]string
	// causes are the actions that apply or launch it.
	causes []valueSource
}

// mayBeMissing stands in place of a reader for a value that nothing fails without: an input, or the magnitude of an event.
const mayBeMissing = ""

// anAction stands in place of a reader that has no name.
const anAction = "an action"

// valueSource is an action, with what runs it.
type valueSource struct {
	action *rules.Action
	owner  *valueUser
}

func newValueUsers(kind string, table *node) []*valueUser {
	return collect(table, func(n *node) *valueUser { return &valueUser{kind: kind, at: n, needs: map[int]string{}} })
}

func (u *valueUser) causedBy(source valueSource) { u.causes = append(u.causes, source) }

func (u *valueUser) read(reader string, formulas ...rules.Program) {
	for name := range slices.Concat(formulas...).CallerReads {
		u.need(name, reader)
	}
}

func (u *valueUser) need(name int, reader string) {
	earlier, known := u.needs[name]
	firstToFail := earlier == mayBeMissing && reader != mayBeMissing
	if known && !firstToFail || u.overLimit() {
		return
	}
	u.needs[name] = reader
	if u.overLimit() {
		return // the fault is its own, and not that of all which lead to it
	}
	for _, cause := range u.causes {
		action := cause.action
		if sets(action, name) {
			continue
		}
		if len(action.Values) > 0 && !slices.Contains(action.Keeps, name) { // several abilities may share a use's action
			action.Keeps = append(action.Keeps, name)
		}
		cause.owner.need(name, reader)
	}
}

func (u *valueUser) overLimit() bool { return len(u.needs) > rules.MaxCallerValues }

func sets(action *rules.Action, name int) bool {
	return slices.ContainsFunc(action.Values, func(v rules.Assignment) bool { return v.Index == name })
}

// linkValues sets each action's Keeps, and reports what needs too many caller values or one that nothing supplies.
func (l *loader) linkValues(root *node) {
	r := l.rules
	effects := newValueUsers("effect", root.get("effects"))
	objects := slices.Concat(newValueUsers("projectile", root.get("projectiles")), newValueUsers("area", root.get("areas")))
	abilities := newValueUsers("ability", root.get("abilities"))
	events := &valueUser{needs: map[int]string{}} // stands for all that actions send

	var sources []valueSource
	own := func(owner *valueUser, lists ...[]rules.ActionID) {
		for _, id := range slices.Concat(lists...) {
			sources = append(sources, valueSource{&r.Actions[id], owner})
		}
	}
	for id, e := range r.Effects {
		own(effects[id], e.OnApply, e.OnOverflow, e.OnExpire)
	}
	for id, o := range r.Objects {
		own(objects[id], o.Actions())
	}
	for id, a := range r.Abilities {
		own(abilities[id], a.OnCommit, a.OnPulse, a.OnFinish)
	}
	sources = ownBranches(r, sources)
	for _, source := range sources {
		switch action := source.action; action.Kind {
		case rules.ApplyEffect:
			effects[action.Effect].causedBy(source)
		case rules.CreateObject:
			objects[action.Object].causedBy(source)
		case rules.SendSignal:
			events.causedBy(source)
		}
	}

	for id, u := range abilities {
		u.read(u.at.key, r.Abilities[id].Formulas()...)
	}
	for id, u := range effects {
		u.read(u.at.key, r.Effects[id].Formulas()...)
	}
	for id, u := range objects {
		u.read(u.at.key, r.Objects[id].Filter.Require.When)
		u.read(u.at.key, formulasOf(r.Objects[id].Varying)...)
		r.Objects[id].Chain.EachFormula(func(p *rules.Program) { u.read(u.at.key, *p) })
	}
	for _, source := range sources {
		source.owner.read(anAction, formulasOf(source.action.VaryingShape, source.action.Varying)...)
		source.action.Spawn.EachFormula(func(p *rules.Program) { source.readAfterValues("a spawn", *p) })
		if c := source.action.Course; c != nil {
			source.owner.read("an action", c.Radius, c.Filter.Require.When)
		}
		source.action.Chain.EachFormula(func(p *rules.Program) { source.owner.read("an action", *p) })
		source.owner.read("an action", source.action.Filter.Require.When, source.action.Chance)
		for _, v := range source.action.Values {
			source.owner.read(anAction, v.Value)
		}
	}
	events.need(rules.CallerMagnitude, mayBeMissing)

	l.checkHeld(abilities)
	for id, u := range abilities {
		l.supplyAbility(u, &r.Abilities[id])
	}
	for id, n := range root.get("units").entries() {
		for _, effect := range r.Units[id].Effects {
			l.warnOfUnsupplied(n, effects[effect])
		}
	}
	l.checkValueLimits(slices.Concat(effects, objects, abilities), sources)
}

// supplyAbility adds the values that an ability is given, whether it reads them or not, and warns of those that it lacks.
func (l *loader) supplyAbility(u *valueUser, a *rules.Ability) {
	for _, in := range a.Inputs {
		u.needs[in.Index] = mayBeMissing
	}
	if a.StartedBy == rules.ByTrigger {
		u.needs[rules.CallerMagnitude] = mayBeMissing
	}
	// Go code can supply any, so an ability that only it can start is left out.
	if a.Requestable() || a.StartedBy != rules.ByRequest {
		l.warnOfUnsupplied(u.at, u)
	}
}

func (l *loader) warnOfUnsupplied(origin *node, u *valueUser) {
	for _, name := range slices.Sorted(maps.Keys(u.needs)) {
		if reader := u.needs[name]; reader != mayBeMissing && l.callers.names[name] != rules.HeldName {
			l.warn(origin, `%s reads caller.%s, which nothing on the way from %s supplies, so it will be refused; set it in an action's "values" or the ability's "inputs"`,
				reader, l.callers.names[name], origin.key)
		}
	}
}

func (l *loader) checkValueLimits(users []*valueUser, sources []valueSource) {
	check := func(u *valueUser, what string, values []int) {
		if len(values) <= rules.MaxCallerValues {
			return
		}
		names := mapped(values[:rules.MaxCallerValues+1], func(name int) string { return l.callers.names[name] })
		l.fault(u.at, "%s %s %s more than the limit of %d caller values: %s", u.kind, u.at.key, what, rules.MaxCallerValues, strings.Join(names, ", "))
	}
	for _, u := range users {
		check(u, "reads or passes on", slices.Sorted(maps.Keys(u.needs)))
	}
	for _, source := range sources {
		set := mapped(source.action.Values, func(v rules.Assignment) int { return v.Index })
		check(source.owner, "has an action that passes on", slices.Concat(source.action.Keeps, set))
	}
}

// graph holds the edges that leave each vertex.
type graph map[int][]edge

type edge struct {
	to int
	at *node // what makes the edge
}

func (g graph) add(from, to int, at *node) {
	if from != rules.None {
		g[from] = append(g[from], edge{to: to, at: at})
	}
}

// cycles calls found with each edge that closes a cycle, and the vertices around that cycle. Without those edges the
// graph has none.
func (g graph) cycles(vertices int, found func(closing edge, around []int)) {
	const done = -1
	position := make([]int, vertices) // in path, counting from 1
	var path []int
	var visit func(v int)
	visit = func(v int) {
		path = append(path, v)
		position[v] = len(path)
		for _, e := range g[v] {
			if at := position[e.to]; at == 0 {
				visit(e.to)
			} else if at != done {
				found(e, path[at-1:])
			}
		}
		path, position[v] = path[:len(path)-1], done
	}
	for v := range vertices {
		if position[v] == 0 {
			visit(v)
		}
	}
}

func (l *loader) objectVertex(id int) int { return len(l.effects.names) + id }

func (l *loader) checkCycles() {
	l.dependencies.cycles(len(l.attributes.names), func(closing edge, around []int) {
		l.fault(closing.at, "bounds or live magnitudes form a cycle, in which each attribute is computed from the next: %s",
			describeCycle(around, l.attributes.names))
	})
	causes := slices.Concat(l.effects.names, l.objects.names)
	l.causes.cycles(len(causes), func(closing edge, around []int) {
		l.fault(closing.at, "these actions form a cycle, which only onExpire may do: %s", describeCycle(around, causes))
	})
}

func describeCycle(around []int, names []string) string {
	const shown = 12
	steps := mapped(around[:min(len(around), shown)], func(v int) string { return names[v] })
	if len(around) > shown {
		steps = append(steps, "...")
	}
	return strings.Join(append(steps, steps[0]), " -> ")
}
