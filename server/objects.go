package server

import (
	"fmt"
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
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
	room     *Room
	lastID   gas.EntityID                          // of an object that is no entity
	placed   map[gas.EntityID]*ruleset.SceneObject // whose entities are queued
	match    *Object
	thinkers []*Object
	moved    []gas.EntityID
	turning  []gas.EntityID // that change team in this Step
}

func newObjects(r *Room) objects {
	return objects{room: r, lastID: firstPlainID, placed: map[gas.EntityID]*ruleset.SceneObject{}}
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
	if owner != nil && owner.coming == s.ID {
		r.players.embody(owner, o)
	}
	if r.hooks.Spawn != nil {
		r.hooks.Spawn(r, o)
	}
}

func (objs *objects) remove(o *Object) {
	objs.room.replicas.Remove(&o.subject)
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

// populate adds what the game's files put in a scene, and returns the ids.
func (objs *objects) populate(scene *ruleset.Scene) (ids []gas.EntityID) {
	r := objs.room
	for _, npc := range scene.NPCs {
		id, err := r.world.Spawn(npc)
		if err != nil {
			r.log.Error("an NPC cannot spawn", "error", err)
		}
		ids = append(ids, id)
	}
	for i := range scene.SceneObjects {
		ids = append(ids, objs.place(&scene.SceneObjects[i]))
	}
	return ids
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

// destroy passes over those that are gone.
func (objs *objects) destroy(ids []gas.EntityID) {
	for _, id := range ids {
		if o := objs.room.Object(id); o != nil {
			o.Destroy()
		} else {
			delete(objs.placed, id)
			_ = objs.room.world.Despawn(id) // it may have no object yet
		}
	}
}

// clear destroys all that does not survive a change of scene, with the entities that have yet to spawn.
func (objs *objects) clear() {
	r := objs.room
	var doomed []gas.EntityID
	for o := range r.Objects() {
		if o.subject.Entity == nil && !o.survives {
			doomed = append(doomed, o.ID())
		}
	}
	for e := range r.world.View().Entities() {
		if o := r.Object(e.ID()); o == nil || !o.survives {
			doomed = append(doomed, e.ID())
		}
	}
	for _, in := range r.engine().Inputs {
		if in.Kind == core.InputSpawn {
			doomed = append(doomed, in.Subject)
		}
	}
	objs.destroy(doomed)
}

func survives(s *replica.Subject) bool { return objectOf(s).survives }

// addEntity makes the object of an entity that has just spawned.
func (objs *objects) addEntity(e gas.AbilitySystemComponent) {
	r := objs.room
	o := objs.newObject(e.Unit(), r.Game().UnitPrefabs[e.Unit()])
	s := &o.subject
	s.ID, s.Team = e.ID(), e.Team()
	s.Entity = r.engine().Entity(e.ID())
	s.Position = (*gas.Vec)(&s.Entity.Position)
	s.Rotation = wire.Rotation(e.Facing())
	if placed := objs.placed[e.ID()]; placed != nil {
		delete(objs.placed, e.ID())
		s.Prefab, s.Settings = r.catalog.prefabs[placed.Name], r.Game().Replication[placed.Name]
		s.Rotation, s.Scale = placed.Rotation, placed.Scale
	}
	if r.hooks.Think[o.name] != nil {
		objs.thinkers = append(objs.thinkers, o)
	}
	objs.add(o, r.players.spawning[o.ID()])
}

// noteTeams comes before a Step, and notes whose team it will change.
func (objs *objects) noteTeams() {
	inputs := objs.room.engine().Inputs
	for i := range inputs {
		if inputs[i].Kind == core.InputTeam {
			objs.turning = append(objs.turning, inputs[i].Subject)
		}
	}
}

func (objs *objects) followTeams() {
	r := objs.room
	for _, id := range objs.turning {
		o, team := r.Object(id), r.world.Entity(id).Team()
		if o == nil {
			continue
		}
		o.subject.SetTeam(team)
		if p := o.player; p != nil {
			p.setRole(lobby.Role{Unit: p.Unit(), Team: team})
		}
	}
	objs.turning = nil
}

// follow takes in what the world has done in a step.
func (objs *objects) follow(events []gas.Event) {
	r := objs.room
	for i := range events {
		switch ev := &events[i]; ev.Kind {
		case gas.EntityAdded:
			if e := r.world.Entity(ev.Entity); e.Exists() {
				objs.addEntity(e)
			}
		case gas.EntityRemoved:
			if o := r.Object(ev.Entity); o != nil {
				objs.remove(o)
			}
		case gas.Teleported:
			if o := r.Object(ev.Entity); o != nil {
				o.body.Teleported(ev)
			}
		}
	}
	objs.followTeams()
	objs.moved = r.world.AppendMoved(objs.moved[:0])
	for _, id := range objs.moved {
		if o := r.Object(id); o != nil {
			o.body.Moved()
		}
	}
}
