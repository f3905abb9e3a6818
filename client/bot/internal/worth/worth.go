// Package worth works out, from a client's rules and view, what the use of an ability would be worth to a player.
//
// It follows an ability's actions as the engine would, to those whom they would reach, and adds up points: for what is
// good for a friend or bad for an enemy, less the opposite. It changes nothing, and guesses what the client cannot know.
package worth

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

type (
	value = attributes.Value
	vec   = core.Vec
)

const one = attributes.One

// Points measure worth. Harm as great as the player's own full life is worth 100.
type Points float64

const (
	trifle   Points = 1 // enough to act on when there is nothing better
	change   Points = 5 // of an attribute other than life
	status   Points = 8 // a buff, a debuff, a push
	errand   Points = 10
	escape   Points = 15
	summon   Points = 20
	fullLife Points = 100
)

const (
	// Far stands for a reach with no limit.
	Far = 1000 * one
	// engagement is how near an enemy is to one who is in a fight.
	engagement = 12 * one
	// maxNear, maxSteps and maxDepth bound the work in a crowd, and in rules that loop.
	maxNear  = 32
	maxSteps = 512
	maxDepth = 8
)

// Stance is what the player is up to, which decides what a move or a switch is worth.
type Stance struct {
	// Foe is whom it fights, or 0, and Distance how far from that it wants to be.
	Foe      core.EntityID
	Distance value
	// Objective is the thing that the match wants used, or 0.
	Objective core.EntityID
	// Retreats says that it wants to get away from the nearest enemy.
	Retreats bool
	// Tries reports whether it would use a thing that gives it nothing, such as a switch.
	Tries func(thing *core.Entity) bool
}

// Judge weighs abilities for one player. Call Look in each frame that uses it.
type Judge struct {
	Stance

	w    *core.World
	self *core.Entity
	near []*core.Entity
	// fullLife is the player's, in units of the life attribute.
	fullLife value

	pass
	found []*core.Entity // a stack of the recipients of the actions in hand
}

// pass is the state of one appraisal.
type pass struct {
	// only, if set, is taken to be wherever the ability can reach it, with nobody else there.
	only  *core.Entity
	reach value // the furthest from which it has been reached to some good
	// renews counts the effects that are on already, to ask whether a running ability should go on.
	renews bool
	steps  int
	// searches says that an action has looked for recipients. own is what went to the source with no search.
	searches   bool
	own, other Points
}

// Look takes the view in. Entities from an earlier frame are no longer valid.
func (j *Judge) Look(w *core.World, self *core.Entity) {
	j.w, j.self, j.near = w, self, j.near[:0]
	for _, e := range w.Entities {
		if !w.Rules.Units[e.Unit].Bodiless {
			j.near = append(j.near, e)
		}
	}
	slices.SortFunc(j.near, func(a, b *core.Entity) int {
		return cmp.Or(cmp.Compare(self.Position.Dist(a.Position), self.Position.Dist(b.Position)), cmp.Compare(a.ID, b.ID))
	})
	j.fullLife = 100 * one
	if j.isMortal(self) {
		j.fullLife = max(j.ceiling(self, w.Rules.Life), one)
	}
}

// Bodies returns all in view, nearest first.
func (j *Judge) Bodies() []*core.Entity { return j.near }

// Near returns the nearest of them, with the player's own.
func (j *Judge) Near() []*core.Entity { return j.near[:min(len(j.near), maxNear)] }

// Aim is what a request is aimed at. The ability says which part counts.
type Aim struct {
	Entity *core.Entity
	// Point also gives a direction.
	Point vec
}

// Use returns what a request would be worth now. It does not ask whether the ability is ready.
func (j *Judge) Use(ability rules.AbilityID, aim Aim) Points {
	j.pass = pass{}
	return j.ability(ability, aim)
}

// Continue returns what it is worth to let a channel or toggle run on.
func (j *Judge) Continue(ability rules.AbilityID, aim Aim) Points {
	j.pass = pass{renews: true}
	return j.ability(ability, aim)
}

