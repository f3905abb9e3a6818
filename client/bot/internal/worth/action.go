package worth

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

func (j *Judge) run(s *scope, actions []rules.ActionID) {
	for _, id := range actions {
		if j.steps++; j.steps > maxSteps || s.depth > maxDepth {
			return
		}
		j.runAction(s, &j.w.Rules.Actions[id])
	}
}

func (j *Judge) runAction(s *scope, action *rules.Action) {
	switch {
	case action.Kind == rules.HandleObjects:
		j.handle(s, action)
	case action.Kind == rules.Dash:
		j.dash(s, action)
	case action.To == rules.ToSelf:
		j.actOn(s, action, s.source)
	case action.To == rules.ToTarget:
		j.actOn(s, action, s.target)
	case action.To == rules.ToShape:
		j.actOnShape(s, action)
	case action.To == rules.ToSubject && action.Subject == rules.Aim:
		j.actOn(s, action, s.aimedAt)
	case action.To == rules.ToSubject: // a summoner, a team or the match, to which a player gives only what it wants to
		j.credit(s, s.source, trifle)
	default:
		for _, e := range j.Near() {
			summoned := s.source != nil && e.Summoner == s.source.ID
			if filter := action.Searched(); (summoned || action.To == rules.ToEveryone) && j.picks(s, &filter, e) {
				j.actOn(s.finding(&filter), action, e)
			}
		}
	}
}

func (j *Judge) actOnShape(outer *scope, action *rules.Action) {
	filter := action.Searched()
	s, x := outer.finding(&filter), j.measure(action.Extent(), action.VaryingShape, outer, outer.target)
	center, reach := s.origin, depth(x.Shape)
	if action.AtAim {
		center, reach = s.aim, reach+s.throw
	}
	s.narrow(reach)
	from := j.search(s, &filter, query{shape: x.Shape, center: center, dir: s.dir, limit: x.Limit, throughWalls: action.ThroughWalls})
	j.visit(from, func(e *core.Entity) { j.actOn(s, action, e) })
}

// depth returns how far ahead a shape reaches.
func depth(shape space.Shape) value {
	if shape.Kind == space.Box {
		return shape.Length
	}
	return shape.Reach()
}

type query struct {
	shape        space.Shape
	center, dir  vec
	limit        int // or rules.NoLimit
	throughWalls bool
}

// search puts those in a shape on the stack, nearest first, and returns where they begin.
func (j *Judge) search(s *scope, f *rules.Filter, q query) (from int) {
	from, j.searches = len(j.found), true
	if j.only != nil {
		if j.picks(s, f, j.only) {
			j.found = append(j.found, j.only)
		}
		return from
	}
	for _, e := range j.Near() {
		touched := j.w.Scenery.Touches(q.shape, q.center, q.dir, e.Position, j.w.Radius(e))
		if _, isWall := j.w.EdgeOf(e, q.center); isWall && !touched {
			edge, _ := j.w.EdgeOf(e, q.center)
			touched = j.w.Scenery.Touches(q.shape, q.center, q.dir, edge, 0)
		}
		if touched && j.picks(s, f, e) && (q.throughWalls || j.w.InSight(s.source, q.center, e, e.Position)) {
			j.found = append(j.found, e)
		}
	}
	slices.SortStableFunc(j.found[from:], func(a, b *core.Entity) int {
		return cmp.Compare(q.center.Dist(a.Position), q.center.Dist(b.Position))
	})
	if q.limit != rules.NoLimit {
		j.found = j.found[:min(len(j.found), from+q.limit)]
	}
	return from
}

// visit goes through the stack from an index on, and takes that part off.
func (j *Judge) visit(from int, do func(*core.Entity)) {
	for i, to := from, len(j.found); i < to; i++ {
		do(j.found[i])
	}
	j.found = j.found[:from]
}

