package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// An entity that lacks an attribute reads it as 0, and no effect changes it there. So a score that goes to the hero in place
// of its team is lost without a word, unless it is found here.

// holders is a set of the sorts of entity.
type holders uint8

const (
	ofUnit holders = 1 << iota
	ofSide
	ofMatch
	ofAny = ofUnit | ofSide | ofMatch
)

// holderWords says how to speak of each sort, reach it and read it.
var holderWords = map[holders]struct{ name, reach, read string }{
	ofUnit:  {"a unit", "send it to one, as with a target or a shape", "target"},
	ofSide:  {"a side", `write "to: team"`, "team"},
	ofMatch: {"the match", `write "to: match"`, "match"},
}

// first returns one sort of the set.
func (h holders) first() holders { return h & -h }

// holderCheck follows each ability from the sort of entity that has it to those that its effects reach.
type holderCheck struct {
	*loader
	of      []holders // by attribute
	visited map[holderStep]bool
}

type holderStep struct {
	action         rules.ActionID
	source, target holders
}

// warnOfLackingAttributes needs rules with no faults.
func (l *loader) warnOfLackingAttributes(root *node) {
	r := l.rules
	c := holderCheck{loader: l, of: make([]holders, len(r.Attributes)), visited: map[holderStep]bool{}}
	for _, unit := range r.Units {
		for _, start := range unit.Attributes {
			c.of[start.Attr] |= c.sortOf(unit.Name)
		}
	}
	// A game with no players is a part, whose units may be yet to come.
	if !root.get("players").idle() {
		c.warnOfUnheld(root.get("effects"))
	}
	if r.Match == nil {
		return
	}
	abilities := root.get("abilities").entries()
	for id, n := range root.get("units").entries() {
		unit := &r.Units[id]
		for _, grant := range unit.Abilities {
			c.ability(abilities[grant.Ability], &r.Abilities[grant.Ability], c.sortOf(unit.Name))
		}
		if unit.Use != nil {
			c.actions(n.get("use"), unit.Use.Actions, ofUnit, ofUnit)
		}
	}
}

func (c *holderCheck) sortOf(unit string) holders {
	switch {
	case c.rules.Match == nil:
		return ofUnit
	case unit == rules.MatchStateUnit:
		return ofMatch
	case unit == rules.MatchTeamUnit, unit == rules.MatchPlayerUnit:
		return ofSide
	}
	return ofUnit
}

func (c *holderCheck) warnOfUnheld(effects *node) {
	for id, n := range effects.entries() {
		for _, m := range c.rules.Effects[id].Modifiers {
			if c.of[m.Attr] == 0 {
				c.warn(n, "%s changes %s, which no unit has; add it to a unit's attributes, as in {%[2]s: 0}", n.key, c.rules.Attributes[m.Attr].Name)
			}
		}
	}
}

func (c *holderCheck) ability(at *node, a *rules.Ability, source holders) {
	target := ofUnit
	switch {
	case a.Target.Kind == rules.TargetSelf:
		target = source
	case a.StartedBy == rules.ByTrigger && !onKill(a):
		target = ofAny // whoever sent the event
	}
	c.reads(at, source, a.Formulas()...)
	c.actions(at, slices.Concat(a.OnCommit, a.OnPulse, a.OnFinish), source, target)
}

func (c *holderCheck) actions(at *node, list []rules.ActionID, source, target holders) {
	for _, id := range list {
		if step := (holderStep{id, source, target}); !c.visited[step] {
			c.visited[step] = true
			c.action(at, &c.rules.Actions[id], source, target)
		}
	}
}

func (c *holderCheck) action(at *node, a *rules.Action, source, target holders) {
	recipient := recipientOf(a, source, target)
	c.reads(at, source, a.Filter.Require.When, a.Chance)
	c.reads(at, source, formulasOf(a.VaryingShape, a.Varying)...)
	c.reads(at, source, mapped(a.Values, func(v rules.Assignment) rules.Program { return v.Value })...)
	a.Spawn.EachFormula(func(p *rules.Program) { c.reads(at, source, *p) })
	c.actions(at, slices.Concat(a.Do, a.Else), source, recipient)
	if a.Course != nil {
		c.actions(at, slices.Concat(a.Course.OnContact, a.Course.OnEnd), source, ofUnit)
	}
	switch a.Kind {
	case rules.CreateObject:
		c.actions(at, c.rules.Objects[a.Object].Actions(), source, ofUnit)
	case rules.ApplyEffect:
		e := &c.rules.Effects[a.Effect]
		c.reads(at, source, e.Formulas()...)
		c.changes(at, e, recipient)
		c.actions(at, slices.Concat(e.OnApply, e.OnOverflow, e.OnExpire), source, recipient)
	}
}

func recipientOf(a *rules.Action, source, target holders) holders {
	switch {
	case a.To == rules.ToTarget:
		return target
	case a.To == rules.ToSelf:
		return source
	case a.To == rules.ToShape, a.To == rules.ToSummons:
		return ofUnit
	case a.To == rules.ToSubject && a.Subject == rules.TheSide:
		return ofSide
	case a.To == rules.ToSubject && a.Subject == rules.TheMatch:
		return ofMatch
	}
	return ofAny
}

// lacks reports whether only other sorts have the attribute.
func (c *holderCheck) lacks(who holders, attr rules.AttrID) bool {
	return c.of[attr] != 0 && c.of[attr]&who == 0
}

// changes leaves out an effect with a modifier that fits, since it may be meant for several sorts.
func (c *holderCheck) changes(at *node, e *rules.Effect, recipient holders) {
	fits := func(m rules.Modifier) bool { return !c.lacks(recipient, m.Attr) }
	if len(e.Modifiers) == 0 || slices.ContainsFunc(e.Modifiers, fits) {
		return
	}
	attr := e.Modifiers[0].Attr
	holder := holderWords[c.of[attr].first()]
	c.warn(at, "%s goes to %s here and changes nothing, since it is %s that has %s; %s",
		e.Name, holderWords[recipient].name, holder.name, c.rules.Attributes[attr].Name, holder.reach)
}

func (c *holderCheck) reads(at *node, source holders, formulas ...rules.Program) {
	for _, in := range slices.Concat(formulas...) {
		if in.Op != rules.OpAttr || in.Of != rules.Source || !c.lacks(source, rules.AttrID(in.Arg)) {
			continue
		}
		holder := holderWords[c.of[in.Arg].first()]
		c.warn(at, "source.%s is always 0 here, since the source is %s and it is %s that has %[1]s; write %[4]s.%[1]s",
			c.rules.Attributes[in.Arg].Name, holderWords[source].name, holder.name, holder.read)
	}
}
