package randomgame

import (
	"fmt"
	"maps"
	"slices"
)

// addNumbers goes over a finished game. It turns some sizes into formulas, and adds holds, recoveries and grants.
func (g *generator) addNumbers() {
	for _, name := range g.abilityNames {
		g.addPhases(g.abilities[name].(table))
	}
	for _, name := range g.abilityNames {
		g.addGrant(g.abilities[name].(table))
	}
	// What every game has stays as the checks know it.
	for _, names := range []struct {
		section table
		of      []string
	}{{g.abilities, g.abilityNames}, {g.effects, g.effectNames}} {
		for _, name := range names.of {
			g.varySizes(names.section[name])
		}
	}
	for _, c := range g.causes {
		g.varySizes(g.projectiles[c.name])
		if area, ok := g.areas[c.name].(table); ok {
			g.varySizes(area)
			g.varyTime(area, "duration", 0.2, 1.5)
		}
	}
}

func (g *generator) addPhases(a table) {
	kind := a["kind"]
	if kind != "passive" {
		g.maybe(a, "recovery", 0.15, g.timing(0.05, 0.5))
	}
	mayHold := kind == "instant" || kind == "cast" || kind == "channel"
	if !mayHold || !g.likes("holds", 0.2) {
		return
	}
	hold := table{"max": g.timing(0.3, 0.9)}
	g.maybe(hold, "min", 0.4, pick(g, "0ms", "40ms", "90ms", "140ms")) // below the max at any tick rate
	g.maybe(hold, "atMax", 0.4, pick(g, "wait", "wait", "release"))
	a["hold"] = hold
	for _, action := range a["effects"].(list) {
		if action, ok := action.(table); ok && action["magnitude"] != nil && !g.Secrets {
			action["magnitude"] = "held * 10"
		}
	}
}

func (g *generator) addGrant(a table) {
	if !g.likes("grants", 0.12) {
		return
	}
	name := pick(g, g.abilityNames...)
	action := pick(g,
		table{"grant": name}, table{"revoke": name},
		table{"grant": name, "level": pick[any](g, g.whole(0, 3), g.formula(0, 3, g.term))},
		table{"grant": name, "raise": pick[any](g, 1, 1, -1, g.formula(-1, 2, g.term))},
	)
	action["to"] = "self"
	if g.chance(0.2) {
		delete(action, "to")
		action["shape"] = g.shape()
	}
	a["effects"] = append(a["effects"].(list), action)
}

// varySizes looks through a part of the game for sizes, each of which keeps to its old value at most.
func (g *generator) varySizes(part any) {
	switch part := part.(type) {
	case list:
		for _, item := range part {
			g.varySizes(item)
		}
	case table:
		for _, key := range slices.Sorted(maps.Keys(part)) {
			g.varySize(part, key)
		}
	}
}

func (g *generator) varySize(t table, key string) {
	switch key {
	case "wall", "abilities", "stacking", "spawn", "chain": // whose numbers take no formula
	case "sphere", "radius", "length", "width", "height", "speed", "range", "distance":
		if most, plain := t[key].(float64); plain && most > 0.1 && g.likes("size formulas", 0.15) {
			t[key] = g.size(most/2, most)
		}
	case "angle", "limit", "level":
		if most, plain := t[key].(int); plain && most > 0 && g.likes("size formulas", 0.15) {
			t[key] = pick[any](g, list{1, most}, g.formula(0.5, float64(most)+0.5, g.term))
		}
	case "lifetime":
		g.varyTime(t, key, 0.1, 1.2)
	case "dash", "knockback":
		g.varySizes(t[key])
		g.varyTime(t[key].(table), "duration", 0.05, 0.5)
	case "charges":
		own := func() string { return scaled("source", g.attribute()) }
		g.maybe(t[key].(table), "max", 0.3, pick[any](g, list{1, 3}, g.formula(0.9, 3, own)))
	default:
		g.varySizes(t[key])
	}
}

func (g *generator) size(least, most float64) any {
	if g.chance(0.2) {
		return fmt.Sprintf("min(%v + held * 5, %v)", least, most)
	}
	return pick(g, g.magnitude(least, most), any(g.formula(least, most, g.term)))
}

func (g *generator) varyTime(t table, key string, least, most float64) {
	if t[key] != nil && g.likes("size formulas", 0.15) {
		t[key] = g.formula(least, most, g.term)
	}
}
