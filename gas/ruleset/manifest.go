package ruleset

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// SceneObject is a networked object that is part of a Unity scene.
type SceneObject struct {
	// Name is also that of its entry in [Game.Prefabs]. Unit and Team may be empty.
	Name, Unit, Team string
	// Facing is where Rotation turns +z.
	Position, Facing gas.Vec
	Rotation         mirrorproto.Quaternion
	Scale            mirrorproto.Vector3
}

// manifest compiles what the server must know of the Unity project.
type manifest struct {
	*loader
	game *Game
	// assets and sceneIDs hold the prefab, unit or scene object that first gave each id.
	assets   map[uint32]*node
	sceneIDs map[uint64]*node
	byName   map[string]mirrorproto.Prefab
	// bodies holds, by unit, the prefab or scene object that decides whether the unit is carried.
	bodies map[string]string
}

func (l *loader) compileManifest(root *node, scenes []*node, game *Game) {
	m := manifest{
		loader: l, game: game,
		assets: map[uint32]*node{}, sceneIDs: map[uint64]*node{},
		byName: map[string]mirrorproto.Prefab{}, bodies: map[string]string{},
	}
	game.Content = m.content(root.get("content"))
	game.SendRate = cmp.Or(root.get("sendRate").whole(), l.rules.TickRate)
	game.OnlineScene = root.get("onlineScene").word()
	game.MatchPrefab = l.known(l.prefabs, root.get("matchPrefab"))
	game.PlayerStatePrefab = l.known(l.prefabs, root.get("playerStatePrefab"))
	game.UnitPrefabs = map[string]string{}
	for _, n := range root.get("prefabs").entries() {
		m.addPrefab(n)
	}
	for _, n := range root.get("units").entries() {
		if name := m.unitPrefab(n); name != "" {
			game.UnitPrefabs[n.key], m.bodies[n.key] = name, name
		}
	}
	for i, scene := range game.Scenes() {
		scene.SceneObjects = collect(scenes[i].get("sceneObjects"), m.compileSceneObject)
	}
	for i := range l.rules.Units {
		unit := &l.rules.Units[i]
		unit.Carried = !unit.Motor && m.carries(m.bodies[unit.Name])
	}
	m.checkMotors(root)
	for _, n := range root.get("players").entries() {
		m.checkSpeed(n)
	}
}

// checkSpeed warns of a player whose client moves it, and whom the server would hold still.
func (m *manifest) checkSpeed(player *node) {
	id, known := m.units.ids[player.word()]
	if !known || !m.rules.Units[id].Carried {
		return
	}
	unit, prefab := &m.rules.Units[id], m.byName[m.bodies[player.word()]]
	hasSpeed := slices.ContainsFunc(unit.Attributes, func(a rules.Start) bool { return a.Attr == m.rules.Speed })
	if prefab.Components[prefab.TransformIndex()].FromOwner && !hasSpeed {
		m.warn(player, `a %s cannot walk, since the server holds it to its speed and it has none; give it the attribute that "speedAttribute" names`, unit.Name)
	}
}

func (m *manifest) add(p mirrorproto.Prefab) {
	m.byName[p.Name] = p
	m.game.Prefabs = append(m.game.Prefabs, p)
}

// assetOf returns the asset id that n gives, or 0.
func assetOf(n *node) uint32 { return uint32(n.get("assetId").value().Int()) }

// addPrefab adds a prefab, or a unit's short form of one.
func (m *manifest) addPrefab(n *node) {
	id := assetOf(n)
	if first, taken := m.assets[id]; taken {
		m.fault(n.get("assetId"), "assetId %d is also that of the prefab %s, at %s", id, first.key, first.place)
	} else if id != 0 {
		m.assets[id] = n
	}
	m.add(m.compilePrefab(n))
}

// unitPrefab returns the name of a unit's prefab, or "".
func (m *manifest) unitPrefab(unit *node) string {
	name := cmp.Or(m.known(m.prefabs, unit.get("prefab")), unit.key)
	id := assetOf(unit)
	first := m.assets[id]
	switch {
	case m.prefabs.has(name):
		if other := m.byName[name].AssetID; id != 0 && other != 0 && id != other {
			m.fault(unit.get("assetId"), "%s uses the prefab %s, whose assetId is %d, not %d; leave this one out", unit.key, name, other, id)
		}
		return name
	case id == 0 || unit.has("prefab"):
		return ""
	case first == nil:
		m.addPrefab(unit)
		return name
	case m.prefabs.has(first.key):
		m.fault(unit.get("assetId"), `assetId %d is that of the prefab %s, at %s; to use it, write "prefab: %[2]s"`, id, first.key, first.place)
	}
	return first.key
}

