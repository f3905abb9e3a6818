package randomgame

import (
	"math"
	"slices"
)

// maxRadius is that of the largest body.
const maxRadius = 0.9

// plot hands out places on the ground that keep clear of each other.
type plot struct {
	*generator
	ground float64
	taken  []circle
}

type circle struct{ x, z, radius float64 }

func (g *generator) addMap(game table) {
	p := plot{generator: g}
	if g.likes("raised ground", 0.2) {
		p.ground = g.number(-3, 3)
	}
	g.maybe(game, "ground", 0.2, pick(g, p.ground, math.Floor(p.ground)-1))
	if len(g.teams) > 0 {
		g.maybe(game, "playerTeams", 0.2, pick(g, listOf(g.teams), list{g.teams[0]}))
	}
	var starts, npcs, walls list
	for i := range 2 {
		start := table{"at": p.spot(maxRadius), "yaw": g.whole(-180, 180)}
		if len(g.teams) > 0 && g.likes("teams' starts", 0.5) {
			start["team"] = g.teams[i]
		}
		starts = append(starts, start)
	}
	for range g.whole(1, 3) {
		npcs = append(npcs, p.withTeam(table{"unit": pick(g, npcUnits...), "at": p.spot(maxRadius), "yaw": g.whole(-180, 180)}))
	}
	if g.likes("sceneObjects", 0.15) {
		game["sceneObjects"] = table{"Statue": p.statue(game)}
	}
	for range g.whole(0, 4) {
		walls = append(walls, p.wall()...)
	}
	game["starts"], game["npcs"], game["walls"] = starts, npcs, walls
}

func (p *plot) withTeam(t table) table {
	if len(p.teams) > 0 && p.chance(0.7) {
		t["team"] = pick(p.generator, p.teams...)
	}
	return t
}

func (p *plot) statue(game table) table {
	game["units"].(table)["Statue"] = p.unit(false)
	return p.withTeam(table{
		"sceneId": 77, "unit": "Statue", "at": p.spot(maxRadius), "rotation": list{0, p.whole(0, 359), 0}, "scale": list{1, 2, 1},
		"components": list{"GasMirror.AbilitySystemComponentMirror"},
	})
}

// spot returns a place with room for something of a radius. It looks further out as the middle fills up.
func (p *plot) spot(radius float64) list {
	for reach := Extent / 2.0; ; reach += 0.1 {
		c := circle{x: p.number(-reach, reach), z: p.number(-reach, reach), radius: radius}
		touches := func(other circle) bool { return math.Hypot(c.x-other.x, c.z-other.z) < c.radius+other.radius+0.1 }
		if !slices.ContainsFunc(p.taken, touches) {
			p.taken = append(p.taken, c)
			return list{c.x, p.ground, c.z}
		}
	}
}

// wall returns one wall, or two with a seam between them.
func (p *plot) wall() list {
	size := p.number(0.5, 2.5)
	switch p.whole(0, 6) {
	case 0:
		return list{table{"sphere": size, "at": p.spot(size)}}
	case 1:
		capsule := table{"radius": size, "height": math.Ceil(2*size) + 2}
		return list{table{"capsule": capsule, "at": p.spot(size + 1.5), "rotation": p.tilt()}}
	case 2:
		return p.seam()
	case 3: // low enough to step or jump on
		return list{table{"box": list{2 * size, p.number(0.2, 3), size}, "at": p.spot(size + 1), "rotation": p.tilt()}}
	}
	box := list{2 * size, 4, p.number(0.05, 1)}
	return list{table{"box": box, "at": p.spot(size + 1.5), "rotation": p.tilt()}}
}

func (p *plot) tilt() list {
	if p.likes("tilted walls", 0.2) {
		return list{p.whole(-20, 20), p.whole(0, 359), p.whole(-20, 20)}
	}
	return list{0, p.whole(0, 359), 0}
}

func (p *plot) seam() (walls list) {
	middle, gap := p.spot(3), p.number(0.02, 1)
	for _, side := range []float64{-1, 1} {
		x := math.Round((middle[0].(float64)+side*(1+gap/2))*1000) / 1000
		walls = append(walls, table{"box": list{2, 4, 0.5}, "at": list{x, p.ground, middle[2]}})
	}
	return walls
}
