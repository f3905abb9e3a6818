package worth

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// launch weighs a projectile or an area, which goes to e or else to the aim.
func (j *Judge) launch(outer *scope, action *rules.Action, e *core.Entity) {
	def := &j.w.Rules.Objects[action.Object]
	s, x := outer.finding(&def.Filter), j.extent(outer, action.Object, e)
	if e != nil && e.Position != s.origin {
		s.aim, s.dir = e.Position, j.heading(s.origin, e.Position)
	}
	s.dir = space.Rotate(s.dir, action.Yaw)
	if def.Area {
		j.place(s, def, &x, e)
	} else {
		j.shoot(s, def, &x, e)
	}
}

func (j *Judge) extent(s *scope, id rules.ObjectID, e *core.Entity) rules.Extent {
	var sizes []value
	for _, varying := range j.w.Rules.Objects[id].Varying {
		sizes = append(sizes, varying.Size.Fit(j.estimate(varying.Formula, s, e)))
	}
	return j.w.Rules.ObjectExtent(id, sizes)
}

func (j *Judge) place(s *scope, def *rules.Object, x *rules.Extent, e *core.Entity) {
	if e != nil {
		s.aim = e.Position
	}
	s.narrow(s.throw + depth(x.Shape))
	s.origin = s.aim
	if j.covers(def, s.aim) {
		j.searches = true
		return
	}
	pulses := j.beats(s, rules.Constant(value(x.Lifetime)*one), def.Period)
	from := j.search(s, &def.Filter, query{shape: x.Shape, center: s.aim, dir: s.dir, limit: rules.NoLimit, throughWalls: def.ThroughWalls})
	j.visit(from, func(e *core.Entity) { j.inside(s, def, e, pulses) })
	// A wall, or a screen against shots, goes between the player and an enemy.
	screens := def.Barrier != nil && j.Retreats || def.Guard != nil && j.isShotAt(j.self)
	if screens && j.only == nil && j.isTowardFoe(s.aim) {
		j.credit(s, nil, status)
	}
	s.target = nil
	j.run(s, def.OnEnd)
}

// covers reports whether the player has an area of that kind at a place already.
func (j *Judge) covers(def *rules.Object, at vec) bool {
	return j.only == nil && slices.ContainsFunc(j.w.Objects, func(o *core.Object) bool {
		return !o.Gone && &j.w.Rules.Objects[o.Def] == def && o.Key.Entity == j.self.ID && o.Position.Dist(at) < one
	})
}

func (j *Judge) isTowardFoe(at vec) bool {
	foe := j.w.Entity(j.Foe)
	return foe != nil && at.Dist(foe.Position) <= j.self.Position.Dist(foe.Position)
}

// inside weighs what an area does to one who is in it.
func (j *Judge) inside(outer *scope, def *rules.Object, e *core.Entity, pulses int) {
	s := *outer
	s.target, s.aimedAt = e, e
	if def.Watch != nil {
		j.run(&s, def.Watch.OnEnter)
	}
	s.times = pulses
	j.run(&s, def.OnHit)
}

// shoot takes the others to stand still, and a projectile to fly straight unless it homes.
func (j *Judge) shoot(s *scope, def *rules.Object, x *rules.Extent, target *core.Entity) {
	flight := x.Range
	if flight == 0 {
		flight = min(x.Speed.Mul(j.seconds(value(x.Lifetime)*one)), Far)
	}
	s.narrow(flight)
	filter := def.Filter
	filter.Relations &^= rules.Self
	path := query{shape: space.Shape{Kind: space.Ray, Length: flight, Radius: x.Radius}, center: s.origin, dir: s.dir, limit: def.MaxHits, throughWalls: def.ThroughWalls}
	homes := def.Homing && target != nil
	if homes {
		path.limit = rules.NoLimit
	}
	var last *core.Entity
	hit := func(outer *scope, e *core.Entity) {
		s := *outer
		s.target, s.aimedAt, s.origin, s.aim = e, e, e.Position, e.Position
		j.run(&s, def.OnHit)
	}
	j.visit(j.search(s, &filter, path), func(e *core.Entity) {
		if !homes || e == target {
			hit(s, e)
			last = e
		}
	})
	if def.Chain != nil && last != nil {
		j.chain(s, def.Chain, &filter, last, hit)
	}
	if len(def.OnEnd) == 0 {
		return
	}
	end := j.w.TerrainFor(s.source).Reach(s.origin, j.w.Scenery.Ahead(s.origin, s.dir, flight))
	if last != nil {
		end = last.Position
	}
	s.target, s.origin, s.aim = nil, end, end
	j.run(s, def.OnEnd)
}

// handle weighs an action that removes, sets off or turns back objects.
func (j *Judge) handle(s *scope, action *rules.Action) {
	if j.searches = true; j.only != nil {
		return
	}
	shape, center := j.measure(action.Extent(), action.VaryingShape, s, s.target).Shape, s.origin
	if action.AtAim {
		center = s.aim
	}
	for _, o := range j.w.Objects {
		reached := action.To != rules.ToShape || shape.Touches(center, s.dir, o.Position, 0)
		switch {
		case o.Gone || !reached || !action.Handling.Takes(o.Def):
		case j.IsHostile(o) && action.Handling.Relations&rules.Enemy != 0:
			j.credit(s, nil, status)
		case o.Key.Entity == j.self.ID && action.Handling.Fate == rules.Detonate:
			blast := *s
			blast.target, blast.origin, blast.aim = nil, o.Position, o.Position
			blast.depth++
			j.run(&blast, j.w.Rules.Objects[o.Def].OnEnd)
		}
	}
}

// IsHostile reports whether an object is an enemy's.
func (j *Judge) IsHostile(o *core.Object) bool {
	return core.Relation(o.Key.Entity, o.Team, j.self) == rules.Enemy
}

// isShotAt reports whether an enemy's projectile flies toward e.
func (j *Judge) isShotAt(e *core.Entity) bool {
	path := space.Shape{Kind: space.Ray, Length: engagement, Radius: one}
	return slices.ContainsFunc(j.w.Objects, func(o *core.Object) bool {
		return !o.Gone && !j.w.Rules.Objects[o.Def].Area && j.IsHostile(o) && path.Touches(o.Position, o.Facing, e.Position, j.w.Radius(e))
	})
}
