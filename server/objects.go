package server

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// firstPlainID keeps the ids of objects that are no entities clear of the world's,
// which must not depend on anything outside it.
const firstPlainID = 1 << 30

// Object returns the object with that id, or nil. An entity has one from the end of the tick that it spawns in.
func (r *Room) Object(id gas.EntityID) *Object { return objectOf(r.replicas.Subject(id)) }

// Objects yields the room's objects in order of id.
func (r *Room) Objects() iter.Seq[*Object] {
	var all []*Object
	for s := range r.replicas.Subjects() {
		all = append(all, objectOf(s))
	}
	return slices.Values(all)
}

// Match returns the object of the game's matchPrefab, or nil if it has none.
func (r *Room) Match() *Object { return r.objects.match }

// Spawn adds an object of a prefab that has no abilities. Spawn entities through [Room.World].
func (r *Room) Spawn(prefab string, position, facing gas.Vec) (*Object, error) {
	if p := r.catalog.prefabs[prefab]; p == nil || p.AssetID == 0 {
		return nil, fmt.Errorf("the game has no prefab %q", prefab)
	}
	if _, err := wire.Position(wire.Vector3(position)); err != nil {
		return nil, err
	}
	o := r.objects.newPlain(prefab, position)
	o.subject.Rotation = wire.Rotation(facing)
	r.objects.add(o, nil)
	return o, nil
}

// objects makes and removes those of one room, and keeps them in step with its entities.
type objects struct {
	room        *Room
	lastID      gas.EntityID                          // of an object that is no entity
	placed      map[gas.EntityID]*ruleset.SceneObject // whose entities are queued
	routes      map[gas.EntityID][]gas.Vec            // that entries of npcs give
	match       *Object
	thinkers    []*Object
	moved       []gas.EntityID
	teamChanges []gas.EntityID // that change team in this Step
}

func newObjects(r *Room) objects {
	return objects{room: r, lastID: firstPlainID, placed: map[gas.EntityID]*ruleset.SceneObject{}, routes: map[gas.EntityID][]gas.Vec{}}
}

// newObject returns one that is still to be given an id and a position, and then added.
func (objs *objects) newObject(name, prefab string) *Object {
	o := &Object{room: objs.room, name: name}
	o.subject = replica.Subject{
		Prefab: objs.room.catalog.prefabs[prefab], Settings: objs.room.Game().Replication[name], Data: o,
		Rotation: mirrorproto.Quaternion{W: 1}, Scale: mirrorproto.Vector3{X: 1, Y: 1, Z: 1},
	}
	return o
}

func (objs *objects) newPlain(prefab string, position gas.Vec) *Object {
	objs.lastID++
	o := objs.newObject(prefab, prefab)
	o.subject.ID, o.subject.Position = objs.lastID, &position
	return o
}

// newShared returns an object that everyone sees, wherever they are and in whatever scene.
func (objs *objects) newShared(prefab string) *Object {
	o := objs.newPlain(prefab, gas.Vec{})
	o.subject.Settings.Relevance = ruleset.Always
	o.survives = true
	return o
}

// add enters a new object in the room, and lets the game set it up.
func (objs *objects) add(o *Object, owner *Player) {
	r, s := objs.room, &o.subject
	o.addComponents()
	if rule := r.hooks.Relevant[o.name]; rule != nil {
		s.Rule = func(v *replica.Viewer) bool { return rule(playerOf(v), o) }
	}
	r.replicas.Add(s, viewerOf(owner))
	if owner != nil && owner.next.id == s.ID {
		r.players.assignBody(owner, o)
	}
	if r.hooks.Spawn != nil {
		r.hooks.Spawn(r, o)
	}
}

// destroyed reports whether it is gone, or goes in the next Step.
func (o *Object) destroyed() bool { return o.subject.Gone() || o.room.engine().Leaving(o.ID()) }

func (objs *objects) remove(o *Object) {
	objs.room.replicas.Remove(&o.subject)
	delete(objs.routes, o.ID())
	if objs.room.hooks.Think[o.name] != nil {
		objs.thinkers = slices.DeleteFunc(objs.thinkers, func(other *Object) bool { return other == o })
	}
}

func (objs *objects) addMatch() {
	if prefab := objs.room.Game().MatchPrefab; prefab != "" {
		objs.match = objs.newShared(prefab)
		objs.add(objs.match, nil)
	}
}
