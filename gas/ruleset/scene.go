package ruleset

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// Scene is one of a game's Unity scenes. It can be a room's main scene or an additive one. Its walls are in the rules.
type Scene struct {
	// Name is empty only in a game that names no scenes. Path is then [Game.OnlineScene].
	Name, Path string
	// CustomHandling says that the game's own client code loads it, and not Mirror's.
	CustomHandling bool
	Starts         []Start
	NPCs           []gas.Spawn
	SceneObjects   []SceneObject
	// Patrols has the points of those NPCs that give their own, by index.
	Patrols map[int][]gas.Vec
	// GroundFile and SolidsFile are the paths of its meshes in the game's folder, or empty.
	GroundFile, SolidsFile string
}

// FirstScene is the name under which a [Game] embeds one.
type FirstScene = Scene

// Scenes returns all of the game's scenes, the first at the front.
func (g *Game) Scenes() []*Scene {
	scenes := []*Scene{&g.FirstScene}
	for i := range g.OtherScenes {
		scenes = append(scenes, &g.OtherScenes[i])
	}
	return scenes
}

// Scene returns the scene of that name, or nil.
func (g *Game) Scene(name string) *Scene {
	for _, scene := range g.Scenes() {
		if scene.Name == name {
			return scene
		}
	}
	return nil
}

// sceneContents are the keys of a scene that may also stand at the top level, for the first.
var sceneContents = []string{"starts", "npcs", "walls", "ground", "solids", "sceneObjects"}

// gatherScenes returns the scenes' entries, the first at the front and with what the top level gives it.
// A game that names no scenes has one, with no name.
func (l *loader) gatherScenes(root *node) []*node {
	scenes := slices.Clone(root.get("scenes").entries())
	l.defineAll(l.scenes, root.get("scenes"))
	if len(scenes) > rules.MaxScenes {
		l.fault(root.get("scenes"), "the game has %d scenes, and the limit is %d", len(scenes), rules.MaxScenes)
	}
	l.checkPaths(scenes)
	first := l.firstScene(root, scenes)
	if len(scenes) == 0 {
		scenes = []*node{{kind: mapNode}}
	}
	front := scenes[first]
	for _, key := range sceneContents {
		if root.has(key) {
			l.joinKey(sceneForm, front, root.get(key))
		}
	}
	return slices.Insert(slices.Delete(scenes, first, first+1), 0, front)
}

func (l *loader) checkPaths(scenes []*node) {
	byPath := map[string]*node{}
	for _, n := range scenes {
		path := n.get("path").word()
		switch other := byPath[path]; {
		case n.lacks("path") && !l.incomplete && !l.full():
			others := slices.DeleteFunc(slices.Clone(l.scenes.names), func(name string) bool { return name == n.key })
			l.fault(n, `the scene %s needs the key "path" in one of the files%s`, n.key, suggest.DidYouMean(n.key, others))
		case path != "" && other != nil:
			l.fault(n.get("path"), "%s is also the path of the scene %s, at %s", path, other.key, other.place)
		}
		byPath[path] = n
	}
}

// firstScene returns the index of the scene that a room begins in. After a fault it is 0.
func (l *loader) firstScene(root *node, scenes []*node) int {
	if root.has("firstScene") {
		return max(int(refer[rules.SceneID](l, l.scenes, root.get("firstScene"))), 0)
	}
	path := root.get("onlineScene").word()
	online := slices.IndexFunc(scenes, func(n *node) bool { return path != "" && n.get("path").word() == path })
	if online < 0 && len(scenes) > 1 && len(l.faults) == 0 {
		l.fault(root.get("scenes"), `the game has %d scenes, and none has the path that onlineScene gives; say where a room begins, as in "firstScene: %s"`,
			len(scenes), scenes[0].key)
	}
	return max(online, 0)
}

// compileScene adds a scene's walls, ground and level to the rules. Its scene objects come with the manifest.
func (l *loader) compileScene(n *node) Scene {
	scene := Scene{
		Name:           n.key,
		Path:           n.get("path").word(),
		CustomHandling: n.get("customHandling").on(),
		Starts:         collect(n.get("starts"), l.compileStart),
		NPCs:           collect(n.get("npcs"), l.compileNPC),
		Patrols:        npcRoutes(n.get("npcs")),
		GroundFile:     meshFile(n.get("ground")),
		SolidsFile:     meshFile(n.get("solids")),
	}
	terrain := rules.Scene{Name: n.key, Walls: collect(n.get("walls"), l.compileWall), Level: l.compileLevel(n)}
	terrain.LevelHash = terrain.Level.Hash()
	terrain.Ground, terrain.HasGround = groundOf(n.get("ground"), scene.Starts)
	// Solids may have valleys below every start. But with no ground mesh, motors need a flat ground that is where they start.
	hasMotor := slices.ContainsFunc(l.rules.Units, func(u rules.Unit) bool { return u.Motor })
	switch {
	case terrain.Level.Ground() != nil:
		terrain.Ground = lowestPoint(terrain.Level)
	case terrain.Level != nil && terrain.HasGround && !n.has("ground") && !hasMotor:
		terrain.Ground = min(terrain.Ground, lowestPoint(terrain.Level))
	}
	l.rules.Scenes = append(l.rules.Scenes, terrain)
	return scene
}

func groundOf(n *node, starts []Start) (height rules.Value, known bool) {
	if n.is(scalarNode) || len(starts) == 0 {
		return n.value(), n.is(scalarNode)
	}
	lowest := slices.MinFunc(starts, func(a, b Start) int { return cmp.Compare(a.Position.Y, b.Position.Y) })
	return lowest.Position.Y, true
}
