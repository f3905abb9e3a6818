package record

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// shadow is the state as a reader of the log has it.
type shadow struct {
	entities   []shade // by id
	objects    []core.Object
	lastObject uint32
	leavers    []core.Leaver // which never change, so their ids tell lists apart
}

type shade struct {
	id     core.EntityID
	entity *core.Entity
}

func (s *shadow) index(id core.EntityID) (int, bool) {
	low, high := 0, len(s.entities)
	for low < high {
		if middle := (low + high) / 2; s.entities[middle].id < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return low, low < len(s.entities) && s.entities[low].id == id
}

func (s *shadow) reset(w *core.World) {
	s.entities = slices.Grow(s.entities[:0], len(w.Entities))[:len(w.Entities)]
	for i, e := range w.Entities {
		old := &s.entities[i]
		if old.id = e.ID; old.entity == nil {
			old.entity = new(core.Entity)
		}
		codec.CopyForDelta(old.entity, e)
	}
	s.keepObjects(w)
	s.leavers = append(s.leavers[:0], w.Leavers...)
}

func (s *shadow) keepObjects(w *core.World) {
	s.objects, s.lastObject = slices.Grow(s.objects[:0], len(w.Objects))[:len(w.Objects)], w.LastObject
	for i, o := range w.Objects {
		s.objects[i].CopyFrom(o)
	}
}
