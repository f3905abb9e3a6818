package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Scene is what the engine knows of one of a game's scenes.
type Scene struct {
	Name  string // empty in a game that names no scenes
	Walls []space.Wall
	// Ground is the height that no player goes below. It counts only with HasGround.
	Ground    Value
	HasGround bool
	// LevelHash names its meshes, and is zero for none. It is all that the rules' bytes hold of them.
	LevelHash level.Hash
	// OnMesh lists, in ascending order, the Walls that a ground mesh runs through. A mesh was baked round or over the
	// others, so only these need stop a motor on it.
	OnMesh []int

	Level *level.Level // set by WithLevels
	// Set by Link.
	Index       *space.Walls // of Walls, and of the level's solids
	onMeshIndex *space.Walls
	floors      *space.Walls
}

func (s *Scene) link() {
	var onMesh []space.Wall
	for _, i := range s.OnMesh {
		onMesh = append(onMesh, s.Walls[i])
	}
	s.Index, s.onMeshIndex = space.NewWalls(s.Walls), space.NewWalls(onMesh)
}

func (s *Scene) setLevel(l *level.Level) {
	s.Level, s.Index, s.floors = l, space.Join(s.Index, l.Walls()), floorsOf(l.Ground())
}

// SceneSet says which scenes are loaded. The zero value is the first scene alone. Copies share the list, so it never changes.
type SceneSet struct {
	Main     SceneID   `fact:"main scene"`
	Additive []SceneID `fact:"additive scenes"` // ascending, and without Main
}

// NewSceneSet puts scenes in the one order that a set has, each once.
func NewSceneSet(main SceneID, additive []SceneID) SceneSet {
	sorted := slices.Compact(slices.Sorted(slices.Values(additive)))
	return SceneSet{Main: main, Additive: slices.DeleteFunc(sorted, func(id SceneID) bool { return id == main })}
}

// IDs returns the main scene and then the others.
func (s SceneSet) IDs() []SceneID { return append([]SceneID{s.Main}, s.Additive...) }

func (s SceneSet) Has(id SceneID) bool { return id == s.Main || slices.Contains(s.Additive, id) }

func (s SceneSet) Equal(other SceneSet) bool {
	return s.Main == other.Main && slices.Equal(s.Additive, other.Additive)
}

// Terrain is the walls and the ground of the scenes that are loaded together. It never changes.
type Terrain struct {
	Walls *space.Walls
	// Obstacles are the walls that stop a motor.
	Obstacles *space.Walls
	// Ground is the lowest of those that the scenes have, or 0 if none has one.
	Ground Value
	// Mesh is what motors walk on. If it is nil, the ground is flat.
	Mesh *level.Ground
	// Floors is Mesh as walls, which hide one storey from another.
	Floors    *space.Walls
	HasSolids bool
	// Bottomless says that every scene with a ground has a mesh for it, so that Ground carries nobody.
	Bottomless bool
}

// Terrain joins the scenes' own indexes, so its cost does not depend on their walls.
func (r *Rules) Terrain(set SceneSet) *Terrain {
	if set.Equal(SceneSet{}) && r.first != nil {
		return r.first
	}
	var t Terrain
	var indexes, onMesh, floors []*space.Walls
	var meshes []*level.Ground
	var grounds []Value
	someFlat := false
	for _, id := range set.IDs() {
		scene := &r.Scenes[id]
		indexes = append(indexes, scene.Index)
		onMesh = append(onMesh, scene.onMeshIndex)
		meshes = append(meshes, scene.Level.Ground())
		floors = append(floors, scene.floors)
		t.HasSolids = t.HasSolids || len(scene.Level.Solids()) > 0
		someFlat = someFlat || scene.HasGround && scene.Level.Ground() == nil
		if scene.HasGround {
			grounds = append(grounds, scene.Ground)
		}
	}
	t.Walls = space.Join(indexes...)
	t.Obstacles = t.Walls
	if t.Mesh = level.Join(meshes...); t.Mesh != nil {
		t.Obstacles, t.Floors, t.Bottomless = space.Join(onMesh...), space.Join(floors...), !someFlat
	}
	if len(grounds) > 0 {
		t.Ground = slices.Min(grounds)
	}
	return &t
}

// SceneNames returns the names of a set's scenes, the main one first.
func (r *Rules) SceneNames(set SceneSet) (names []string) {
	for _, id := range set.IDs() {
		names = append(names, r.Scenes[id].Name)
	}
	return names
}

func (r *Rules) linkScenes() {
	r.SceneByName = index[SceneID](r.Scenes, func(s *Scene) string { return s.Name })
	each(r.Scenes, (*Scene).link)
	r.first = r.Terrain(SceneSet{})
}
