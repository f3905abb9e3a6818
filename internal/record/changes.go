package record

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// touched appends, by id, the entities that w's last Step may have changed and that are still there.
func touched(dst []*core.Entity, w *core.World) []*core.Entity {
	dst = append(append(append(dst, w.Changed...), w.Moved...), w.Noted...)
	if len(w.Departed) > 0 {
		dst = slices.DeleteFunc(dst, func(e *core.Entity) bool { return w.Entity(e.ID) != e })
	}
	slices.SortFunc(dst, func(a, b *core.Entity) int { return cmp.Compare(a.ID, b.ID) })
	return slices.Compact(dst)
}

// shadow is the state as a reader of the log has it.
type shadow struct {
	entities   map[core.EntityID]*shade
	total      uint64 // of their hashes
	objects    []core.Object
	lastObject uint32
}

type shade struct {
	hash uint64
	core.Entity
}

// rehash does a Checksum's work where the entity is at hand, which saves a second table.
func (s *shadow) rehash(old *shade, e *core.Entity) {
	h := uint64(entityHash(e))
	s.total, old.hash = s.total+h-old.hash, h
}

func (s *shadow) reset(w *core.World) {
	for id := range s.entities {
		if w.Entity(id) == nil {
			s.remove(id)
		}
	}
	for _, e := range w.Entities {
		if s.entities[e.ID] == nil {
			s.entities[e.ID] = new(shade)
		}
		codec.CopyForDelta(&s.entities[e.ID].Entity, e)
		s.rehash(s.entities[e.ID], e)
	}
	s.keepObjects(w)
}

func (s *shadow) remove(id core.EntityID) {
	s.total -= s.entities[id].hash
	delete(s.entities, id)
}

func (s *shadow) keepObjects(w *core.World) {
	s.objects, s.lastObject = slices.Grow(s.objects[:0], len(w.Objects))[:len(w.Objects)], w.LastObject
	for i, o := range w.Objects {
		s.objects[i].CopyFrom(o)
	}
}

func writeFate(c *codec.Codec, id uint32, fate uint64) {
	head := uint64(id)<<fateBits | fate
	c.Uvarint(&head)
}

func readFate(c *codec.Codec) (id uint32, fate uint64) {
	var head uint64
	bin.Range(&c.Coder, &head, 0, 1<<(32+fateBits)-1)
	return uint32(head >> fateBits), head & (1<<fateBits - 1)
}

func (s *shadow) writeEntities(c *codec.Codec, touched []*core.Entity) {
	for _, id := range c.World.Departed {
		if s.entities[id] != nil {
			writeFate(c, uint32(id), removed)
			s.remove(id)
		}
	}
	for _, e := range touched {
		start := len(c.Bytes())
		old := s.entities[e.ID]
		isNew := old == nil
		if isNew {
			writeFate(c, uint32(e.ID), added)
			bin.Index(&c.Coder, &e.Unit, len(c.World.Rules.Units))
			old = &shade{Entity: *atBase(c.World.Blank(e.ID, e.Unit, false))}
			s.entities[e.ID] = old
		} else {
			writeFate(c, uint32(e.ID), changed)
		}
		if c.WriteDelta(&old.Entity, e) || isNew || c.Err() != nil {
			s.rehash(old, e)
		} else {
			c.Write(c.Bytes()[:start])
		}
	}
}

// atBase makes a blank entity what its first delta starts from, whatever this engine makes of its current values.
func atBase(e *core.Entity) *core.Entity {
	for i := range e.Attrs {
		e.Attrs[i].Current = e.Attrs[i].Base
	}
	return e
}

// readEntities appends the ids that it meets.
func readEntities(c *codec.Codec, ids []core.EntityID) []core.EntityID {
	for w := c.World; c.More(); {
		number, fate := readFate(c)
		id := core.EntityID(number)
		switch e := w.Entity(id); {
		case fate == changed && e != nil:
			c.ReadDelta(e)
		case fate == removed && e != nil:
			w.Remove(id)
		case fate == added && e == nil && id != 0 && id <= w.LastEntity && len(w.Entities) < maxEntities(w.Rules):
			var unit rules.UnitID
			if bin.Index(&c.Coder, &unit, len(w.Rules.Units)); c.Err() != nil {
				break
			}
			e = w.Blank(id, unit, false)
			w.Insert(e)
			c.ReadDelta(atBase(e))
		default:
			c.Failf("entity %d is not as its change assumes", id)
		}
		ids = append(ids, id)
	}
	return ids
}

// writeObjects writes how many ids were used, since an object can come and go within a tick, and then the changes.
func (s *shadow) writeObjects(c *codec.Codec) {
	w, old := c.World, s.objects
	used := w.LastObject - s.lastObject
	bin.Uint(&c.Coder, &used)
	start := len(c.Bytes())
	for _, o := range w.Objects {
		for ; len(old) > 0 && old[0].ID != o.ID; old = old[1:] {
			writeFate(c, old[0].ID, removed)
		}
		if len(old) == 0 {
			writeFate(c, 0, added)
			c.Object(o)
			continue
		}
		if steered := old[0].Facing != o.Facing || !slices.Equal(old[0].Hits, o.Hits); steered || old[0].Position != o.Position {
			writeFate(c, o.ID, changed)
			c.Flight(o, steered)
		}
		old = old[1:]
	}
	for i := range old {
		writeFate(c, old[i].ID, removed)
	}
	if used == 0 && len(c.Bytes()) == start {
		c.Write(c.Bytes()[:0])
		return
	}
	s.keepObjects(w)
}

func readObjects(c *codec.Codec) {
	w := c.World
	var used uint32
	bin.Uint(&c.Coder, &used)
	if w.LastObject += used; w.LastObject < used {
		c.Failf("the count of objects overflows")
	}
	for c.More() {
		id, fate := readFate(c)
		switch i, held := w.ObjectIndex(id); {
		case fate == changed && held:
			c.Flight(w.Objects[i], false)
		case fate == removed && held:
			w.Objects = slices.Delete(w.Objects, i, i+1)
		case fate == added && len(w.Objects) < core.MaxObjects:
			o := new(core.Object)
			c.Object(o)
			if at, _ := w.ObjectIndex(o.ID); at < len(w.Objects) || o.Level == 0 || o.ID == 0 || o.ID > w.LastObject {
				c.Failf("object %d is incomplete or out of order", o.ID)
			} else if c.Err() == nil {
				w.Objects = append(w.Objects, o)
			}
		default:
			c.Failf("object %d is not as its change assumes", id)
		}
	}
}
