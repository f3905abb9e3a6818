package randomgame

import "slices"

// Objects carry these, for what removes or reflects them.
var objectTags = []string{"Shot.Fire", "Shot.Ice", "Trap"}

// addMoments goes over a finished game. An action holds only those that apply an effect which leads to nothing, so that there is no cycle.
func (g *generator) addMoments() {
	for _, name := range sortedKeys(g.projectiles) {
		p := g.projectiles[name].(table)
		g.tagObject(p)
		if p["maxHits"] == nil && g.likes("chains", 0.25) {
			p["chain"] = g.hops()
		}
	}
	for _, name := range sortedKeys(g.areas) {
		g.tagObject(g.areas[name].(table))
		if name != "Cache" { // whose caller value is a secret, which other effects would show
			g.addWatch(g.areas[name].(table))
		}
	}
	for _, name := range g.effectNames {
		if e := g.effects[name].(table); e["duration"] != nil {
			g.addGuard(e, 0.1)
		}
	}
	for _, name := range g.abilityNames {
		a := g.abilities[name].(table)
		if actions, has := a["effects"].(list); has {
			a["effects"] = g.addMomentActions(actions)
		}
	}
}

func (g *generator) tagObject(o table) {
	if g.chance(0.5) {
		o["tags"] = pick(g, objectTags...)
	}
}

func (g *generator) hops() table {
	return table{"hops": pick[any](g, g.whole(1, 3), "level + 1"), "range": g.number(3, 14)}
}

// choice picks some of the objects in these sections.
func (g *generator) choice(sections ...table) any {
	choices := list{true}
	for _, section := range sections {
		for _, name := range sortedKeys(section) {
			choices = append(choices, name)
			if tag := section[name].(table)["tags"]; tag != nil {
				choices = append(choices, list{tag, name})
			}
		}
	}
	return pick(g, choices...)
}

func (g *generator) addGuard(t table, odds float64) {
	if g.likes("guards", odds) {
		t[pick(g, "absorbs", "reflects")] = g.choice(g.projectiles)
	}
}

// harmless returns the effects that set off no actions.
func (g *generator) harmless() (causes []cause) {
	for _, c := range g.causes {
		e, _ := g.effects[c.name].(table)
		if c.key == "effect" && e["onApply"] == nil && e["onOverflow"] == nil && e["onExpire"] == nil {
			causes = append(causes, c)
		}
	}
	return causes
}

// leaves returns actions that may stand anywhere.
func (g *generator) leaves(where place) list {
	all := g.causes
	g.causes = g.harmless()
	defer func() { g.causes = all }()
	makesObject := func(a any) bool { return either(a.(table)["area"], a.(table)["projectile"]) != nil } // as one with secrets may
	for {
		if actions := g.actions(where); !slices.ContainsFunc(actions, makesObject) {
			return actions
		}
	}
}

func (g *generator) addWatch(area table) {
	g.addGuard(area, 0.3)
	if g.likes("endless areas", 0.05) {
		area["duration"], area["period"], area["onStart"] = "infinite", "2s", true
	}
	if !g.likes("watches", 0.5) {
		return
	}
	onEnter := g.leaves(place{targeted: true})
	if lasting := slices.DeleteFunc(g.harmless(), func(c cause) bool { return !c.lasting }); len(lasting) > 0 {
		tied := table{"effect": pick(g, lasting...).name, "tied": true, "to": pick(g, "target", "target", "self")}
		g.addValues(tied)
		onEnter = append(onEnter, tied)
	}
	area["onEnter"] = onEnter
	g.maybe(area, "onLeave", 0.5, g.leaves(place{targeted: true}))
	g.maybe(area, "maxHits", 0.3, g.whole(1, 2))
}

func (g *generator) addMomentActions(actions list) list {
	for _, item := range actions {
		a, _ := item.(table)
		switch motion, _ := either(a["dash"], a["knockback"]).(table); {
		case motion != nil:
			g.addCourse(motion)
		case a["effect"] != nil && g.likes("chains", 0.15):
			a["chain"] = g.hops()
			if !g.Secrets {
				a["magnitude"] = "5 - hop"
			}
		}
	}
	if g.likes("handling", 0.2) {
		actions = append(actions, g.handling())
	}
	if g.likes("places", 0.15) {
		to := pick(g, table{"to": "self"}, table{"to": "self"}, table{"shape": table{"sphere": 9}})
		back, mark := table{"returnTo": "Anchor"}, table{"remember": "Anchor"}
		for key, value := range to {
			back[key], mark[key] = value, value
		}
		actions = append(actions, back, mark)
	}
	return actions
}

func either(a, b any) any {
	if a != nil {
		return a
	}
	return b
}

func (g *generator) addCourse(motion table) {
	if g.chance(0.5) {
		motion["onContact"] = g.leaves(place{targeted: true})
		motion["stopOnContact"] = g.chance(0.5)
		motion["radius"] = g.number(0.5, 4)
		g.addFilter(motion)
	}
	if g.chance(0.5) {
		motion["onEnd"] = append(g.leaves(place{}), table{"event": pick(g, eventTags...), "to": "self", "magnitude": "blocked ? 4 : 2"})
	}
}

func (g *generator) handling() table {
	a := table{pick(g, "remove", "detonate"): g.choice(g.projectiles, g.areas)}
	if g.chance(0.3) {
		a = table{"reflect": g.choice(g.projectiles)}
	} else if g.chance(0.3) {
		a["keep"] = g.whole(1, 2)
	}
	if g.chance(0.5) {
		a["shape"] = g.shape()
	}
	g.addFilter(a)
	return a
}
