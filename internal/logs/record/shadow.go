package record

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// shadow is the state as a reader of the log has it.
type shadow struct {
	entities   map[core.EntityID]*core.Entity
	objects    []core.Object
	lastObject uint32
	leavers    []core.Leaver // which never change, so their ids tell lists apart
}

func (s *shadow) reset(w *core.World) {
	maps.DeleteFunc(s.entities, func(id core.EntityID, _ *core.Entity) bool { return w.Entity(id) == nil })
	for _, e := range w.Entities {
		if s.entities[e.ID] == nil {
			s.entities[e.ID] = new(core.Entity)
		}
		s.entities[e.ID].CopyWithPrivate(e)
	}
	s.keepObjects(w)
	s.leavers = append(s.leavers[:0], w.Leavers...)
}

func (s *shadow) keepObjects(w *core.World) {
	s.lastObject = w.LastObject
	s.objects = slices.Grow(s.objects[:0], len(w.Objects))[:len(w.Objects)]
	for i, o := range w.Objects {
		s.objects[i].CopyFrom(o)
	}
}
