package randomgame

import "slices"

func (g *generator) ability() table {
	kind := g.abilityKind()
	a := table{"kind": kind}
	where := place{targeted: true, running: kind == "channel" || kind == "toggle" || kind == "passive"}
	if kind != "passive" {
		where.targeted = g.addTarget(a)
		g.addPrice(a)
	}
	a["effects"] = g.actions(where)
	switch kind {
	case "cast":
		a["castTime"] = g.timing(0.05, 0.7)
	case "triggered":
		a["trigger"] = g.trigger()
	case "channel":
		if g.chance(0.8) {
			a["duration"] = g.timing(0.2, 1.5)
			g.maybe(a, "onFinish", 0.5, g.actions(place{targeted: where.targeted}))
		}
	}
	if where.running {
		g.maybe(a, "pulse", 0.5, g.pulse(where))
	}
	g.addAbilityTags(a, where.running || kind == "cast")
	g.maybe(a, "whileDead", 0.15, true)
	g.maybe(a, "serverOnly", 0.04, true)
	g.maybe(a, "predict", 0.1, false)
	g.maybe(a, "cancellable", 0.1, false)
	g.maybe(a, "custom", 0.04, customAbility)
	g.maybe(a, "cue", 0.3, g.cue())
	return a
}

func (g *generator) abilityKind() string {
	for _, kind := range []string{"triggered", "channel", "cast", "toggle", "passive"} {
		if g.likes(kind, 0.14) {
			return kind
		}
	}
	return "instant"
}

// addTarget reports whether the ability has a target entity.
func (g *generator) addTarget(a table) bool {
	kind := pick(g, "self", "self", "self", "entity", "entity", "entity", "entities", "point", "direction")
	target := table{"kind": kind}
	a["target"] = target
	if kind == "entities" {
		g.maybe(target, "max", 0.5, g.whole(1, 3))
	}
	if kind == "entity" || kind == "entities" {
		g.addFilter(target)
	}
	if kind != "self" && kind != "direction" {
		g.maybe(target, "range", 0.4, g.number(4, 14))
		g.maybe(target, "lineOfSight", 0.25, true)
	}
	if len(target) == 1 && g.chance(0.5) {
		a["target"] = kind
	}
	return kind != "point" && kind != "direction"
}

// addPrice adds what limits the ability's use, and what a request may supply.
func (g *generator) addPrice(a table) {
	switch {
	case g.likes("shared cooldowns", 0.15):
		a["cooldown"] = list{table{"duration": g.timing(0.3, 1.5)}, table{"duration": g.timing(0.1, 0.6), "tag": pick(g, cooldownTags...)}}
	case g.chance(0.8):
		a["cooldown"] = g.timing(0.2, 1.5)
	}
	g.maybe(a, "charges", 0.15, table{"max": g.whole(1, 3), "refill": g.timing(0.3, 1.5)})
	g.maybe(a, "tolerance", 0.1, g.tolerance())
	g.maybe(a, "cost", 0.5, g.cost(10, 50))
	g.maybe(a, "inputs", 0.3, table{Input: table{"min": g.whole(0, 3), "max": g.whole(3, 10)}})
}

func (g *generator) cost(least, most float64) list {
	return g.several(2, func() any { return table{pick(g, "Mana", "Mana", "Mana", g.attribute()): g.magnitude(least, most)} })
}

func (g *generator) trigger() table {
	if g.chance(0.35) {
		return table{pick(g, "tagGained", "tagLost"): pick(g, g.stateQuery(), g.stateQuery(), "State.Dead", "Cooldown")}
	}
	return table{"event": pick(g, "Event.Hit", "Event.Hit", "Event.Proc", "Event", "Event.Death", "Event.Kill", "Event.Respawn")}
}

func (g *generator) pulse(where place) table {
	p := table{"period": g.duration(0.15, 0.7), "effects": g.actions(where)}
	g.maybe(p, "onStart", 0.3, true)
	g.maybe(p, "cost", 0.3, g.cost(2, 15))
	return p
}

func (g *generator) addAbilityTags(a table, takesTime bool) {
	owned := g.stateTag()
	g.maybe(a, "ownedTags", 0.25, owned)
	g.maybe(a, "tags", 0.6, pick(g, abilityTags...))
	g.maybe(a, "cancels", 0.15, g.abilityQuery())
	g.maybe(a, "blocks", 0.15, g.abilityQuery())
	g.maybe(a, "require", 0.35, g.requirement(""))
	if takesTime {
		g.maybe(a, "interruptedBy", 0.3, g.queryBesides(owned))
		g.maybe(a, "loopCue", 0.3, g.cue())
	}
}

// Move is the ability with which every player dashes or blinks.
const Move = "Move"

// addMoves adds what the server moves players with, and what they race it with.
func (g *generator) addMoves() {
	g.effects[Kill] = table{"modifiers": list{table{"attribute": "Health", "add": -100000}}}
	g.effects[Shove] = table{"onApply": list{table{"knockback": g.motion(3, 7)}}}
	move := table{"target": pick(g, "direction", "direction", "point"), "cooldown": g.duration(0.3, 1), "effects": list{table{"dash": g.motion(2, 7)}}}
	g.maybe(move, "require", 0.5, table{"none": "Debuff"})
	g.maybe(move, "predict", 0.1, false)
	g.abilities[Move] = move
}

// addStorm adds an ability that is legal, and that only the engine's limits can stop.
func (g *generator) addStorm() {
	first := pick(g, g.fanOut, g.doubling, g.echo, g.barrage)()
	g.abilities[Storm] = table{"cooldown": "1m", "predict": g.chance(0.5), "effects": list{first}}
}

// chain returns the first of some instant effects, each of which applies the next four times. The last runs leaf.
func (g *generator) chain(length int, leaf any) string {
	next := leaf
	names := numbered("Storm", length)
	for _, name := range names {
		g.effects[name] = table{"onApply": slices.Repeat(list{next}, 4)}
		next = name
	}
	return names[length-1]
}

// fanOut asks for a quarter of a million applications in one operation.
func (g *generator) fanOut() any {
	g.effects["Drop"] = table{"modifiers": list{table{"attribute": "Armor", "add": 0.01}}}
	return g.chain(9, "Drop")
}

// doubling piles effects on one entity.
func (g *generator) doubling() any {
	g.effects["Split"] = table{"duration": "100ms", "onExpire": slices.Repeat(list{"Split"}, g.whole(2, 4))}
	return "Split"
}

// echo is a trigger that sets itself off twice.
func (g *generator) echo() any {
	shout := table{"event": "Echo"}
	g.abilities["Echo"] = table{"trigger": shout, "effects": list{shout, shout, g.chain(3, table{"event": "Rumble"})}}
	return shout
}

// barrage has many operations in one tick, each of which is small.
func (g *generator) barrage() any {
	g.effects["Drop"] = table{}
	g.effects["Burst"] = table{"onApply": slices.Repeat(list{"Drop"}, 25)}
	g.effects["Volley"] = table{"onApply": slices.Repeat(list{"Burst"}, 25)}
	g.projectiles["Shell"] = table{"speed": 1, "lifetime": "200ms", "throughWalls": true, "team": "self", "onEnd": list{table{"effect": "Volley", "to": "self"}}}
	return g.chain(4, table{"projectile": "Shell"})
}
