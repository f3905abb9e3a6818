package main

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// stateDump writes one of a client's worlds: a dump of each entity, and one of all objects.
type stateDump struct {
	// Reflection is slow, and most entities are as they were at the last dump.
	last  map[core.EntityID]*hashedEntity
	codec codec.Codec
}

type hashedEntity struct {
	core.Entity
	hash uint64
}

func (d *stateDump) write(t *trace, view *gas.View) {
	w := (*core.Sealed)(view).Open()
	if d.codec.World != w {
		d.codec.World, d.last = w, map[core.EntityID]*hashedEntity{}
	}
	t.put(int64(w.Tick), int64(len(w.Entities)), int64(len(w.Objects)), int64(1+len(w.Scenes.Additive)))
	for _, scene := range w.Scenes.IDs() {
		t.put(int64(scene))
	}
	for _, e := range w.Entities {
		if d.last[e.ID] == nil {
			d.last[e.ID] = new(hashedEntity)
		}
		last := d.last[e.ID]
		if !t.explain && d.same(&last.Entity, e) {
			t.put(int64(last.hash))
			continue
		}
		t.dump(func() { t.fields(e) })
		last.CopyWithPrivate(e)
		last.hash = t.hash
	}
	t.dump(func() {
		for _, o := range w.Objects {
			t.fields(o)
		}
	})
}

func (d *stateDump) same(a, b *core.Entity) bool {
	d.codec.Truncate(0)
	sameDerived := a.Owned == b.Owned && slices.Equal(a.Tags, b.Tags) && slices.Equal(a.Attrs, b.Attrs)
	return a.ID == b.ID && sameDerived && !d.codec.WriteDelta(a, b)
}
