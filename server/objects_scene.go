package server

import (
	"iter"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// populate adds what the game's files put in a scene, and yields the id of each as it goes.
func (objs *objects) populate(scene *ruleset.Scene) iter.Seq[gas.EntityID] {
	return func(yield func(gas.EntityID) bool) {
		for i, npc := range scene.NPCs {
			id, err := objs.room.world.Spawn(npc)
			if err != nil {
				objs.room.log.Error("an NPC cannot spawn", "error", err)
			}
			if route := scene.Patrols[i]; route != nil && err == nil {
				objs.routes[id] = route
			}
			if !yield(id) {
				return
			}
		}
		for i := range scene.SceneObjects {
			if !yield(objs.place(&scene.SceneObjects[i])) {
				return
			}
		}
	}
}

func (objs *objects) place(placed *ruleset.SceneObject) gas.EntityID {
	if placed.Unit == "" {
		o := objs.newPlain(placed.Name, placed.Position)
		o.subject.Team, o.subject.Rotation, o.subject.Scale = placed.Team, placed.Rotation, placed.Scale
		objs.add(o, nil)
		return o.ID()
	}
	id, err := objs.room.world.Spawn(gas.Spawn{Unit: placed.Unit, Team: placed.Team, Position: placed.Position, Facing: placed.Facing})
	if err != nil {
		objs.room.log.Error("a scene object cannot spawn", "error", err)
		return 0
	}
	objs.placed[id] = placed
	return id
}

func survives(s *replica.Subject) bool { return objectOf(s).survives }

// destroy passes over those that are gone, and those that survive their scene.
func (objs *objects) destroy(ids []gas.EntityID) {
	r := objs.room
	for _, id := range ids {
		switch o := r.Object(id); {
		case o == nil && r.players.spawning[id] != nil: // it replaces a survivor
		case o == nil:
			delete(objs.placed, id)
			delete(objs.routes, id)
			_ = r.world.Despawn(id) // it may have no object yet
		case !o.survives:
			o.Destroy()
		}
	}
}

// clear destroys all that does not survive a change of scene, with the entities that have yet to spawn.
func (objs *objects) clear() {
	r := objs.room
	var ids []gas.EntityID
	for o := range r.Objects() {
		if o.subject.Entity == nil {
			ids = append(ids, o.ID())
		}
	}
	for e := range r.world.View().Entities() {
		ids = append(ids, e.ID())
	}
	for _, in := range r.engine().Inputs {
		if in.Kind == core.InputSpawn {
			ids = append(ids, in.Subject)
		}
	}
	objs.destroy(ids)
}
