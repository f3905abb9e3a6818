package ruleset

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// compileRoom compiles what rooms are made of.
func (l *loader) compileRoom(root *node, scenes []*node) *Game {
	l.rules.Scenes = nil
	game := &Game{
		Name:       root.get("name").word(),
		Seats:      root.get("seats").whole(),
		Players:    collect(root.get("players"), func(n *node) string { return l.known(l.units, n) }),
		UnitChange: UnitChange(root.get("unitChange").whole()),
		Spectators: root.get("spectators").on(),
		Teams:      collect(root.get("teams"), (*node).word),
	}
	game.FirstScene = l.compileScene(scenes[0])
	for _, n := range scenes[1:] {
		game.OtherScenes = append(game.OtherScenes, l.compileScene(n))
	}
	game.PlayerTeams = l.playerTeams(root.get("playerTeams"), game)
	l.markObstacles()
	l.compileManifest(root, scenes, game)
	l.compileReplication(root, game)
	l.checkBarriers(root.get("units"), game)
	l.checkSpawns(root, game)
	first := &game.FirstScene
	first.Path = cmp.Or(first.Path, game.OnlineScene)
	return game
}

func (l *loader) playerTeams(list *node, game *Game) []string {
	if named := collect(list, func(n *node) string { return l.known(l.teams, n) }); len(named) > 0 {
		return named
	}
	hasStart := map[string]bool{}
	for _, scene := range game.Scenes() {
		for _, start := range scene.Starts {
			hasStart[start.Team] = true
		}
	}
	started := slices.DeleteFunc(slices.Clone(game.Teams), func(team string) bool { return !hasStart[team] })
	if len(started) > 0 {
		return started
	}
	return slices.Clone(game.Teams)
}

// known returns a name, having checked that it is defined.
func (l *loader) known(s *namespace, n *node) string {
	refer[int32](l, s, n)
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

func (l *loader) compileAttribute(n *node) rules.Attribute {
	a := rules.Attribute{Name: n.key, Visibility: rules.Visibility(n.get("visible").whole())}
	id := l.attributes.ids[n.key]
	var mins, maxes []rules.Value
	mins, a.MinOf = l.compileBounds(id, n.get("min"))
	maxes, a.MaxOf = l.compileBounds(id, n.get("max"))
	a.Bounds.Min = slices.Max(append(mins, attributes.MinValue))
	a.Bounds.Max = slices.Min(append(maxes, attributes.MaxValue))
	if a.Bounds.Min > a.Bounds.Max {
		l.fault(n.get("min"), "%s has a min of %s, above its max of %s", n.key, a.Bounds.Min, a.Bounds.Max)
	}
	return a
}

func (l *loader) compileBounds(bounded int, list *node) (constants []rules.Value, others []rules.AttrID) {
	for _, n := range list.entries() {
		if looksLikeNumber(n.word()) {
			if v, ok := l.number(n); ok {
				constants = append(constants, v)
			}
		} else if id := l.attribute(n); id != rules.None {
			others = append(others, id)
			l.dependencies.add(bounded, int(id), n)
		}
	}
	return constants, others
}

// checkBoundVisibility makes sure that whoever computes an attribute is sent its bounds.
func (l *loader) checkBoundVisibility(table *node) {
	for id, n := range table.entries() {
		if !n.get("visible").is(scalarNode) || n.doubtful {
			continue
		}
		for _, bound := range l.dependencies[id] {
			other := table.items[bound.to]
			if !knownWherever(l.rules.Attributes[bound.to].Visibility, l.rules.Attributes[id].Visibility) {
				l.fault(bound.at, "%s (visible: %s) is not known everywhere that %s (visible: %s) is, which it bounds; clients need "+
					"an attribute's bounds to compute it", other.key, other.get("visible").word(), n.key, n.get("visible").word())
			}
		}
	}
}

// knownWherever reports whether every client that follows the changes of an attribute follows those of its bound.
func knownWherever(bound, bounded rules.Visibility) bool {
	return bound == rules.Everyone || bound == bounded || bounded == rules.ServerOnly || bounded == rules.InitialOnly
}

func (l *loader) compileUnit(n *node) rules.Unit {
	return rules.Unit{
		Name: n.key,
		Attributes: collect(n.get("attributes"), func(start *node) rules.Start {
			return rules.Start{Attr: l.keyAttribute(start), Value: start.value()}
		}),
		Tags:      l.tagList(n.get("tags")),
		Abilities: l.compileGrants(n.get("abilities"), 1),
		Effects:   referAll[rules.EffectID](l, l.effects, n.get("effects")),
		Radius:    n.get("radius").value(),
		Jump:      n.get("jump").value(),
		Fly:       n.get("fly").on(),
		Motor:     n.get("movement").word() == "server",
		Respawn:   l.ticks(n.get("respawn"), 0),
		Barrier:   l.compileBarrier(n.get("wall")),
		Use:       l.compileUse(n.get("use")),
		Bodiless:  !n.get("body").on(),
		Corpse:    l.compileCorpse(n),
	}
}

// keyAttribute returns the attribute that n stands under.
func (l *loader) keyAttribute(n *node) rules.AttrID {
	if identifier.problem(n.key) != "" && !l.isMatchField(n.key) {
		return rules.None
	}
	return rules.AttrID(l.lookUp(l.attributes, n, n.key))
}

func (l *loader) compileGrants(list *node, defaultLevel int) []rules.Grant {
	l.dropRepeats(list, func(n *node) string { return n.get("ability").word() })
	return collect(list, func(n *node) rules.Grant {
		ability := refer[rules.AbilityID](l, l.abilities, n.get("ability"))
		return rules.Grant{Ability: ability, Level: cmp.Or(n.get("level").whole(), defaultLevel)}
	})
}
