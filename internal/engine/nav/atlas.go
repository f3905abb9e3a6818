package nav

import (
	"fmt"
	"runtime"
	"slices"
	"sync"
	"weak"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/nav/navmesh"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// maxSharedMaps bounds the static maps that are kept for one game, whose scenes can be loaded in very many sets.
	maxSharedMaps = 256
	maxPrepared   = 32 // scenes
)

// shelves has a *shelf for each weak.Pointer[rules.Rules] that is in use.
var shelves sync.Map

// shelf holds a game's static maps, which all its worlds share.
type shelf struct {
	mu    sync.Mutex
	maps  map[mapKey]func() *navmesh.Map
	order []mapKey // oldest first
}

type mapKey struct {
	scenes string
	radius Value
}

func shelfOf(r *rules.Rules) *shelf {
	key := weak.Make(r)
	s, known := shelves.LoadOrStore(key, &shelf{maps: map[mapKey]func() *navmesh.Map{}})
	if !known {
		runtime.AddCleanup(r, func(key weak.Pointer[rules.Rules]) { shelves.Delete(key) }, key)
	}
	return s.(*shelf)
}

// Prepare builds the static maps of each scene by itself, for the units with motors, so that no tick has to.
func Prepare(r *rules.Rules) {
	for scene := range rules.SceneID(min(len(r.Scenes), maxPrepared)) {
		set := rules.SceneSet{Main: scene}
		for i := range r.Units {
			if r.Units[i].Motor {
				staticMap(r, set, r.Terrain(set), r.Units[i].Radius)
			}
		}
	}
}

func staticMap(r *rules.Rules, scenes rules.SceneSet, t *rules.Terrain, radius Value) *navmesh.Map {
	shaping := shapingScenes(r, scenes, t)
	if navmesh.HasObstacles(t) {
		return shelfOf(r).builder(shaping, t, radius)()
	}
	return shelfOf(r).builder(shaping, t, 0)().Sized(radius)
}

// shapingScenes leaves out those that add nothing to a mesh, such as one of lights or menus, so that they cost no new map.
func shapingScenes(r *rules.Rules, scenes rules.SceneSet, t *rules.Terrain) []rules.SceneID {
	return slices.DeleteFunc(slices.Clone(scenes.IDs()), func(id rules.SceneID) bool {
		return t.Mesh != nil && r.Scenes[id].Level == nil && len(r.Scenes[id].Walls) == 0
	})
}

// builder returns a function that builds the map at most once. Only those who need that map wait for it.
func (s *shelf) builder(scenes []rules.SceneID, t *rules.Terrain, radius Value) func() *navmesh.Map {
	s.mu.Lock()
	defer s.mu.Unlock()
	key := mapKey{fmt.Sprint(scenes), radius}
	if s.maps[key] == nil {
		if len(s.order) == maxSharedMaps {
			delete(s.maps, s.order[0])
			s.order = s.order[1:]
		}
		s.maps[key] = sync.OnceValue(func() *navmesh.Map { return navmesh.New(t, radius) })
		s.order = append(s.order, key)
	}
	return s.maps[key]
}

// atlas has a world's maps, by radius. Each is brought up to date when it is asked for.
type atlas struct {
	world *core.World
	pages map[Value]*page
}

type page struct {
	scenery         *rules.Terrain
	barriers        *space.Walls
	static, current *navmesh.Map
}

func (a *atlas) page(radius Value) *page {
	w, p := a.world, a.pages[radius]
	if p == nil || p.scenery != w.Scenery {
		static := staticMap(w.Rules, w.Scenes, w.Scenery, radius)
		p = &page{scenery: w.Scenery, static: static, current: static}
		a.pages[radius] = p
	}
	if p.barriers != w.Barriers {
		p.barriers, p.current = w.Barriers, p.static.With(w.Barriers, p.current)
	}
	return p
}

// Map returns where a body of that radius can walk now.
func (a *atlas) Map(radius Value) *navmesh.Map { return a.page(radius).current }

// mapWithout is Map for an entity that is a wall itself.
func (a *atlas) mapWithout(e *core.Entity) *navmesh.Map {
	var others []space.Placed
	for i := range a.world.Standing {
		if b := &a.world.Standing[i]; b.Entity != e.ID {
			others = append(others, b.Wall)
		}
	}
	p := a.page(a.world.Radius(e))
	return p.static.With(space.Index(others...), p.current)
}
