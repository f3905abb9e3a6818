package replica

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A client must have the walls that it could walk or shoot into. So none is hidden by another, and each is seen
// from as much further as it reaches.

func (set *Set) engine() *core.World { return (*core.Sealed)(set.world).Open() }

// isWall holds for an open door too, since clients foresee its shutting.
func (s *Subject) isWall() bool {
	if s.extent == 0 {
		return false
	}
	w := s.set.engine()
	return w.Fixed(s.Entity) || w.BarrierOf(s.Entity) != nil
}

// wallExtent returns how far its unit's wall reaches, or 0 if it has none.
func (s *Subject) wallExtent() attributes.Value {
	if s.Entity == nil {
		return 0
	}
	if b := s.set.engine().Rules.Units[s.Entity.Unit].Barrier; b != nil {
		return min(max(b.Extent, 1), space.Limit)
	}
	return 0
}

// sightRange returns how far away it comes into view, if its settings have a distance.
func (s *Subject) sightRange() attributes.Value {
	if s.isWall() {
		return s.Settings.Distance + s.extent
	}
	return s.Settings.Distance
}

// hasLineTo reports whether no wall hides another subject from this one.
func (s *Subject) hasLineTo(other *Subject) bool {
	return other.isWall() || s.set.engine().InSight(s.Entity, space.Vec(*s.Position), other.Entity, space.Vec(*other.Position))
}

// reviewWalls has those that have just risen or fallen judged without waiting for a scan.
func (set *Set) reviewWalls() {
	for _, id := range set.engine().Toggled {
		if s := set.subjects[id]; s != nil {
			set.relevance.review(s)
		}
	}
}
