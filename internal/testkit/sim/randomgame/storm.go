package randomgame

import "slices"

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
