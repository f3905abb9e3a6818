package core

import (
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// LookupScenes resolves the names of a main scene and of those that are loaded beside it.
func LookupScenes(r *rules.Rules, main string, additive []string) (rules.SceneSet, error) {
	var ids []rules.SceneID
	for _, name := range append([]string{main}, additive...) {
		id, err := Lookup(r.SceneByName, "scene", name)
		if err != nil {
			return rules.SceneSet{}, err
		}
		ids = append(ids, id)
	}
	return rules.NewSceneSet(ids[0], ids[1:]), nil
}

// AdoptScenes makes the walls of these scenes stand, with none of the consequences of an [InputScenes].
func (w *World) AdoptScenes(set rules.SceneSet) {
	if !set.Equal(w.Scenes) {
		w.Scenes, w.Scenery = set, w.Rules.Terrain(set)
		w.joinTerrain()
	}
}

func (w *World) loadScenes(set rules.SceneSet) {
	before := w.Scenes
	if set.Equal(before) {
		return
	}
	w.AdoptScenes(set)
	if set.Main != before.Main {
		w.clearObjects()
		w.forgetPlaces()
		w.settleBarriers()
	}
	var added []*space.Walls
	for _, id := range set.IDs() {
		if !before.Has(id) {
			added = append(added, w.Rules.Scenes[id].Index)
		}
	}
	newWalls := space.Join(added...)
	for _, e := range w.Entities {
		if !w.Fixed(e) {
			w.fitTerrain(e, newWalls)
		}
	}
}

// clearObjects ends every projectile and area, without what it does at its end.
func (w *World) clearObjects() {
	// Those who leave an area can add to the list.
	for i := 0; i < len(w.Objects); i++ {
		if o := w.Objects[i]; !o.Gone {
			w.cancelObject(o, 0)
		}
	}
}

func (w *World) cancelObject(o *Object, depth int) {
	defer enterSpan(w, Acting{o})()
	o.Gone = true
	w.noteArea(o)
	ev := ObjectEvent(ObjectRemoved, o)
	ev.Reason = Cancelled
	w.Emit(ev)
	if w.Rules.Objects[o.Def].Watch != nil {
		w.vacate(o, w.actsOrDoubts(o), depth)
	}
}

// fitTerrain takes e out of new walls and of a ground that has risen, and lets it fall if what it stood on is gone.
func (w *World) fitTerrain(e *Entity, newWalls *space.Walls) {
	if w.HasMotor(e) {
		w.fitMotor(e)
		return
	}
	radius, air := w.Radius(e), e.Private.Air
	inWall := newWalls.Overlaps(e.Position, radius)
	inMotion := e.Motion.End != 0
	headsForWall := inMotion && newWalls.Travel(e.Position, e.Motion.To, radius) != e.Motion.To
	heldToGround := air.Falls || w.Rules.Units[e.Unit].Fly
	switch {
	case heldToGround && e.Position.Y < w.Terrain.Bottom():
		lifted := e.Position
		lifted.Y = w.Terrain.Bottom()
		w.teleport(e, Pose{Position: lifted})
	case inWall, headsForWall, w.Terrain.Buries(e.Position):
		w.teleport(e, Pose{Position: e.Position})
	case !inMotion: // a motion looks for the floor at its end
		w.trackHeight(e, 0)
	}
	if e.Private.Air != air {
		w.mark(e)
	}
}
