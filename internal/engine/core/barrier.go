package core

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// A barrier is a wall that changes: that of an entity or an area. Which of them stand follows from the state.
// Whatever may change that sets barriersStale, and they are found again before the next action or operation.

const (
	// maxShoves bounds a chain of bodies that are put out of walls, and whose own walls then land on others.
	maxShoves = 4
	// barriersPerWork is how many can be indexed for the cost of an action.
	barriersPerWork = 4
)

// Stand says whose a barrier is, and where that is.
type Stand struct {
	Entity EntityID // 0 for an area
	Object uint32   // 0 for an entity
	Def    int32    // the unit or the area
	Pose
}

// Barrier is one that stands.
type Barrier struct {
	Stand
	Wall space.Placed
}

func standOf(e *Entity) Stand   { return Stand{Entity: e.ID, Def: int32(e.Unit), Pose: e.Pose} }
func areaStand(o *Object) Stand { return Stand{Object: o.ID, Def: int32(o.Def), Pose: o.Pose} }

// BarrierDef returns the wall that the rules give to what stands there.
func (w *World) BarrierDef(s Stand) *rules.Barrier {
	if s.Entity == 0 {
		return w.Rules.Objects[s.Def].Barrier
	}
	return w.Rules.Units[s.Def].Barrier
}

func (w *World) placeWall(s Stand) space.Placed {
	return w.BarrierDef(s).Wall.Place(s.Position, s.Facing)
}

// Fixed reports whether e is a wall that only Go code moves.
func (w *World) Fixed(e *Entity) bool { return w.Rules.Units[e.Unit].Fixed }

// stands reports whether e's state calls for a wall.
func (w *World) stands(e *Entity) bool {
	b := w.Rules.Units[e.Unit].Barrier
	return b != nil && !e.book.spawning && alive(e, &rules.Filter{Require: b.Require}) && e.meets(&b.Require) && w.barrierHolds(e, b)
}

// placeOf returns where e's wall is in w.Standing, if it stands. e may be nil.
func (w *World) placeOf(e *Entity) (int, bool) {
	if e == nil || w.Barriers == nil || w.Rules.Units[e.Unit].Barrier == nil {
		return 0, false
	}
	return slices.BinarySearchFunc(w.Standing, e.ID, func(b Barrier, id EntityID) int {
		if b.Entity == 0 {
			return 1
		}
		return cmp.Compare(b.Entity, id)
	})
}

// BarrierOf returns nil unless e's wall stands. e may be nil.
func (w *World) BarrierOf(e *Entity) *Barrier {
	if i, stands := w.placeOf(e); stands {
		return &w.Standing[i]
	}
	return nil
}

// noteStanding follows a change of e's tags or life, or of what a formula follows.
func (w *World) noteStanding(e *Entity) {
	if w.Rules.HasBarriers && e.book.held && w.stands(e) != (w.BarrierOf(e) != nil) {
		w.barriersStale = true
	}
}

// noteMoved follows a change of e's pose, or its removal.
func (w *World) noteMoved(e *Entity) {
	if w.Barriers != nil && w.BarrierOf(e) != nil {
		w.barriersStale = true
	}
}

// noteArea follows the start or end of an object.
func (w *World) noteArea(o *Object) {
	if w.Rules.Objects[o.Def].Barrier != nil {
		w.barriersStale = true
	}
}

// FindBarriers must follow any change to entities or objects from outside a Step. It moves nobody.
func (w *World) FindBarriers() {
	if w.Rules.HasBarriers {
		w.findBarriers()
	}
}

// settleBarriers finds them again if they may have changed, and fits the bodies to them.
func (w *World) settleBarriers() {
	for shoves := 0; w.barriersStale; shoves++ {
		risen, fallen := w.findBarriers()
		if w.mode == Derive || len(risen)+len(fallen) == 0 {
			return
		}
		if w.mode == Authority {
			w.work += len(w.Standing) / barriersPerWork
			w.noteToggled(risen, fallen)
		}
		if shoves < maxShoves {
			w.fitBodies(indexBarriers(risen), indexBarriers(fallen))
		}
	}
}

// noteToggled leaves out the walls that have only moved.
func (w *World) noteToggled(risen, fallen []Barrier) {
	note := func(changed, opposite []Barrier) {
		for i := range changed {
			id := changed[i].Entity
			if id != 0 && Find(opposite, func(b *Barrier) bool { return b.Entity == id }) == nil {
				w.Toggled = append(w.Toggled, id)
			}
		}
	}
	note(risen, fallen)
	note(fallen, risen)
}

