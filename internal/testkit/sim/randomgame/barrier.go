package randomgame

import "math"

// addBarriers gives walls to some units and areas. Half of the NPCs that get one are fixed.
func (g *generator) addBarriers(game table) {
	units := game["units"].(table)
	for _, name := range sortedKeys(units) {
		unit := units[name].(table)
		player := name == "Hero" || name == "Rogue"
		if !g.chance(0.6) || player && g.chance(0.75) {
			continue
		}
		wall := g.barrier()
		unit["wall"] = wall
		if g.chance(0.7) {
			wall["require"] = table{pick(g, "none", "none", "all"): pick(g, g.stateQuery(), g.stateQuery(), "State.Dead")}
		}
		if !player && g.chance(0.5) {
			delete(unit["attributes"].(table), "Speed")
			delete(unit, "movement")
		}
	}
	for _, name := range sortedKeys(g.areas) {
		if g.chance(0.6) {
			g.areas[name].(table)["wall"] = g.barrier()
		}
	}
}

func (g *generator) barrier() table {
	size := g.number(0.4, 2)
	wall := table{"box": list{2 * size, 4, g.number(0.05, 1)}}
	switch g.whole(0, 7) {
	case 0:
		wall = table{"sphere": size}
	case 1:
		wall = table{"capsule": table{"radius": size, "height": math.Ceil(2*size) + 2}}
	case 2: // low enough to step or jump on
		wall = table{"box": list{2 * size, g.number(0.2, 3), size}}
	}
	if g.chance(0.3) {
		wall["at"] = list{g.number(-1, 1), g.number(0, 1), g.number(-1, 1)}
	}
	if g.chance(0.3) {
		wall["rotation"] = (&plot{generator: g}).tilt()
	}
	return wall
}
