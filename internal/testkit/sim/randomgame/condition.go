package randomgame

import (
	"fmt"
	"maps"
	"slices"
)

// addConditions gives formulas to requirements and triggers, and branches to actions.
func (g *generator) addConditions() {
	for _, name := range g.effectNames {
		g.conditionEffect(g.effects[name].(table))
	}
	for _, name := range g.abilityNames {
		g.conditionAbility(g.abilities[name].(table))
	}
	for _, section := range []table{g.projectiles, g.areas} {
		for _, name := range slices.Sorted(maps.Keys(section)) {
			g.maybeAsk(section[name].(table), "require", 0.1, g.condition)
		}
	}
}

// maybeAsk adds a condition to a requirement, which it makes if need be.
func (g *generator) maybeAsk(t table, key string, odds float64, condition func() string) {
	if !g.likes("conditions", odds) {
		return
	}
	if requirement, has := t[key].(table); has {
		requirement["when"] = condition()
	} else {
		t[key] = condition()
	}
}

func (g *generator) conditionEffect(e table) {
	g.maybeAsk(e, "require", 0.1, g.condition)
	if e["duration"] == nil {
		return
	}
	followed := func() string { return g.followedCondition(pick(g, "target", "target", "source", "summoner")) }
	g.maybeAsk(e, "removeWhen", 0.15, followed)
	if readsNothingOfItsOwn := e["grants"] == nil && (e["modifiers"] == nil || e["period"] != nil); readsNothingOfItsOwn {
		g.maybeAsk(e, "ongoing", 0.4, followed)
	}
}

func (g *generator) conditionAbility(a table) {
	if trigger, has := a["trigger"].(table); has && g.likes("conditions", 0.3) {
		trigger["when"] = g.condition()
	} else if has && g.likes("conditions", 0.4) {
		a["trigger"] = table{"when": g.followedCondition("source")}
	}
	g.maybeAsk(a, "require", 0.12, g.condition)
	if target, has := a["target"].(table); has && (target["kind"] == "entity" || target["kind"] == "entities") {
		g.maybeAsk(target, "require", 0.2, g.condition)
	}
	// The actions of one that lasts may be auras, which cannot be in a branch.
	if actions, has := a["effects"].(list); has && a["kind"] != "passive" && a["kind"] != "toggle" && a["kind"] != "channel" {
		for i := range actions {
			actions[i] = g.branched(actions[i])
		}
	}
}

// branched returns an action, or one that decides whether it runs.
func (g *generator) branched(written any) any {
	action, isMap := written.(table)
	if !isMap || action["tied"] == true || !g.likes("branches", 0.3) {
		return written
	}
	switch g.whole(0, 3) {
	case 0:
		action = table{"do": list{action}}
	case 1:
		action = table{"do": list{action}, "shape": g.shape()}
	case 2:
		action = table{"do": list{action}, "to": pick(g, "self", "aim")}
	}
	if g.chance(0.3) {
		action["chance"] = g.magnitude(0.2, 1)
	} else {
		action["require"] = g.condition()
	}
	if g.chance(0.6) {
		action["else"] = list{table{"effect": pick(g, g.effectNames...), "to": pick(g, "self", "aim")}}
		addOwnValues(action["else"].(list)[0].(table))
	}
	return action
}

// condition may read anything but a roll.
func (g *generator) condition() string {
	switch {
	case g.likes("conditions on places", 0.25):
		return pick(g, "distance < 6", "distance(source, aim) > 3", "not behind", "angle(source, target) <= 100", "enemies(6) > 0", `allies("Buff", 8) == 0`)
	case g.likes("division", 0.1):
		return "10 / target." + g.attribute() + " < 1"
	}
	return g.followedCondition(pick(g, "source", "target", "aim", "summoner"))
}

// followedCondition reads only what the engine can follow.
func (g *generator) followedCondition(whose string) string {
	switch {
	case g.likes("counts", 0.1):
		return fmt.Sprintf(`%s("%s") < 2`, pick(g, "count", "allies", "enemies"), g.stateQuery())
	case g.chance(0.2):
		return fmt.Sprintf(`%s.stacks("%s") %s`, whose, pick(g, g.effectNames...), pick(g, "== 0", "< 2", ">= 1"))
	case g.chance(0.1):
		return fmt.Sprintf(`%s.level("%s") > 0`, whose, pick(g, g.abilityNames...))
	case g.chance(0.15):
		return fmt.Sprintf(`not %s.has("%s") and %[1]s.Health > 10`, whose, g.stateQuery())
	}
	return fmt.Sprintf("%s %s %d", scaled(whose, g.attribute()), pick(g, "<", ">="), g.whole(3, 9))
}
