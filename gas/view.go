package gas

import (
	"iter"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// EntityID is a uint32 that names an entity, and is its Mirror netId. 0 is no
// entity, and a world never reuses an id.
type EntityID = core.EntityID

// View reads a world: the server's, or a client's confirmed or predicted one.
// It follows that world as it changes, and belongs to the same goroutine.
type View core.Sealed

func (v *View) engine() *core.World { return (*core.Sealed)(v).Open() }

// Tick returns the tick that the view shows.
func (v *View) Tick() Tick { return v.engine().Tick }

// Rules returns the game's rules, whose walls are always those that stand in the view: its scenes', its entities' and its areas'.
func (v *View) Rules() *Rules { return (*Rules)(v.engine().Sealed) }

// Entity returns the entity with that id, which need not exist.
func (v *View) Entity(id EntityID) AbilitySystemComponent {
	return AbilitySystemComponent(v.engine().Handle(id))
}

// Entities yields the entities in order of id.
func (v *View) Entities() iter.Seq[AbilitySystemComponent] {
	return func(yield func(AbilitySystemComponent) bool) {
		for _, e := range v.engine().Entities {
			if !yield(v.Entity(e.ID)) {
				return
			}
		}
	}
}

// AppendWithin appends the living entities whose bodies touch a sphere, nearest first.
func (v *View) AppendWithin(dst []EntityID, center Vec, radius attributes.Value) []EntityID {
	return v.engine().Within(dst, space.Vec(center).Clamp(), min(max(radius, 0), space.Limit))
}

// Object is a projectile or a ground area.
type Object struct {
	// ID stays the same when the server's object takes the place of a predicted one.
	ID     uint64
	Name   string
	Area   bool
	Wall   bool      // it is an area that stands as a wall
	GUID   uuid.UUID // zero if the source is gone or unseen
	Source EntityID
	Target EntityID // that it was aimed at, if any
	// Start and End are the ticks of its launch and of the end of its lifetime.
	Start, End       Tick
	Position, Facing Vec
	// Its sizes are fixed at its launch. Radius is a projectile's, or that of an area's shape. Those that it lacks are 0.
	Speed, Radius, Angle, Length, Width, Height attributes.Value
}

// Objects yields the projectiles and areas, oldest first.
func (v *View) Objects() iter.Seq[Object] {
	return func(yield func(Object) bool) {
		w := v.engine()
		for _, o := range w.Objects {
			def, extent := &w.Rules.Objects[o.Def], w.Extent(o)
			if !o.Gone && !yield(Object{
				ID: o.Key.Hash(), Name: def.Name, Area: def.Area, Wall: def.Barrier != nil, GUID: w.GUID(o.Key.Activation),
				Source: o.Key.Entity, Target: o.Key.Target, Start: o.Born, End: o.Born + extent.Lifetime,
				Position: Vec(o.Position), Facing: Vec(o.Facing),
				Speed: extent.Speed, Radius: max(extent.Radius, extent.Shape.Radius),
				Angle: extent.Shape.Angle, Length: extent.Shape.Length, Width: extent.Shape.Width, Height: extent.Shape.Height,
			}) {
				return
			}
		}
	}
}
