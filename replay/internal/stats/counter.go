// Package stats counts what abilities and players did. docs/replay.md defines each figure.
package stats

import (
	"cmp"
	"maps"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/replay/internal/cause"
)

// Tick is what a Counter needs of one tick.
type Tick struct {
	World  *core.World // after the tick
	Inputs []core.Input
	// Verdicts may hold other events too.
	Verdicts []core.Event
	Players  map[core.EntityID]string
	// Skip leaves the tick out of the figures.
	Skip bool
}

// Counter follows one world. Its memory grows with the players that it has seen, and not with time.
type Counter struct {
	tracer    tracer
	causes    cause.Tracker
	byEntity  map[core.EntityID]*actor // those that may still be credited
	summoners map[core.EntityID]*actor // of those that are summons
	byUnit    map[string]*actor
	actors    []*actor
	hasMotor  bool
}

// actor is a player, or all entities of one unit that no player owns.
type actor struct {
	Player
	present int64 // ticks
	seen    core.Tick
	uses    map[Source]*use
	overall use // only for its uptime
}

// use is what one actor did with one source.
type use struct {
	Figures
	upAt core.Tick
}

func (u *use) up(tick core.Tick) {
	if u.upAt != tick {
		u.upAt = tick
		u.UpTicks++
	}
}

func NewCounter() *Counter {
	return &Counter{byEntity: map[core.EntityID]*actor{}, summoners: map[core.EntityID]*actor{}, byUnit: map[string]*actor{}}
}

// Add must see every tick, from the keyframe that the world starts with. It becomes the world's Tracer.
func (c *Counter) Add(t Tick) {
	w := t.World
	w.Tracer = &c.tracer
	c.hasMotor = w.Rules.HasMotor
	c.causes.Learn(w, t.Inputs)
	c.meet(w, t.Players)
	if !t.Skip {
		c.countVerdicts(w, t.Verdicts)
		c.countHits(w)
		c.countDeaths(w)
		c.countSummons(w)
		c.countUptime(w)
		c.countWalking(w)
	}
	c.tracer.hits = c.tracer.hits[:0]
	if w.Tick%cause.SweepEvery == 0 {
		c.forget(w)
	}
}

// meet gives each entity its actor, even one that came and went within the tick.
func (c *Counter) meet(w *core.World, players map[core.EntityID]string) {
	know := func(id core.EntityID, unit rules.UnitID) {
		a, unitName := c.byEntity[id], w.Rules.Units[unit].Name
		switch name, plays := players[id]; {
		case plays && (a == nil || a.Entity == 0):
			c.byEntity[id] = c.newActor(Player{Who: Who{Name: name, Entity: id}, Unit: unitName})
		case plays:
			a.Name = name
		case a == nil:
			c.byEntity[id] = c.unit(unitName)
		}
	}
	for _, e := range w.Entities {
		know(e.ID, e.Unit)
	}
	for _, e := range w.Entities {
		if e.Summoner != 0 {
			c.summoners[e.ID] = c.actor(e.Summoner)
		}
	}
	for i := range w.Events {
		if ev := &w.Events[i]; ev.Kind == core.EntityRemoved {
			know(ev.Entity, rules.UnitID(ev.Def))
		}
	}
}

func (c *Counter) newActor(p Player) *actor {
	a := &actor{Player: p, uses: map[Source]*use{}}
	c.actors = append(c.actors, a)
	return a
}

func (c *Counter) unit(name string) *actor {
	if c.byUnit[name] == nil {
		c.byUnit[name] = c.newActor(Player{Who: Who{Name: name}, Unit: name})
	}
	return c.byUnit[name]
}

func (c *Counter) actor(id core.EntityID) *actor {
	if a := c.byEntity[id]; a != nil {
		return a
	}
	return c.unit("")
}

// credited returns the actor in whose rows an entity's deeds stand: for a summon, its summoner.
func (c *Counter) credited(id core.EntityID) *actor {
	if a := c.summoners[id]; a != nil {
		return a
	}
	return c.actor(id)
}

func (c *Counter) countSummons(w *core.World) {
	for i := range w.Events {
		if ev := &w.Events[i]; ev.Kind == core.EntityAdded && c.summoners[ev.Entity] != nil {
			c.summoners[ev.Entity].Summons++
		}
	}
}

func (a *actor) using(s Source) *use {
	if a.uses[s] == nil {
		a.uses[s] = &use{Figures: noFigures()}
	}
	return a.uses[s]
}

func (c *Counter) countVerdicts(w *core.World, events []core.Event) {
	for i := range events {
		ev := &events[i]
		if !ev.IsVerdict() || w.Rules.Match.IsRuling(rules.AbilityID(ev.Def)) {
			continue
		}
		if r := c.causes.Request(ev.Key.Activation); r != nil && r.Stop {
			continue
		}
		u := c.credited(ev.Entity).using(Source{Ability: w.Rules.Abilities[ev.Def].Name})
		if ev.Kind == core.Accepted {
			u.Casts++
		} else {
			u.refuse(gas.Reason(ev.Reason).String(), 1)
		}
	}
}

