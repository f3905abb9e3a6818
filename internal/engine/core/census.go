package core

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// census counts the living who own a tag. One is taken when a formula first asks, and kept up from then on.
type census struct {
	tag    rules.TagID
	teams  map[EntityID]rules.TeamID // of those counted
	byTeam []int
}

func (w *World) censusOf(tag rules.TagID) *census {
	if c := Find(w.censuses, func(c *census) bool { return c.tag == tag }); c != nil {
		return c
	}
	c := census{tag: tag, teams: map[EntityID]rules.TeamID{}, byTeam: make([]int, len(w.Rules.Teams))}
	for _, e := range w.Entities {
		c.update(e)
	}
	w.censuses = append(w.censuses, c)
	return &w.censuses[len(w.censuses)-1]
}

// counts reports whether e is one of those with a tag. The dead are only if they are what is asked for.
func counts(e *Entity, tag rules.TagID) bool {
	return e.HasTag(tag) && (!e.Dead || tag == rules.TagDead)
}

func (c *census) update(e *Entity) {
	if team, was := c.teams[e.ID]; was {
		c.byTeam[team]--
		delete(c.teams, e.ID)
	}
	if e.book.held && counts(e, c.tag) {
		c.byTeam[e.Team]++
		c.teams[e.ID] = e.Team
	}
}

// recount must follow an entity's coming or going, and a change of its team or tags.
func (w *World) recount(e *Entity) {
	for i := range w.censuses {
		w.censuses[i].update(e)
	}
}

// countAll counts in the whole world, where the source is one of its own allies.
func (w *World) countAll(in rules.Instr, s *scope) (Value, Reason) {
	if w.mode != Authority {
		return 0, unsure
	}
	c := w.censusOf(rules.TagID(in.Arg))
	allies := 0
	if s.team != 0 {
		allies = c.byTeam[s.team]
	}
	if team, counted := c.teams[s.key.Entity]; counted && (team == 0 || team != s.team) {
		allies++
	}
	n := len(c.teams)
	switch in.Among {
	case rules.Ally:
		n = allies
	case rules.Enemy:
		n -= allies
	}
	return attributes.FromInt(int64(n)), OK
}

// countNear counts the others whose bodies are within a radius of the source, but for those who hide from it.
func (w *World) countNear(in rules.Instr, s *scope, radius Value) (Value, Reason) {
	if w.mode != Authority {
		return 0, unsure
	}
	center := w.poseOf(rules.Source, s, nil).Position
	radius = min(max(radius, 0), space.Limit)
	n := int64(0)
	for _, e := range w.nearby(center, radius) {
		wanted := w.canFight(e)
		if in.Arg != rules.None {
			wanted = counts(e, rules.TagID(in.Arg))
		}
		related := in.Among&Relation(s.key.Entity, s.team, e) != 0
		near := center.Dist(e.Position) <= radius.Add(w.Radius(e))
		if wanted && related && near && !w.HiddenFrom(s.key.Entity, s.team, e) {
			n++
		}
	}
	return attributes.FromInt(n), OK
}

// canFight tells the living from things such as doors and loot, which have no life to lose.
func (w *World) canFight(e *Entity) bool {
	life := w.Rules.Life
	return !e.Dead && !e.book.bodiless && (life == rules.None || w.Has(e, life))
}
