package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A place counts as on a ground mesh within these distances. A bake keeps a body's radius from each wall, and
// starts are often put at the height of a body's middle.
const (
	placeAside = attributes.One / 2
	placeAbove = attributes.One * 5 / 2
)

// checkPlaces warns of starts and NPCs that will not stand where they are written.
func (l *loader) checkPlaces(scenes []*node, game *Game) {
	sealed := (*rules.Sealed)(game.Rules).Full()
	for i, scene := range game.Scenes() {
		c := placeCheck{loader: l, terrain: &sealed.Scenes[i]}
		if scene.Name != "" {
			c.where = " of the scene " + scene.Name
		}
		for j, n := range scenes[i].get("starts").entries() {
			c.start(n, scene.Starts[j].Position, game.Players)
		}
		for j, n := range scenes[i].get("npcs").entries() {
			if npc := scene.NPCs[j]; !sealed.Units[sealed.UnitByName[npc.Unit]].Fixed {
				c.npc(n, npc)
			}
		}
	}
}

type placeCheck struct {
	*loader
	terrain *rules.Scene
	where   string
}

func (c placeCheck) start(n *node, at gas.Vec, players []string) {
	allFly := len(players) > 0 && !slices.ContainsFunc(players, func(unit string) bool { return !c.unit(unit).Fly })
	switch {
	case c.terrain.Level.Ground() != nil && !allFly:
		c.onMesh(n, "start", at)
	case at.Y < c.terrain.Ground:
		c.warn(n, "this start is below the ground%s, which is at %s; players will be lifted onto it", c.where, c.terrain.Ground)
	}
	if slices.ContainsFunc(players, func(unit string) bool { return c.inWall(at, unit) }) {
		c.warn(n, "a player's body overlaps a wall%s at this start; it will be put beside the wall", c.where)
	}
}

func (c placeCheck) npc(n *node, npc gas.Spawn) {
	if c.terrain.Level.Ground() != nil && !c.unit(npc.Unit).Fly {
		c.onMesh(n, npc.Unit, npc.Position)
	}
	if c.inWall(npc.Position, npc.Unit) {
		c.warn(n, "the body of this %s overlaps a wall%s; it will be put beside the wall", npc.Unit, c.where)
	}
}

func (c placeCheck) unit(name string) *rules.Unit { return &c.rules.Units[c.units.ids[name]] }

func (c placeCheck) inWall(at gas.Vec, unit string) bool {
	return c.terrain.Index.Overlaps(space.Vec(at), c.unit(unit).Radius)
}

func (c placeCheck) onMesh(n *node, what string, written gas.Vec) {
	ground, at := c.terrain.Level.Ground(), space.Vec(written)
	if _, over := ground.Under(at, level.Step, placeAbove); over || len(c.warnings) >= maxFaults {
		return
	}
	nearest, _ := ground.Nearest(at, attributes.MaxValue)
	offset := at.Sub(nearest)
	if beside := offset.Flat().Len() <= placeAside && offset.Y >= -level.Step && offset.Y <= placeAbove; !beside {
		c.warn(n, "this %s is off the ground%s; the nearest ground is %s away, at [%s, %s, %s]",
			what, c.where, offset.Len(), nearest.X, nearest.Y, nearest.Z)
	}
}
