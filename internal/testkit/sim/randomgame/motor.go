package randomgame

import (
	"math"
	"slices"

	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

// addMotors has the server move the players and some of the other units, or on a level all of them.
func (g *generator) addMotors(game table) {
	game["speedAttribute"] = "Speed"
	units, prefabs := game["units"].(table), game["prefabs"].(table)
	for _, name := range sortedKeys(units) {
		unit := units[name].(table)
		if !g.Level && !slices.Contains(playerUnits, name) && g.chance(0.3) {
			unit["movement"] = "owner"
			continue
		}
		unit["movement"] = "server"
		delete(unit, "fly")
		if prefab, has := unit["prefab"].(string); has {
			prefabs[prefab].(table)["components"].(list)[0].(table)["syncDirection"] = "serverToClient"
		}
	}
	for _, name := range g.abilityNames {
		a := g.abilities[name].(table)
		if kind := a["kind"]; kind == "cast" || kind == "channel" || kind == "toggle" {
			g.maybe(a, "moveSpeed", 0.4, pick(g, 0.0, 0.5, 1.5))
			g.maybe(a, "cancelOnMove", 0.4, true)
		}
	}
}

// The level of a game with [Options.Level] is a hill that rises along x, under a deck that links lead on and off.
const (
	hillEnd              = 14
	hillFoot, hillTop    = -2, 6
	hillHeight           = 2
	deckLeft, deckRight  = -12, -5
	deckSide, deckHeight = 4, 4
)

var (
	deck   = meshes.Floor(deckLeft, -deckSide, deckRight, deckSide, deckHeight)
	onDeck = meshes.Point{deckRight - 0.5, deckHeight, 0}
	below  = meshes.Point{deckRight + 2, 0, 0}

	ground = meshes.Floor(-hillEnd, -hillEnd, hillFoot, hillEnd, 0) + meshes.Ramp(hillFoot, -hillEnd, hillTop, hillEnd, 0, hillHeight) +
		meshes.Floor(hillTop, -hillEnd, hillEnd, hillEnd, hillHeight) + deck + meshes.Link(below, onDeck) + meshes.Link(onDeck, below)
)

// Floors returns the heights of that level's ground at a place, lowest first, allowing a margin at its edges.
func Floors(x, z, margin float64) (heights []float64) {
	if max(math.Abs(x), math.Abs(z)) <= hillEnd+margin {
		heights = append(heights, hillHeight*min(max((x-hillFoot)/(hillTop-hillFoot), 0), 1))
	}
	if x >= deckLeft-margin && x <= deckRight+margin && math.Abs(z) <= deckSide+margin {
		heights = append(heights, deckHeight)
	}
	return heights
}

// addLevel puts the map on the hill, with one wall that the ground runs through.
func (g *generator) addLevel(game table) {
	game["ground"], game["solids"] = "ground.obj", "solids.obj"
	game["walls"] = list{table{"box": list{4, 20, 0.5}, "at": list{2, 0, 11}, "rotation": list{0, g.whole(0, 359), 0}}}
	placed := slices.Concat(game["starts"].(list), game["npcs"].(list))
	if objects, has := game["sceneObjects"].(table); has {
		placed = append(placed, objects["Statue"])
	}
	for _, entry := range placed {
		at := entry.(table)["at"].(list)
		at[1] = math.Round(pick(g, Floors(at[0].(float64), at[2].(float64), 0)...)*100) / 100
	}
}
