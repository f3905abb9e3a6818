package gas

import (
	"cmp"
	"errors"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// SetScenes says whose walls stand: those of a main scene, and of any additive ones. The ground is the lowest of
// theirs. A body in a new wall is put beside it, and another main scene also does what ClearObjects does.
//
// It spawns and removes nothing, and tells no Mirror client what to load. In a room, use the room's methods, which do.
func (w *World) SetScenes(main string, additive ...string) error {
	set, err := core.LookupScenes(w.engine().Rules, main, additive)
	return w.queueForAll(&core.Input{Kind: core.InputScenes, Scenes: set}, err)
}

// ClearObjects ends every projectile and area, without their onEnd actions and end cues.
func (w *World) ClearObjects() error {
	return w.queueForAll(&core.Input{Kind: core.InputClearObjects}, nil)
}

// queueForAll adds an input that has no subject, unless err is set.
func (w *World) queueForAll(in *core.Input, err error) error {
	if err = cmp.Or(err, w.checkBetweenSteps()); err == nil {
		w.engine().Queue(in)
	}
	return err
}

// Scenes returns the names of the scenes whose walls stand. The additive ones are in the game's order.
func (v *View) Scenes() (main string, additive []string) {
	engine := v.engine()
	names := engine.Rules.SceneNames(engine.Scenes)
	return names[0], names[1:]
}

// WithScenes returns rules whose LineOfSight, InWall and Travel answer for these scenes, whichever a world has loaded.
func (r *Rules) WithScenes(main string, additive ...string) (*Rules, error) {
	set, err := core.LookupScenes(r.tables(), main, additive)
	if err != nil {
		return nil, err
	}
	fixed := (*rules.Sealed)(r).Fork()
	fixed.SetTerrain(r.tables().Terrain(set))
	return (*Rules)(fixed), nil
}

var errNoScenes = errors.New("the game has several scenes, and these rules do not know which are loaded: " +
	"ask about walls through world.View().Rules(), or name the scenes with Rules.WithScenes")

func (r *Rules) terrain() *rules.Terrain {
	terrain := (*rules.Sealed)(r).Terrain()
	if terrain == nil {
		panic(errNoScenes)
	}
	return terrain
}

// LineOfSight reports whether no wall stands between two points. [Rules] says whose walls count. In a level the points
// are taken as feet: the line runs one unit above them, and the ground hides too.
func (r *Rules) LineOfSight(from, to Vec) bool {
	return r.terrain().Sees(space.Vec(from), space.Vec(to))
}

// InWall reports whether a body of that radius would overlap a wall. One that touches a wall, or stands on one, does not.
func (r *Rules) InWall(at Vec, radius attributes.Value) bool {
	return r.terrain().Walls.Overlaps(space.Vec(at), radius)
}

// Travel returns how far a body of that radius gets on the straight way between two points before a wall stops it.
// In a level, a way between points of one height follows the floor, as a dash does.
func (r *Rules) Travel(from, to Vec, radius attributes.Value) Vec {
	return Vec(r.terrain().Travel(space.Vec(from).Clamp(), space.Vec(to).Clamp(), radius))
}
