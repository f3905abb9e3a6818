package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Place is where an entity stood when an action had it remember that.
type Place struct {
	Name rules.PlaceID `state:"key"`
	At   Vec           `fact:""`
}

// Recalled is a tracer's fact: an entity has remembered a place, or is to return to one that it does not have.
type Recalled struct {
	Entity  *Entity
	Name    rules.PlaceID
	Unknown bool
}

func (e *Entity) placeIndex(name rules.PlaceID) (int, bool) {
	return slices.BinarySearchFunc(e.Places, name, func(p Place, name rules.PlaceID) int { return cmp.Compare(p.Name, name) })
}

func (w *World) remember(e *Entity, name rules.PlaceID) {
	if w.doubtsPlace(e, firm) {
		w.doubter(e, firm).add(e, doubtMemory, int32(name))
		return
	}
	if w.mode == Predict && !e.Owned {
		return // only its owner is sent them
	}
	i, known := e.placeIndex(name)
	if !known {
		e.Places = slices.Insert(e.Places, i, Place{Name: name})
	}
	e.Places[i].At = e.Position
	w.mark(e)
	note(w, Recalled{Entity: e, Name: name})
}

// returnTo teleports e to a place that it remembers, whatever stands between.
func (w *World) returnTo(s *scope, e *Entity, name rules.PlaceID) {
	i, known := e.placeIndex(name)
	switch {
	case w.Fixed(e):
		return
	case w.doubtsReturn(e, name):
		w.doubter(s.source, firm).add(e, doubtPlace, 0)
		return
	case e.Dead:
		return
	case !known:
		note(w, Recalled{e, name, true})
		return
	}
	to := e.Places[i].At
	if w.mode == Authority {
		to = w.freePlace(e, to)
	}
	w.leavePath(e)
	// The landing is part of the warp, so an owner who foresaw another gives way.
	warp := Warps(Mix(s.key.Hash(), uint64(to.X), uint64(to.Z))|1) << 8
	if s.imposes(e) {
		warp += imposedWarp
	}
	w.warp(e, warp)
	e.book.sweptAt = 0
	w.place(e, to)
	w.takeFooting(e)
	w.reportJump(e, OK)
}

// doubtsReturn reports whether only the server knows where e would land: it alone finds the way out of a wall.
func (w *World) doubtsReturn(e *Entity, name rules.PlaceID) bool {
	if w.mode != Predict {
		return false
	}
	if !e.Owned || w.doubts(e, doubtMemory, int32(name), firm) || w.doubtsLife(e, firm) {
		return true
	}
	i, known := e.placeIndex(name)
	if !known {
		return false
	}
	at, radius := e.Places[i].At, w.Radius(e)
	return w.doubtsWalls(at, radius, firm) || w.Barriers != nil && w.TerrainFor(e).Walls.Overlaps(at, radius)
}

// forgetPlaces is for a new main scene, in which they mean nothing.
func (w *World) forgetPlaces() {
	for _, e := range w.Entities {
		if len(e.Places) > 0 {
			e.Places = e.Places[:0]
			w.mark(e)
		}
	}
}
