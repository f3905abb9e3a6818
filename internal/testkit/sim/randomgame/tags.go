package randomgame

import (
	"slices"
	"strings"
)

// There are few tags, so that what grants one meets what asks for it.
var (
	stateTags    = []string{"Debuff.Root", "Debuff.Stun", "Buff.Haste", "Mark"}
	stateQueries = slices.Concat(stateTags, []string{"Debuff", "Debuff", "Buff"})
	abilityTags  = []string{"Skill.Spell", "Skill.Move"}
	eventTags    = []string{"Event.Hit", "Event.Hit.Hard", "Event.Proc"}
	cooldownTags = []string{"Cooldown.Shared", "Cooldown.Global"}
	declaredTags = slices.Concat(stateTags, abilityTags, eventTags, cooldownTags, []string{secretEvent})
)

func (g *generator) stateTag() string     { return pick(g, stateTags...) }
func (g *generator) stateQuery() string   { return pick(g, stateQueries...) }
func (g *generator) abilityQuery() string { return pick(g, "Skill", "Skill.Spell", "Skill.Move") }

// queryBesides returns a query that a tag does not answer.
func (g *generator) queryBesides(tag string) string {
	for {
		if query := g.stateQuery(); !answers(tag, query) {
			return query
		}
	}
}

func answers(tag, query string) bool { return strings.HasPrefix(tag+".", query+".") }

// requirement returns one that owning a tag, if one is given, neither meets nor breaks.
func (g *generator) requirement(besides string) table {
	switch {
	case g.likes("require the dead", 0.03):
		return table{"all": "State.Dead"}
	case g.likes("require a cooldown", 0.03):
		return table{pick(g, "all", "none"): pick(g, cooldownTags...)}
	case g.chance(0.7):
		return table{"none": g.queryBesides(besides)}
	}
	needed := g.queryBesides(besides)
	requirement := table{"all": needed}
	if forbidden := g.queryBesides(besides); g.chance(0.3) && !answers(needed, forbidden) {
		requirement["none"] = forbidden
	}
	return requirement
}

// addFilter says whom a target, action, projectile or area reaches.
func (g *generator) addFilter(t table) {
	g.maybe(t, "team", 0.2, pick[any](g, "any", "any", "enemy", "ally", "self", list{"self", "ally"}, list{"self", "enemy"}))
	g.maybe(t, "require", 0.1, g.requirement(""))
}
