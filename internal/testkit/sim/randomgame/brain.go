package randomgame

import (
	"fmt"
	"slices"
)

// addBrains comes last. It gives one to each unit of NPCs, and now and then to one of players, where it must rest.
func (g *generator) addBrains(game table) {
	units, brains := game["units"].(table), table{}
	for _, name := range allUnits {
		if slices.Contains(playerUnits, name) && !g.chance(0.2) {
			continue
		}
		unit := units[name].(table)
		b := brainMaker{generator: g, walks: unit["movement"] == "server", casts: g.arm(unit)}
		unit["brain"], brains[name] = name, b.brain()
		for _, npc := range game["npcs"].(list) {
			if npc := npc.(table); npc["unit"] == name && b.patrols {
				g.maybe(npc, "patrol", 0.5, b.route())
			}
		}
	}
	game["brains"] = brains
	for _, name := range g.abilityNames {
		if trigger, has := g.abilities[name].(table)["trigger"].(table); has && trigger["event"] != nil && g.chance(0.3) {
			trigger["event"] = pick(g, "Event.Brain", "Event.Brain.Engaged", "Event.Brain.Disengaged", "Event.Brain.Leashed", "Event.Brain.Home")
		}
	}
}

// arm gives a unit all the abilities that a brain may cast, and returns their names.
func (g *generator) arm(unit table) (names []string) {
	grants, _ := unit["abilities"].(list)
	for _, name := range append(slices.Clone(g.abilityNames), Move) {
		a := g.abilities[name].(table)
		if a["kind"] == "passive" || a["kind"] == "triggered" || a["serverOnly"] == true {
			continue
		}
		names = append(names, name)
		isThis := func(grant any) bool {
			long, _ := grant.(table)
			return long["ability"] == name || long == nil && grant == name
		}
		if !slices.ContainsFunc(grants, isThis) {
			grants = append(grants, name)
		}
	}
	unit["abilities"] = grants
	return names
}

// brainMaker makes the brain of one unit.
type brainMaker struct {
	*generator
	casts          []string
	walks, patrols bool
}

func (b *brainMaker) brain() table {
	notice := table{"range": b.number(3, 16)}
	b.maybe(notice, "sight", 0.3, false)
	b.maybe(notice, "when", 0.2, b.brainCondition())
	brain := table{"rules": b.rules(b.whole(2, 6), 0)}
	if b.chance(0.85) {
		brain["notice"] = notice
	}
	b.maybe(brain, "callAllies", 0.4, b.number(2, 10))
	b.maybe(brain, "leash", 0.4, b.number(2, 12))
	b.maybe(brain, "forget", 0.4, b.duration(0.2, 3))
	return brain
}

// rules gives each but the last a condition, so that none hides another.
func (b *brainMaker) rules(count, depth int) (rules list) {
	for i := range count {
		rule := b.rule(depth)
		if i < count-1 || b.chance(0.2) {
			rule["when"] = b.brainCondition()
		}
		rules = append(rules, rule)
	}
	return rules
}

// brainCondition reads no secret, since what an NPC does would tell it.
func (b *brainMaker) brainCondition() string {
	return pick(b.generator,
		"source.Health > 30", "source.Health < 80", "target.Health > 40", "distance < 6", "enemies(5) > 0", "random(0, 3) > 0", "100 / source.Armor > 1",
		fmt.Sprintf("!source.has(%q)", b.stateQuery()), fmt.Sprintf("!target.has(%q)", b.stateQuery()))
}

func (b *brainMaker) rule(depth int) table {
	switch {
	case depth < 2 && b.chance(0.1):
		return table{"rules": b.rules(b.whole(1, 3), depth+1)}
	case b.chance(0.03):
		return table{"stand": true}
	case !b.walks || b.chance(0.5):
		return b.cast()
	}
	return b.move()
}

func (b *brainMaker) cast() table {
	name := pick(b.generator, b.casts...)
	a := b.abilities[name].(table)
	rule := table{"cast": name, "on": pick(b.generator, whomFor(a)...)}
	b.maybe(rule, "within", 0.2, b.number(1, 8))
	if a["hold"] != nil {
		b.maybe(rule, "hold", 0.5, b.duration(0.1, 1))
	}
	return rule
}

// whomFor returns whom an ability can be aimed at, the usual more often.
func whomFor(a table) (whom []string) {
	target, _ := a["target"].(table)
	kind, team := a["target"], target["team"]
	if target != nil {
		kind = target["kind"]
	}
	if kind != "entity" && kind != "entities" {
		team = "any"
	}
	takes := func(side string) bool {
		sides, _ := team.(list)
		return slices.Contains(sides, any(side)) || sides == nil && (team == side || team == "any" || team == nil && side == "enemy")
	}
	for side, words := range [][]string{{"enemy", "enemy", "enemy", "anyEnemy"}, {"ally", "summoner"}, {"self"}} {
		if takes([]string{"enemy", "ally", "self"}[side]) {
			whom = append(whom, words...)
		}
	}
	return whom
}

func (b *brainMaker) move() table {
	g := b.generator
	switch key := pick(g, "chase", "chase", "chase", "keepAway", "flee", "follow", "goTo", "patrol", "wander"); key {
	case "goTo":
		rule := table{"goTo": pick[any](g, g.stateTag(), b.point())}
		g.maybe(rule, "within", 0.3, g.number(0.5, 4))
		return rule
	case "patrol":
		b.patrols = true
		rule := table{"patrol": b.route()}
		g.maybe(rule, "once", 0.3, true)
		g.maybe(rule, "wait", 0.4, g.duration(0, 0.6))
		return rule
	default:
		return table{key: g.number(0.5, 7)}
	}
}

func (b *brainMaker) point() list {
	return list{b.number(-Extent, Extent), 0, b.number(-Extent, Extent)}
}

func (b *brainMaker) route() list { return b.several(4, func() any { return b.point() }) }
