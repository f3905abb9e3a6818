package randomgame

import (
	"fmt"
	"slices"
)

// addCauses makes the effects, with projectiles and areas among them.
func (g *generator) addCauses() {
	for i, name := range g.effectNames {
		effect := g.effect()
		g.effects[name] = effect
		g.causes = append(g.causes, cause{key: "effect", name: name, lasting: effect["duration"] != nil})
		if g.likes("projectiles", 0.2) {
			g.addObject(g.projectiles, cause{key: "projectile", name: fmt.Sprint("P", i)}, g.projectile(), "onHit")
		}
		if g.likes("areas", 0.12) {
			g.addObject(g.areas, cause{key: "area", name: fmt.Sprint("Z", i)}, g.area(), "onPulse")
		}
	}
}

func (g *generator) effect() table {
	e := table{}
	lasting := g.chance(0.55)
	periodic := lasting && g.likes("periods", 0.35)
	executes := periodic || !lasting
	if g.chance(0.8) {
		g.addModifiers(e, executes)
	}
	if lasting {
		g.makeLasting(e, periodic)
	} else {
		g.maybe(e, "grants", 0.1, pick(g, g.stateTag(), pick(g, eventTags...)))
	}
	g.maybe(e, "chanceToApply", 0.15, g.magnitude(0.3, 1))
	g.maybe(e, "tags", 0.3, g.stateTag())
	g.maybe(e, "require", 0.12, g.requirement(""))
	g.maybe(e, "dispels", 0.2, g.stateQuery())
	g.maybe(e, "cooldowns", 0.12, list{g.reduction()})
	g.maybe(e, "events", 0.2, list{table{"event": pick(g, eventTags...), "to": pick(g, "target", "source")}})
	g.maybe(e, "onApply", 0.2, g.actions(place{targeted: true}))
	g.maybe(e, "cue", 0.3, g.cue())
	return e
}

func (g *generator) cue() string { return pick(g, "Flash", "Thud", "Hum") }

func (g *generator) makeLasting(e table, periodic bool) {
	timed := g.chance(0.85)
	e["duration"] = "infinite"
	if timed {
		e["duration"] = g.timing(0.1, 2)
		g.maybe(e, "onExpire", 0.2, g.expiryActions())
	}
	if periodic {
		e["period"] = g.duration(0.1, 0.7)
		g.maybe(e, "executeOnApply", 0.3, true)
		g.maybe(e, "afterInhibition", 0.4, pick(g, "keepPhase", "reset", "executeAndReset"))
		g.maybe(e, "periodCue", 0.3, g.cue())
	}
	granted := g.stateTag()
	if g.chance(0.6) {
		e["grants"] = granted
	}
	// What never ends must stack, or a held key would pile it up.
	if !timed || g.likes("stacking", 0.4) {
		e["stacking"] = g.stacking(timed, periodic)
		g.maybe(e, "onOverflow", 0.25, g.actions(place{targeted: true}))
	}
	g.maybe(e, "ongoing", 0.2, g.requirement(granted))
	g.maybe(e, "removeWhen", 0.1, table{"all": g.queryBesides(granted)})
	g.maybe(e, "keepOnDeath", 0.15, true)
	g.maybe(e, "abilities", 0.15, list{g.grant(pick(g, g.abilityNames...))})
	g.maybe(e, "immunity", 0.1, table{pick(g, "effects", "sources"): g.stateQuery()})
	g.maybe(e, "shield", 0.15, g.shield())
	g.maybe(e, "loopCue", 0.2, g.cue())
	if g.likes("stealth and taunts", 0.15) {
		key := pick(g, "taunt", "stealth", "stealth", "reveal")
		e[key] = key != "stealth" || !g.InFullView
	}
}

// expiryActions may lead back to their own effect.
func (g *generator) expiryActions() list {
	if g.likes("loops", 0.2) {
		return list{pick(g, g.effectNames...)}
	}
	return g.actions(place{targeted: true})
}

func (g *generator) grant(ability string) any {
	if g.likes("levels", 0.2) {
		return table{"ability": ability, "level": g.whole(1, 3)}
	}
	return ability
}

func (g *generator) stacking(timed, periodic bool) table {
	s := table{"by": pick(g, "source", "target"), "limit": g.whole(1, 4)}
	g.maybe(s, "atLimit", 0.4, pick(g, "accept", "refuse"))
	if timed {
		s["duration"], s["expiry"] = pick(g, "refresh", "keep", "extend"), pick(g, "clear", "clear", "dropOne", "dropOne", "restart")
	}
	if periodic {
		s["period"] = pick(g, "reset", "keep")
	}
	return s
}

func (g *generator) shield() table {
	s := table{"attribute": pick(g, "Health", "Health", "Mana"), "amount": g.magnitude(5, 30)}
	g.maybe(s, "against", 0.3, g.stateQuery())
	return s
}

func (g *generator) reduction() table {
	r := table{"tag": pick(g, "Cooldown", "Cooldown", "Cooldown.Shared")}
	if g.chance(0.5) {
		r["reduce"] = g.timing(0.1, 1.5)
	} else {
		r["reduceShare"] = g.magnitude(0.2, 1)
	}
	return r
}

func (g *generator) addModifiers(e table, executes bool) {
	modifiers := g.several(2, func() any { return g.modifier(executes) })
	if g.Secrets && g.chance(0.2) {
		// Events and lifesteal follow the first modifier only.
		modifiers = append(modifiers, table{"attribute": "Stash", "add": g.secret()})
	}
	e["modifiers"] = modifiers
	critical := table{"chance": pick(g, g.magnitude(0, 1), 1), "multiplier": g.magnitude(1, 2)}
	g.maybe(critical, "cue", 0.5, g.cue())
	g.maybe(e, "critical", 0.1, critical)
	if executes {
		g.maybe(e, "lifesteal", 0.15, table{"attribute": pick(g, "Health", "Mana"), "share": g.magnitude(0.1, 1)})
	}
}

func (g *generator) modifier(executes bool) table {
	attribute := g.attribute()
	operation := "add"
	if !executes && g.chance(0.4) || g.likes("scaling executions", 0.1) {
		operation = pick(g, "multiply", "divide", "compound", "addFinal", "override")
	}
	least, most := rangeOf(operation, attribute)
	if !g.likes("live magnitudes", 0.15) {
		return table{"attribute": attribute, operation: g.magnitude(least, most)}
	}
	followed := ""
	if rank := slices.Index(ranked, attribute); rank > obscure {
		followed = pick(g, ranked[obscure:rank]...)
	}
	term := func() string { return g.termOf(g.attribute(), followed) }
	return table{"attribute": attribute, operation: g.formula(least, most, term), "capture": pick(g, "live", "live", "live", "snapshot")}
}

func rangeOf(operation, attribute string) (least, most float64) {
	size := 5.0
	if attribute == "Health" || attribute == "HealthMax" || attribute == "Mana" {
		size = 40
	}
	switch operation {
	case "add", "addFinal":
		return -size, size * 0.75
	case "override":
		return 0, size * 2
	}
	return 0.5, 2
}
