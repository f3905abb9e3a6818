package codec

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// latest is each entity's last activation, in order of entity.
type latest []core.Activation

func (l latest) find(id core.EntityID) (int, bool) {
	return slices.BinarySearchFunc(l, id, func(a core.Activation, id core.EntityID) int { return cmp.Compare(a.Entity, id) })
}

func (l latest) seq(id core.EntityID) uint64 {
	if i, ok := l.find(id); ok {
		return l[i].Seq
	}
	return 0
}

func (l *latest) set(id core.EntityID, seq uint64) {
	i, ok := l.find(id)
	if !ok {
		*l = slices.Insert(*l, i, core.Activation{Entity: id})
	}
	(*l)[i].Seq = seq
}

func (l *latest) forget(id core.EntityID) {
	if i, ok := l.find(id); ok {
		*l = slices.Delete(*l, i, i+1)
	}
}
