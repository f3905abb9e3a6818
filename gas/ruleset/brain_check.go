package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// checkBrains follows the compiling of a game that has no faults so far.
func (l *loader) checkBrains(brains []*brainSource, root *node, scenes []*node) {
	for _, b := range brains {
		l.checkBrain(b)
		for _, unit := range b.Units {
			l.checkBrainOf(b, unit, root.get("units").items[unit])
		}
	}
	for _, scene := range scenes {
		l.checkPlacedBrains(scene.get("npcs"))
	}
}

func (l *loader) checkBrain(b *brainSource) {
	if len(b.Units) == 0 {
		l.warn(b.at, `no unit has the brain %s; give one "brain: %[1]s"`, b.Name)
	}
	if b.Leash > 0 && b.Leash < b.NoticeRange && b.has(rules.Chase) {
		l.warn(b.at.get("leash"), "the leash of %s is shorter than the range that it notices at, so it will run out and back for as long as an enemy stands between the two", b.Name)
	}
	for i := range b.Rules {
		if b.Rules[i].Deed == rules.Cast {
			l.checkCast(b.nodes[i], &b.Rules[i])
		}
		if v, constant := b.Rules[i].When.Const(); constant && v == 0 {
			l.warn(b.nodes[i].get("when"), "this condition is never met, so its rule never acts")
		}
		l.checkShadows(b, i)
	}
}

func (b *brainSource) has(deed rules.Deed) bool { return hasDeed(b.Brain, deed) }

func hasDeed(b *rules.Brain, deed rules.Deed) bool {
	return slices.ContainsFunc(b.Rules, func(r rules.BrainRule) bool { return r.Deed == deed })
}

func (l *loader) checkCast(n *node, rule *rules.BrainRule) {
	a, at := &l.rules.Abilities[rule.Ability], n.get("cast")
	relation := [...]rules.Relations{
		rules.OnEnemy: rules.Enemy, rules.OnAnyEnemy: rules.Enemy, rules.OnAlly: rules.Ally, rules.OnSelf: rules.Self,
		rules.OnSummoner: rules.Ally | rules.Enemy, // with no team it is no ally
	}[rule.On]
	takesEntities := a.Target.Kind == rules.TargetEntity || a.Target.Kind == rules.TargetEntities
	switch {
	case rules.PlanOf(a).StartedBy != rules.ByRequest:
		l.fault(at, "%s starts by itself, so a brain cannot cast it; the unit needs only to have it", a.Name)
	case a.ServerOnly:
		l.fault(at, "%s is serverOnly, and a brain casts only what a player could", a.Name)
	case n.has("hold") && !a.Holds():
		l.fault(n.get("hold"), `%s is not held; give it a "hold", or remove this one`, a.Name)
	case takesEntities && a.Target.Filter.Relations&relation == 0:
		l.fault(at, `%s cannot be aimed at %s; say whom the rule is about, as in "on: %s"`, a.Name, rule.On, fittingWhom(a.Target.Filter.Relations))
	}
}

func fittingWhom(relations rules.Relations) string {
	switch {
	case relations&rules.Enemy != 0:
		return "enemy"
	case relations&rules.Ally != 0:
		return "ally"
	}
	return "self"
}

// checkShadows reports the rules that one with no condition keeps from ever acting.
func (l *loader) checkShadows(b *brainSource, index int) {
	above := &b.Rules[index]
	if len(above.When) > 0 {
		return
	}
	for i := above.End; i < b.groupEnd(index); i++ {
		below, line := &b.Rules[i], b.nodes[index].line
		switch {
		case shadows(above, below):
			l.fault(b.nodes[i], `this rule can never act, as the one at line %d always comes first; put it above that, or give that a "when"`, line)
			return
		case above.Deed == rules.KeepAway && below.Deed == rules.Chase && below.On == above.On && len(below.When) == 0 && below.Distance < above.Distance:
			l.warn(b.nodes[i], "it chases to %s and keeps %s away, so it will run to and fro; chase to a greater distance", below.Distance, above.Distance)
		}
	}
}