// carries reports whether a transform synchronizes the position of a prefab or scene object.
func (m *manifest) carries(name string) bool {
	p := m.byName[name]
	i := p.TransformIndex()
	return i >= 0 && p.Components[i].Transform.Position
}

func (m *manifest) compileSceneObject(n *node) SceneObject {
	euler, scale := vec(n.get("rotation")), vec(n.get("scale"))
	pitch := space.Heading(euler.X)
	o := SceneObject{
		Name:     n.key,
		Unit:     m.known(m.units, n.get("unit")),
		Team:     m.known(m.teams, n.get("team")),
		Position: gas.Vec(vec(n.get("at"))),
		Facing:   gas.Vec(space.Rotate(space.Vec{Y: -pitch.X, Z: pitch.Z}, euler.Y)),
		Rotation: quaternion(euler),
		Scale:    mirrorproto.Vector3{X: 1, Y: 1, Z: 1},
	}
	if n.has("scale") {
		o.Scale = mirrorproto.Vector3{X: float32(scale.X.Float64()), Y: float32(scale.Y.Float64()), Z: float32(scale.Z.Float64())}
	}
	p := mirrorproto.Prefab{Name: n.key, SceneID: m.sceneID(n), Components: m.compileComponents(n.get("components"))}
	if _, taken := m.byName[n.key]; taken {
		m.fault(n, "%q is also the name of a prefab, or of a unit with an assetId; give the scene object another", n.key)
		return o
	}
	if m.units.has(n.key) && o.Unit != n.key && !n.doubtful {
		m.fault(n, `%q is also the name of a unit; write "unit: %[1]s", or give the scene object another name`, n.key)
	}
	m.add(p)
	m.checkCarried(n, o.Unit)
	return o
}

// checkCarried makes sure that all entities of one unit send their places the same way, since the rules say it by unit.
func (m *manifest) checkCarried(n *node, unit string) {
	body, decided := m.bodies[unit]
	switch {
	case !m.units.has(unit):
	case !decided:
		m.bodies[unit] = n.key
	case m.carries(body) != m.carries(n.key):
		with, without := body, n.key
		if m.carries(n.key) {
			with, without = without, with
		}
		m.fault(n.get("unit"), "%s has a transform that synchronizes position and %s has none; both serve the unit %s, so they must agree",
			with, without, unit)
	}
}

func (m *manifest) content(n *node) uint64 {
	if !n.is(scalarNode) {
		return 0
	}
	hash, err := strconv.ParseUint(n.text, 16, 64)
	if err != nil || len(n.text) != 16 {
		m.mismatch(n, wantContent)
	}
	return hash
}

func (m *manifest) sceneID(object *node) uint64 {
	n := object.get("sceneId")
	if !n.is(scalarNode) {
		return 0
	}
	text, base := n.text, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		text, base = hex, 16
	}
	id, err := strconv.ParseUint(text, base, 64)
	if err != nil || id == 0 {
		m.mismatch(n, wantSceneID)
		return 0
	}
	if first, taken := m.sceneIDs[id]; taken {
		m.fault(n, "sceneId %s is also that of %s, at %s", n.text, first.key, first.place)
	} else {
		m.sceneIDs[id] = object
	}
	return id
}

// quaternion turns about z, then x, then y, as Unity does.
func quaternion(degrees space.Vec) mirrorproto.Quaternion {
	sx, cx := math.Sincos(degrees.X.Float64() * math.Pi / 360)
	sy, cy := math.Sincos(degrees.Y.Float64() * math.Pi / 360)
	sz, cz := math.Sincos(degrees.Z.Float64() * math.Pi / 360)
	return mirrorproto.Quaternion{
		X: float32(cy*sx*cz + sy*cx*sz),
		Y: float32(sy*cx*cz - cy*sx*sz),
		Z: float32(cy*cx*sz - sy*sx*cz),
		W: float32(cy*cx*cz + sy*sx*sz),
	}
}