// actOn weighs an action for one recipient, which only an action that takes a place can do without.
func (j *Judge) actOn(outer *scope, action *rules.Action, e *core.Entity) {
	tested := cmp.Or(e, outer.source)
	if tested == nil || e == nil && !action.TakesPlace() && action.Kind != rules.RunGroup || e != nil && action.Filter.Relations&outer.relation(e) == 0 {
		return
	}
	s := *outer
	s.depth++
	if e != outer.target {
		s.target, s.sides = e, rules.Anyone
	}
	if outer.found {
		s.sides = outer.sides
	}
	s.sides &= action.Filter.Relations
	if !j.meets(outer, &action.Filter.Require, tested) {
		j.run(&s, action.Else)
		return
	}
	x := j.measure(action.Extent(), action.Varying, outer, e)
	s.level = cmp.Or(x.Level, s.level)
	j.assign(&s, action, e)
	j.act(&s, action, &x, e)
	if action.Chain != nil && e != nil {
		j.chain(&s, action.Chain, &action.Filter, e, func(s *scope, next *core.Entity) { j.act(s, action, &x, next) })
	}
}

func (j *Judge) act(s *scope, action *rules.Action, x *rules.Extent, e *core.Entity) {
	switch action.Kind {
	case rules.ApplyEffect:
		j.effect(s, action.Effect, e)
	case rules.CreateObject:
		j.launch(s, action, e)
	case rules.Knockback:
		j.knockBack(s, x.Distance, e)
	case rules.SpawnUnits:
		j.spawn(s, action.Spawn, e)
	case rules.Despawn:
		if j.IsEnemy(e) {
			j.credit(s, e, fullLife)
		}
	case rules.GrantAbility:
		old := j.w.Level(e, action.Grant.Ability)
		j.credit(s, e, j.stake(e)*status*Points(cmp.Compare(action.Grant.Op.Apply(old, x.Grant), old)))
	case rules.Remember:
		if e == j.self && j.isEngaged(e) && !j.Retreats {
			j.credit(s, e, trifle)
		}
	case rules.ReturnTo:
		if e == j.self && j.Retreats {
			j.credit(s, e, escape)
		}
	case rules.UseThing:
		j.useThing(s, e)
	case rules.RunGroup:
		j.run(s, action.Do)
	}
}

// chain goes on from e to the nearest that it has not reached.
func (j *Judge) chain(outer *scope, chain *rules.Chain, filter *rules.Filter, e *core.Entity, do func(*scope, *core.Entity)) {
	if j.only != nil {
		return
	}
	const most = 4
	s, reached := *outer, []*core.Entity{e}
	hops, reach := j.estimate(chain.Hops, outer, e).Int(), j.estimate(chain.Range, outer, e)
	for range min(hops, most) {
		last := reached[len(reached)-1]
		next := j.nearest(last.Position, reach, func(o *core.Entity) bool {
			return j.stake(o) == j.stake(e) && !slices.Contains(reached, o) && j.picks(&s, filter, o)
		})
		if next == nil {
			return
		}
		reached, s.target = append(reached, next), next
		s.hop++
		do(&s, next)
	}
}

// useThing weighs what a thing does for its user.
func (j *Judge) useThing(s *scope, thing *core.Entity) {
	use := j.w.UseOf(thing)
	if use == nil {
		return
	}
	actions := use.Actions
	j.run(s, actions)
	// What it does to the rest of the world may be out of view.
	reachesOut := func(id rules.ActionID) bool {
		action := &j.w.Rules.Actions[id]
		return action.To != rules.ToSelf && action.Kind != rules.Despawn
	}
	isSwitch := len(actions) == 0 || slices.ContainsFunc(actions, reachesOut)
	if thing.ID == j.Objective || isSwitch && j.Tries(thing) {
		j.own, j.searches = max(j.own, 0), false
		j.other = max(j.other, 0)
		j.credit(s, thing, errand)
	}
}

// spawn is for a fight, and for when the source has fewer than it may. A cap that is hidden counts as 1.
func (j *Judge) spawn(s *scope, spawn *rules.Spawn, e *core.Entity) {
	if j.only != nil || s.source != j.self || !j.isEngaged(j.self) {
		return
	}
	room, known := j.evaluate(spawn.Cap, s, e)
	if !known {
		room = one
	}
	for _, o := range j.near {
		if o.Unit == spawn.Unit && o.Summoner == j.self.ID && !o.Dead {
			room -= one
		}
	}
	if len(spawn.Cap) == 0 || room > 0 {
		j.credit(s, j.self, summon)
	}
}