// groupEnd returns the End of the group that a rule is in, or the number of rules.
func (b *brainSource) groupEnd(index int) int {
	for i := index - 1; i >= 0; i-- {
		if b.Rules[i].End > index {
			return b.Rules[i].End
		}
	}
	return len(b.Rules)
}

// shadows leaves out that a rule below may act while the way is blocked for the one above.
func shadows(above, below *rules.BrainRule) bool {
	sameWhom := above.On == below.On
	switch above.Deed {
	case rules.Stand:
		return true
	case rules.Patrol, rules.Wander:
		mayLackRoute := above.Deed == rules.Patrol && len(above.Route) == 0
		return below.Moves() && !mayLackRoute && !above.Once
	case rules.Chase:
		return sameWhom && (below.Deed == rules.Chase || below.Deed == rules.KeepAway || below.Deed == rules.Flee)
	case rules.Cast:
		return sameWhom && below.Deed == rules.Cast && below.Ability == above.Ability && below.Distance <= above.Distance
	}
	return false
}

func (l *loader) checkBrainOf(b *brainSource, id rules.UnitID, n *node) {
	unit := &l.rules.Units[id]
	for i := range b.Rules {
		switch rule := &b.Rules[i]; {
		case rule.Moves() && !unit.Motor:
			l.fault(n.get("brain"), "%s cannot walk, as the rule at %s has it do; give it %s", unit.Name, b.nodes[i].place, needsMotor)
			return
		case rule.Deed == rules.Cast && !l.mayHave(unit, rule.Ability):
			l.fault(b.nodes[i].get("cast"), "%s has no ability %s, and nothing gives it that; add it to the abilities at %s",
				unit.Name, l.rules.Abilities[rule.Ability].Name, n.place)
		}
	}
}

// mayHave reports whether a unit starts with an ability, or something could give it that.
func (l *loader) mayHave(unit *rules.Unit, ability rules.AbilityID) bool {
	gives := func(grants []rules.Grant) bool {
		return slices.ContainsFunc(grants, func(g rules.Grant) bool { return g.Ability == ability })
	}
	lends := func(e rules.Effect) bool { return gives(e.Abilities) }
	teaches := func(a rules.Action) bool { return a.Kind == rules.GrantAbility && a.Grant.Ability == ability }
	return gives(unit.Abilities) || slices.ContainsFunc(l.rules.Effects, lends) || slices.ContainsFunc(l.rules.Actions, teaches)
}

func (l *loader) patrols(unit rules.UnitID) bool {
	brain := l.rules.BrainOf(unit)
	return brain != nil && hasDeed(brain, rules.Patrol)
}

func (l *loader) spawnsPatrols() bool {
	return slices.ContainsFunc(l.rules.Actions, func(a rules.Action) bool { return a.Spawn != nil && l.patrols(a.Spawn.Unit) })
}

func (l *loader) checkPlacedBrains(npcs *node) {
	var teamless *node
	for _, n := range npcs.entries() {
		id, known := l.units.ids[n.get("unit").word()]
		if !known {
			continue
		}
		brain := l.rules.BrainOf(rules.UnitID(id))
		if n.has("patrol") && !l.patrols(rules.UnitID(id)) && !l.spawnsPatrols() {
			l.fault(n.get("patrol"), `%s has no brain with a patrol rule to walk these points; add "- patrol: []" to its rules`, n.get("unit").word())
		}
		if brain == nil || brain.NoticeRange == 0 || len(brain.NoticeWhen) > 0 || n.has("team") {
			continue
		}
		if teamless != nil {
			l.warn(n, "this %s and the %s at %s have no team, so they will fight each other; put them on one",
				n.get("unit").word(), teamless.get("unit").word(), teamless.place)
			return
		}
		teamless = n
	}
}
