package server

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
)

// What the NPCs of an additive scene spawn belongs to that scene, and goes when it is unloaded.

// adopt takes an entity that the rules have just spawned, and the one that spawned it.
func (sc *scenes) adopt(id, maker gas.EntityID) {
	for _, scene := range slices.Concat(sc.loaded[1:], sc.emptying) {
		if slices.Contains(scene.placed, maker) || slices.Contains(scene.spawned, maker) {
			scene.spawned = append(scene.spawned, id)
		}
	}
}

// sweep comes after the objects have followed a Step. An unloaded scene's NPCs may have spawned more in their last tick.
func (sc *scenes) sweep() {
	gone := func(id gas.EntityID) bool { return sc.room.Object(id) == nil }
	for _, scene := range sc.loaded[1:] {
		if len(sc.room.engine().Departed) > 0 {
			scene.spawned = slices.DeleteFunc(scene.spawned, gone)
		}
	}
	sc.emptying = slices.DeleteFunc(sc.emptying, func(scene *loadedScene) bool {
		scene.spawned = slices.DeleteFunc(scene.spawned, func(id gas.EntityID) bool { return gone(id) || sc.room.Object(id).survives })
		sc.room.objects.destroy(scene.spawned)
		leaving := func(id gas.EntityID) bool { return sc.room.engine().Leaving(id) }
		return len(scene.spawned) == 0 && !slices.ContainsFunc(scene.placed, leaving)
	})
}