// findBarriers returns what has changed. A wall that has moved has both fallen and risen.
func (w *World) findBarriers() (risen, fallen []Barrier) {
	w.barriersStale = false
	w.foundStands = w.appendStands(w.foundStands[:0])
	if slices.EqualFunc(w.foundStands, w.Standing, func(s Stand, b Barrier) bool { return s == b.Stand }) {
		return nil, nil
	}
	unmatched := make(map[Stand]*Barrier, len(w.Standing))
	for i := range w.Standing {
		unmatched[w.Standing[i].Stand] = &w.Standing[i]
	}
	standing := make([]Barrier, len(w.foundStands))
	for i, s := range w.foundStands {
		if old := unmatched[s]; old != nil {
			standing[i] = *old
			delete(unmatched, s)
		} else {
			standing[i] = Barrier{s, w.placeWall(s)}
			risen = append(risen, standing[i])
		}
	}
	for i := range w.Standing {
		if old := &w.Standing[i]; unmatched[old.Stand] != nil {
			fallen = append(fallen, *old)
		}
	}
	w.Standing, w.Barriers = standing, indexBarriers(standing)
	w.joinTerrain()
	return risen, fallen
}

func (w *World) appendStands(stands []Stand) []Stand {
	for _, e := range w.Entities {
		if w.stands(e) {
			stands = append(stands, standOf(e))
		}
	}
	for _, o := range w.Objects {
		if !o.Gone && w.Rules.Objects[o.Def].Barrier != nil {
			stands = append(stands, areaStand(o))
		}
	}
	return stands
}

// indexBarriers returns nil for none.
func indexBarriers(barriers []Barrier) *space.Walls {
	if len(barriers) == 0 {
		return nil
	}
	walls := make([]space.Placed, len(barriers))
	for i := range barriers {
		walls[i] = barriers[i].Wall
	}
	return space.Index(walls...)
}

// joinTerrain follows a change of the scenery or the barriers.
func (w *World) joinTerrain() {
	w.Terrain = w.Scenery
	if w.Barriers != nil {
		joined := *w.Scenery
		joined.Walls = space.Join(joined.Walls, w.Barriers)
		joined.Obstacles = space.Join(joined.Obstacles, w.Barriers)
		w.Terrain = &joined
	}
	w.Sealed.SetTerrain(w.Terrain)
}

// copyTerrain shares src's, since none of it ever changes.
func (w *World) copyTerrain(src *World) {
	w.Scenes, w.Scenery, w.Terrain = src.Scenes, src.Scenery, src.Terrain
	w.Standing, w.Barriers, w.barriersStale = src.Standing, src.Barriers, src.barriersStale
	w.Sealed.SetTerrain(w.Terrain)
}

// partialTerrain is the storage of a terrain that lacks some barriers.
type partialTerrain struct {
	terrain          rules.Terrain
	walls, obstacles space.Walls
	lacking          []int // places in World.Standing
}

func (p *partialTerrain) of(whole *rules.Terrain) *rules.Terrain {
	if len(p.lacking) == 0 {
		return whole
	}
	p.walls, p.obstacles = whole.Walls.Without(p.lacking), whole.Obstacles.Without(p.lacking)
	p.terrain = *whole
	p.terrain.Walls, p.terrain.Obstacles = &p.walls, &p.obstacles
	return &p.terrain
}

// TerrainFor returns the terrain less e's own wall. It is valid until the next call of this or TerrainBetween.
func (w *World) TerrainFor(e *Entity) *rules.Terrain { return w.TerrainBetween(e, nil, nil) }

// derivedTerrain is TerrainFor, for what a confirmed state runs too. That meets no barrier, since clients differ in those that they know.
func (w *World) derivedTerrain(e *Entity) *rules.Terrain {
	if w.mode == Derive {
		return w.Scenery
	}
	return w.TerrainFor(e)
}

// TerrainBetween is TerrainFor less the walls of a source, of the object that acts for it, and of a target. Each may be nil.
func (w *World) TerrainBetween(source *Entity, o *Object, target *Entity) *rules.Terrain {
	if w.Barriers == nil {
		return w.Terrain
	}
	p := &w.partial
	p.lacking = p.lacking[:0]
	for _, e := range [...]*Entity{source, target} {
		if i, stands := w.placeOf(e); stands {
			p.lacking = append(p.lacking, i)
		}
	}
	if o != nil && !o.Gone && w.Rules.Objects[o.Def].Barrier != nil {
		own := areaStand(o)
		if i := Index(w.Standing, func(b *Barrier) bool { return b.Stand == own }); i >= 0 {
			p.lacking = append(p.lacking, i)
		}
	}
	return p.of(w.Terrain)
}
