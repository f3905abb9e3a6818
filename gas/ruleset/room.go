package ruleset

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// compileRoom compiles what a room begins with.
func (l *loader) compileRoom(root *node) *Game {
	l.rules.Walls = collect(root.get("walls"), l.compileWall)
	game := &Game{
		Name:    root.get("name").word(),
		Seats:   root.get("seats").whole(),
		Players: collect(root.get("players"), func(n *node) string { return l.known(l.units, n) }),
		Teams:   collect(root.get("teams"), (*node).word),
		Starts:  collect(root.get("starts"), l.compileStart),
		NPCs:    collect(root.get("npcs"), l.compileNPC),
	}
	game.PlayerTeams = l.playerTeams(root.get("playerTeams"), game)
	l.rules.Ground = groundOf(root.get("ground"), game.Starts)
	l.checkPlaces(root, game)
	l.compileManifest(root, game)
	l.compileReplication(root, game)
	return game
}

func (l *loader) playerTeams(list *node, game *Game) []string {
	if named := collect(list, func(n *node) string { return l.known(l.teams, n) }); len(named) > 0 {
		return named
	}
	started := slices.DeleteFunc(slices.Clone(game.Teams), func(team string) bool {
		return !slices.ContainsFunc(game.Starts, func(s Start) bool { return s.Team == team })
	})
	if len(started) > 0 {
		return started
	}
	return slices.Clone(game.Teams)
}

// checkPlaces warns of the starts and NPCs that will not stand where they are written.
func (l *loader) checkPlaces(root *node, game *Game) {
	walls := space.NewWalls(l.rules.Walls)
	inWall := func(at gas.Vec, unit string) bool {
		id, known := l.units.ids[unit]
		return known && walls.Overlaps(space.Vec(at), l.rules.Units[id].Radius)
	}
	for i, n := range root.get("starts").entries() {
		at := game.Starts[i].Position
		if at.Y < l.rules.Ground {
			l.warn(n, "this start is below the ground, which is at %s; players will be lifted onto it", l.rules.Ground)
		}
		if slices.ContainsFunc(game.Players, func(unit string) bool { return inWall(at, unit) }) {
			l.warn(n, "a player's body overlaps a wall at this start; it will be put beside the wall")
		}
	}
	for i, n := range root.get("npcs").entries() {
		if npc := game.NPCs[i]; inWall(npc.Position, npc.Unit) {
			l.warn(n, "the body of this %s overlaps a wall; it will be put beside the wall", npc.Unit)
		}
	}
}

func groundOf(n *node, starts []Start) rules.Value {
	if n.is(scalarNode) || len(starts) == 0 {
		return n.value()
	}
	lowest := slices.MinFunc(starts, func(a, b Start) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	return lowest.Position.Y
}

// known returns a name, having checked that it is defined.
func (l *loader) known(s *namespace, n *node) string {
	if n.is(scalarNode) {
		l.lookUp(s, n, n.text)
	}
	return n.word()
}

func (l *loader) compileStart(n *node) Start {
	return Start{
		Team:     l.known(l.teams, n.get("team")),
		Position: gas.Vec(vec(n.get("at"))),
		Facing:   gas.Vec(space.Heading(n.get("yaw").value())),
	}
}

func (l *loader) compileNPC(n *node) gas.Spawn {
	start := l.compileStart(n)
	return gas.Spawn{Unit: l.known(l.units, n.get("unit")), Team: start.Team, Position: start.Position, Facing: start.Facing}
}

func (l *loader) compileWall(n *node) space.Wall {
	w := space.Wall{Center: vec(n.get("at")), Rotation: vec(n.get("rotation"))}
	switch capsule := n.get("capsule"); {
	case n.has("box"):
		w.Kind, w.Size = space.BoxWall, vec(n.get("box"))
	case n.has("sphere"):
		w.Kind = space.SphereWall
		w.Radius = n.get("sphere").value()
	default:
		w.Kind = space.CapsuleWall
		w.Radius = capsule.get("radius").value()
		w.Height = capsule.get("height").value()
		if w.Height < 2*w.Radius {
			l.fault(capsule.get("height"), "a capsule's height includes both ends, so it must be at least %s", 2*w.Radius)
		}
	}
	return w
}

func vec(n *node) space.Vec {
	var xyz [3]rules.Value
	copy(xyz[:], collect(n, (*node).value))
	return space.Vec{X: xyz[0], Y: xyz[1], Z: xyz[2]}
}
