package randomgame

import (
	"cmp"
	"fmt"
)

// place is where a list of actions stands.
type place struct {
	targeted bool // it has a target entity
	running  bool // an ability runs on that effects can be tied to
}

func (g *generator) actions(where place) list {
	return g.several(3, func() any { return g.action(where) })
}

func (g *generator) action(where place) table {
	var a table
	switch {
	case g.likes("dashes", 0.07):
		return g.dash()
	case g.likes("spawns", 0.05):
		a = g.spawn()
	case g.likes("despawns", 0.01):
		a = table{"despawn": true}
	case g.likes("knockbacks", 0.07):
		a = table{"knockback": g.motion(-4, 5)}
	case len(g.causes) == 0 || g.likes("event actions", 0.1):
		a = table{"event": pick(g, eventTags...)}
	case g.Secrets && g.chance(0.3):
		return g.secretAction(where)
	default:
		a = g.causing(pick(g, g.causes...), where)
	}
	g.addRecipients(a, where)
	g.addFilter(a)
	g.addValues(a)
	return a
}

func (g *generator) causing(c cause, where place) table {
	a := table{c.key: c.name}
	if c.key != "effect" {
		g.maybe(a, "yaw", 0.2, g.whole(-180, 180))
	}
	if c.lasting && where.running {
		g.maybe(a, "tied", 0.5, g.chance(0.7))
	}
	return a
}

func (g *generator) dash() table {
	a := table{"dash": g.motion(1, 7)}
	g.maybe(a, "yaw", 0.2, g.whole(-180, 180))
	g.maybe(a, "require", 0.1, g.requirement(""))
	return a
}

func (g *generator) motion(least, most float64) table {
	m := table{"distance": g.number(least, most)}
	if g.chance(0.5) {
		m["duration"] = g.duration(0.05, 0.5)
	}
	return m
}

func (g *generator) addRecipients(a table, where place) {
	createsObject := a["projectile"] != nil || a["area"] != nil || a["spawn"] != nil
	switch {
	case g.addGroup(a):
	case createsObject && g.chance(0.9):
	case g.likes("shapes", 0.25):
		a["shape"] = g.shape()
		g.maybe(a, "at", 0.4, pick(g, "aim", "aim", "origin"))
		g.maybe(a, "limit", 0.3, g.whole(1, 2))
		g.maybe(a, "throughWalls", 0.2, true)
	case !where.targeted || g.chance(0.25):
		a["to"] = "self"
	case g.chance(0.1):
		a["to"] = "target"
	}
}

func (g *generator) addValues(a table) {
	if g.likes("caller values", 0.6) {
		a["magnitude"] = g.magnitude(0, 10)
	}
	switch {
	case g.likes("caller values", 0.3):
		a["values"] = table{Input: g.magnitude(0, 10)}
	case g.Secrets && g.chance(0.3):
		a["values"] = table{secretValue: g.secret()}
	}
	g.maybe(a, "level", 0.1, g.whole(1, 3))
	addOwnValues(a)
}

// ownValues is how many caller values each effect, projectile and area is given under names of its
// own. So a game has dozens of names, and a chain of two actions sets more than one action can pass on.
const ownValues = 4

func addOwnValues(a table) {
	name := cmp.Or(a["effect"], a["projectile"], a["area"])
	if name == nil {
		return
	}
	if a["values"] == nil {
		a["values"] = table{}
	}
	for i, own := range numbered(fmt.Sprint(name, "_"), ownValues) {
		a["values"].(table)[own] = i + 1
	}
}

// addObject defines a projectile or area. The actions under a key read one of its own values, which all that launch it supply.
func (g *generator) addObject(section table, c cause, object table, key string) {
	section[c.name] = object
	g.causes = append(g.causes, c)
	for _, a := range object[key].(list) {
		if values, ok := a.(table)["values"].(table); ok {
			values["Passed"] = "caller." + c.name + "_0"
		}
	}
}

func (g *generator) shape() table {
	size := g.number(2, 12)
	box := table{"length": size, "width": g.number(1, 6)}
	g.maybe(box, "height", 0.3, g.number(1, 6))
	return pick(g,
		table{"sphere": size}, table{"sphere": size}, table{"box": box},
		table{"cone": table{"radius": size, "angle": g.whole(20, 360)}},
		table{"ray": table{"length": size, "radius": g.number(0, 1.5)}},
	)
}

func (g *generator) projectile() table {
	p := table{"speed": pick(g, g.number(4, 30), g.number(4, 150)), "onHit": g.actions(place{targeted: true})}
	if g.chance(0.5) {
		p["range"] = g.number(2, 12)
	} else {
		p["lifetime"] = g.duration(0.1, 1.2)
	}
	if g.likes("homing", 0.3) {
		p["homing"] = pick[any](g, true, table{"turn": g.whole(0, 360), "turnGain": g.whole(0, 720)})
	} else {
		g.maybe(p, "maxHits", 0.3, g.whole(2, 4))
	}
	g.maybe(p, "radius", 0.6, g.number(0, 1.5))
	g.maybe(p, "offset", 0.3, g.number(0, 2))
	g.finishObject(p)
	return p
}

func (g *generator) area() table {
	a := table{"shape": g.shape(), "duration": g.duration(0.2, 1.5), "onPulse": g.actions(place{targeted: true})}
	if g.chance(0.8) {
		a["period"] = g.duration(0.15, 0.7)
	}
	if a["period"] == nil || g.chance(0.4) {
		a["onStart"] = true
	}
	g.finishObject(a)
	return a
}

// finishObject adds the keys that projectiles and areas share.
func (g *generator) finishObject(o table) {
	g.addFilter(o)
	g.maybe(o, "throughWalls", 0.2, true)
	g.maybe(o, "onEnd", 0.25, g.actions(place{}))
	for _, key := range []string{"loopCue", "hitCue", "endCue"} {
		g.maybe(o, key, 0.25, g.cue())
	}
}
