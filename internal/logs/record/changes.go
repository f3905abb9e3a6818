package record

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Touched adds the entities that w's last Step may have changed or removed to ids, and returns them sorted, each once.
func Touched(ids []core.EntityID, w *core.World) []core.EntityID {
	for _, e := range w.Walkers {
		ids = append(ids, e.ID)
	}
	return underived(ids, w)
}

// underived is Touched without those that only took a step of their motors.
func underived(ids []core.EntityID, w *core.World) []core.EntityID {
	ids = append(ids, w.Departed...)
	for _, list := range [...][]*core.Entity{w.Changed, w.Noted} {
		for _, e := range list {
			ids = append(ids, e.ID)
		}
	}
	for _, e := range w.Moved {
		if !w.HasMotor(e) {
			ids = append(ids, e.ID)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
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

// shadow is the state as a reader of the log has it.
type shadow struct {
	entities    map[core.EntityID]*core.Entity
	objects     []core.Object
	lastObject  uint32
	lastSpawned core.EntityID
	leavers     []core.Leaver // which never change, so their ids tell lists apart
	scenes      rules.SceneSet
	motor       *core.Deriver // or nil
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
	s.scenes = w.Scenes
	s.lastSpawned = w.LastSpawned
	s.leavers = append(s.leavers[:0], w.Leavers...)
}

func (s *shadow) keepObjects(w *core.World) {
	s.lastObject = w.LastObject
	s.objects = slices.Grow(s.objects[:0], len(w.Objects))[:len(w.Objects)]
	for i, o := range w.Objects {
		s.objects[i].CopyFrom(o)
	}
}

// writeEntity writes what has become of an entity, if anything has.
func (s *shadow) writeEntity(c *codec.Codec, id core.EntityID) {
	start := len(c.Bytes())
	e := c.World.Entity(id)
	old, known := s.entities[id]
	switch {
	case e == nil && !known:
		return // it came and went within the tick
	case e == nil:
		writeFate(c, uint32(id), removed)
		delete(s.entities, id)
		return
	case known:
		writeFate(c, uint32(id), changed)
	default:
		writeFate(c, uint32(id), added)
		bin.Index(&c.Coder, &e.Unit, len(c.World.Rules.Units))
		old = atBase(c.World.Blank(id, e.Unit, false))
		s.entities[id] = old
	}
	if c.WriteDelta(old, e) {
		old.CopyWithPrivate(e)
	} else if known {
		c.Truncate(start)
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
		e := w.Entity(id)
		handedOut := w.HandedOut(id)
		switch {
		case fate == changed && e != nil:
			c.ReadDelta(e)
		case fate == removed && e != nil:
			w.Remove(id)
		case fate == added && e == nil && handedOut && len(w.Entities) < maxEntities(w.Rules):
			var unit rules.UnitID
			bin.Index(&c.Coder, &unit, len(w.Rules.Units))
			if c.Err() != nil {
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
		head := len(c.Bytes())
		writeFate(c, o.ID, changed)
		if !c.WriteFlight(&old[0], o) {
			c.Truncate(head)
		}
		old = old[1:]
	}
	for i := range old {
		writeFate(c, old[i].ID, removed)
	}
	if used == 0 && len(c.Bytes()) == start {
		c.Truncate(0)
		return
	}
	s.keepObjects(w)
}

func readObjects(c *codec.Codec) {
	w := c.World
	var used uint32
	bin.Uint(&c.Coder, &used)
	w.LastObject += used
	if w.LastObject < used {
		c.Failf("the count of objects overflows")
	}
	for c.More() {
		id, fate := readFate(c)
		switch i, held := w.ObjectIndex(id); {
		case fate == changed && held:
			c.ReadFlight(w.Objects[i])
		case fate == removed && held:
			w.Objects = slices.Delete(w.Objects, i, i+1)
		case fate == added && len(w.Objects) < core.MaxObjects:
			o := new(core.Object)
			c.Object(o)
			at, _ := w.ObjectIndex(o.ID)
			inOrder := at == len(w.Objects) && o.ID != 0 && o.ID <= w.LastObject
			if !inOrder || o.Level == 0 {
				c.Failf("object %d is incomplete or out of order", o.ID)
			} else if c.Err() == nil {
				w.Objects = append(w.Objects, o)
			}
		default:
			c.Failf("object %d is not as its change assumes", id)
		}
	}
}

// writeSpawned writes the last id that the rules handed out, if that has changed.
func (s *shadow) writeSpawned(c *codec.Codec) {
	if s.lastSpawned != c.World.LastSpawned {
		s.lastSpawned = c.World.LastSpawned
		c.LastSpawned(&s.lastSpawned)
	}
}

// writeScenes writes the loaded scenes if they have changed.
func (s *shadow) writeScenes(c *codec.Codec) {
	if !s.scenes.Equal(c.World.Scenes) {
		s.scenes = c.World.Scenes
		c.Scenes(&s.scenes)
	}
}

// writeLeavers writes the whole list if it has changed.
func (s *shadow) writeLeavers(c *codec.Codec) {
	w := c.World
	if !slices.EqualFunc(s.leavers, w.Leavers, func(a, b core.Leaver) bool { return a.ID == b.ID }) {
		c.Leavers(&w.Leavers)
		s.leavers = append(s.leavers[:0], w.Leavers...)
	}
}