// Prospect returns what an ability would be worth on e if that were in reach, and how far the reach is.
func (j *Judge) Prospect(ability rules.AbilityID, e *core.Entity) (Points, attributes.Value) {
	j.pass = pass{only: e}
	return j.ability(ability, Aim{Entity: e, Point: e.Position}), j.reach
}

// Standing returns what it is worth to be in an area.
func (j *Judge) Standing(o *core.Object) Points {
	j.pass = pass{only: j.self}
	s := scope{source: j.w.Entity(o.Key.Entity), team: o.Team, level: max(o.Level, 1), values: o.Values, sides: rules.Anyone}
	if def := &j.w.Rules.Objects[o.Def]; j.picks(&s, &def.Filter, j.self) {
		j.inside(s.finding(&def.Filter), def, j.self, 1)
	}
	return j.other
}

// Visiting returns what a thing's passives do for a player who comes near, as loot that is walked over does, and from how far.
func (j *Judge) Visiting(thing *core.Entity) (Points, attributes.Value) {
	j.pass = pass{only: j.self}
	for _, grant := range j.w.Rules.Units[thing.Unit].Abilities {
		if def := &j.w.Rules.Abilities[grant.Ability]; def.StartedBy == rules.ByGrant {
			s := scope{source: thing, team: thing.Team, level: grant.Level, target: thing, sides: rules.Anyone, reach: Far}
			j.run(&s, def.OnCommit)
			j.run(&s, def.OnPulse)
		}
	}
	return j.other, j.reach
}

func (j *Judge) ability(id rules.AbilityID, aim Aim) Points {
	def := &j.w.Rules.Abilities[id]
	s, aimable := j.aimed(id, aim)
	if !aimable {
		return 0
	}
	j.run(&s, def.OnCommit)
	j.run(&s, def.OnFinish)
	pulsing := s
	pulsing.times = j.beats(&s, def.Duration, def.Period)
	j.run(&pulsing, def.OnPulse)
	if j.isOpaque(def) {
		j.guessAt(&s)
	}
	// What comes with a blast or a shot is no reason to waste it.
	if j.searches && j.other <= 0 {
		return j.other
	}
	return j.own + j.other
}

// isOpaque reports whether an ability's point lies outside the rules that a client has: in Go code, an event or a cue.
func (j *Judge) isOpaque(def *rules.Ability) bool {
	tells := func(id rules.ActionID) bool { return j.w.Rules.Actions[id].Kind != rules.SendSignal }
	told := slices.ContainsFunc(def.OnCommit, tells) || slices.ContainsFunc(def.OnPulse, tells) || slices.ContainsFunc(def.OnFinish, tells)
	return def.Scripted || !told
}

// guessAt takes an opaque ability to be for a fight, and for an enemy if it may be aimed at one.
func (j *Judge) guessAt(s *scope) {
	e := cmp.Or(j.only, s.target, j.self)
	forEnemies := s.sides&rules.Enemy != 0 && s.target != j.self
	switch {
	case j.only != nil && e != s.target && s.target != nil:
	case j.IsEnemy(e), s.target == nil && j.only == nil && j.aimsAtEnemy(s), !forEnemies && j.stake(e) > 0 && j.isEngaged(e):
		j.credit(s, e, trifle)
	}
}

func (j *Judge) aimsAtEnemy(s *scope) bool {
	return slices.ContainsFunc(j.Near(), func(e *core.Entity) bool {
		return j.IsEnemy(e) && e.Position == s.aim && j.w.InSight(j.self, s.origin, e, e.Position)
	})
}

// credit enters the worth of what has reached e.
func (j *Judge) credit(s *scope, e *core.Entity, worth Points) {
	worth *= Points(max(s.times, 1))
	incidental := e == s.source && !s.found
	switch {
	case j.only != nil && e != j.only && s.aimedAt != j.only: // it would come about with or without that one
		return
	case incidental:
		j.own += worth
	default:
		j.other += worth
	}
	if worth > 0 {
		j.reach = max(j.reach, s.reach)
	}
}