func (c *Counter) countHits(w *core.World) {
	for _, h := range c.tracer.hits {
		source := sourceOf(w, c.causes.Ability(h.activation), h.effect)
		damage := max(h.change.Neg(), 0)
		c.credited(h.activation.Entity).using(source).add(&Figures{Damage: damage, Healing: max(h.change, 0), Absorbed: h.absorbed})
		target := c.actor(h.target)
		target.DamageTaken = target.DamageTaken.Add(damage)
	}
}

func (c *Counter) countDeaths(w *core.World) {
	for i := range w.Events {
		if ev := &w.Events[i]; ev.Kind == core.Died {
			c.actor(ev.Entity).Deaths++
			if ev.Other != 0 && ev.Other != ev.Entity {
				c.actor(ev.Other).Kills++
			}
		}
	}
}

func (c *Counter) countWalking(w *core.World) {
	for _, e := range w.Moved {
		if w.HasMotor(e) {
			a := c.actor(e.ID)
			a.Walked = a.Walked.Add(e.Position.Sub(e.SteppedFrom(w.Tick)).Flat().Len())
		}
	}
}

func (c *Counter) countUptime(w *core.World) {
	for _, e := range w.Entities {
		if a := c.actor(e.ID); a.seen != w.Tick {
			a.seen = w.Tick
			a.present++
		}
	}
	for _, e := range w.Entities {
		for i := range e.Running {
			c.up(w, core.Activation{Entity: e.ID, Seq: e.Running[i].Seq}, rules.None)
		}
		for i := range e.Effects {
			if fx := &e.Effects[i]; fx.Active() {
				c.up(w, fx.Key.Activation, fx.Def)
			}
		}
	}
	for _, o := range w.Objects {
		c.up(w, o.Key.Activation, rules.None)
	}
}

// up notes that an activation is at work in this tick, as an effect or else as None.
func (c *Counter) up(w *core.World, activation core.Activation, effect rules.EffectID) {
	a, ability := cmp.Or(c.summoners[activation.Entity], c.byEntity[activation.Entity]), c.causes.Ability(activation)
	present := a != nil && a.seen == w.Tick
	hasSource := ability != rules.None || effect != rules.None
	if !present || !hasSource || w.Rules.Match.IsRuling(ability) {
		return
	}
	a.using(sourceOf(w, ability, effect)).up(w.Tick)
	if ability != rules.None && w.Rules.Abilities[ability].StartedBy != rules.ByGrant {
		a.overall.up(w.Tick)
	}
}

func sourceOf(w *core.World, ability rules.AbilityID, effect rules.EffectID) Source {
	if ability == rules.None {
		return Source{Effect: w.Rules.Effects[effect].Name}
	}
	return Source{Ability: w.Rules.Abilities[ability].Name}
}

// forget drops the entities that are gone and left nothing behind.
func (c *Counter) forget(w *core.World) {
	needed := map[core.EntityID]bool{}
	for _, e := range w.Entities {
		needed[e.ID] = true
		for i := range e.Effects {
			needed[e.Effects[i].Key.Entity] = true
		}
		for i := range e.Course {
			needed[e.Course[i].Key.Entity] = true
		}
	}
	for _, o := range w.Objects {
		needed[o.Key.Entity] = true
	}
	gone := func(id core.EntityID, _ *actor) bool { return !needed[id] }
	maps.DeleteFunc(c.byEntity, gone)
	maps.DeleteFunc(c.summoners, gone)
}

// hit is what an effect did to an entity's life.
type hit struct {
	activation       core.Activation
	effect           rules.EffectID
	target           core.EntityID
	change, absorbed core.Value
}

// tracer notes hits. A world's events would not do: they report only an effect's first modifier, and no lifesteal or shield.
type tracer struct {
	span any // the innermost
	hits []hit
}

func (t *tracer) Enter(_ *core.World, span any) func() {
	outer := t.span
	t.span = span
	return func() { t.span = outer }
}

func (t *tracer) Note(w *core.World, fact any) {
	var h hit
	switch span := t.span.(type) {
	case core.Applying:
		h.activation, h.effect = span.Key.Activation, span.Def
	case core.Executing:
		h.activation, h.effect = span.Effect.Key.Activation, span.Effect.Def
	default:
		return
	}
	switch fact := fact.(type) {
	case core.Rebased:
		// A base that only follows its lowered bound is no hit.
		if base := fact.Entity.Attrs[fact.Attr].Base; fact.Attr == w.Rules.Life && fact.Wanted != base {
			h.target = fact.Entity.ID
			h.change = fact.Bounds.Clamp(fact.Wanted).Sub(base)
		}
	case core.Absorbed:
		if w.Rules.Effects[fact.Effect.Def].Shield.Attr == w.Rules.Life {
			h.target, h.absorbed = fact.Carrier.ID, fact.Taken
		}
	}
	if h.change != 0 || h.absorbed != 0 {
		t.hits = append(t.hits, h)
	}
}
