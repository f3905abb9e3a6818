package server

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// firstPlainID keeps the ids of objects that are no entities clear of the world's,
// which must not depend on anything outside it.
const firstPlainID = 1 << 30

// Object returns the object with that id, or nil. An entity has one from the end of the tick that it spawns in.
func (r *Room) Object(id gas.EntityID) *Object { return r.objects[id] }

// Objects yields the room's objects in order of id.
func (r *Room) Objects() iter.Seq[*Object] {
	return slices.Values(slices.SortedFunc(maps.Values(r.objects), func(a, b *Object) int { return cmp.Compare(a.id, b.id) }))
}

// Match returns the object of the game's matchPrefab, or nil if it has none.
func (r *Room) Match() *Object { return r.match }

// Spawn adds an object of a prefab that has no abilities. Spawn entities through [Room.World].
func (r *Room) Spawn(prefab string, position, facing gas.Vec) (*Object, error) {
	p := r.catalog.prefabs[prefab]
	if p == nil || p.AssetID == 0 {
		return nil, fmt.Errorf("the game has no prefab %q", prefab)
	}
	if _, err := wire.Position(wire.Vector3(position)); err != nil {
		return nil, err
	}
	return r.announce(r.newPlainObject(p, position, wire.Rotation(facing))), nil
}

func (r *Room) newPlainObject(p *prefab, position gas.Vec, rotation mirrorproto.Quaternion) *Object {
	r.plainObjects++
	return r.newObject(firstPlainID+r.plainObjects, p.Name, p, position, rotation)
}

func (r *Room) newObject(id gas.EntityID, name string, p *prefab, position gas.Vec, rotation mirrorproto.Quaternion) *Object {
	o := &Object{
		room: r, id: id, name: name, prefab: p, position: position, replication: r.game().Replication[name],
		pose: transform.Pose{Position: wire.Vector3(position), Rotation: rotation, Scale: mirrorproto.Vector3{X: 1, Y: 1, Z: 1}},
	}
	if p != nil && slices.ContainsFunc(p.types, func(t *netbehaviour.Type) bool { return t != nil }) {
		o.clock.OnChange = o.markDirty
		o.instances = make([]*netbehaviour.Instance, len(p.types))
		for index, t := range p.types {
			if t != nil {
				o.instances[index] = netbehaviour.NewInstance(t, &o.clock)
			}
		}
	}
	return o
}

// announce enters a new object in the room, and lets the game set it up.
func (r *Room) announce(o *Object) *Object {
	r.objects[o.id] = o
	r.reindex(o)
	if spawned := r.server.config.Hooks.Spawn; spawned != nil {
		spawned(r, o)
	}
	return o
}

// newSharedObject returns one that everyone sees, wherever they are.
func (r *Room) newSharedObject(prefab string) *Object {
	o := r.newPlainObject(r.catalog.prefabs[prefab], gas.Vec{}, mirrorproto.Quaternion{W: 1})
	o.replication.Relevance = ruleset.Always
	return o
}

// populate adds what the game's files put in every room.
func (r *Room) populate() {
	game := r.game()
	if game.MatchPrefab != "" {
		r.match = r.newSharedObject(game.MatchPrefab)
		r.announce(r.match)
	}
	for _, npc := range game.NPCs {
		if _, err := r.world.Spawn(npc); err != nil {
			r.log.Error("an NPC cannot spawn", "error", err)
		}
	}
	for i := range game.SceneObjects {
		placed := &game.SceneObjects[i]
		if placed.Unit == "" {
			o := r.newPlainObject(r.catalog.prefabs[placed.Name], placed.Position, placed.Rotation)
			o.team, o.pose.Scale = placed.Team, placed.Scale
			r.announce(o)
			continue
		}
		id, err := r.world.Spawn(gas.Spawn{Unit: placed.Unit, Team: placed.Team, Position: placed.Position, Facing: placed.Facing})
		if err != nil {
			r.log.Error("a scene object cannot spawn", "error", err)
			continue
		}
		r.placed[id] = placed
	}
}

// addEntity makes the object of an entity that has just spawned.
func (r *Room) addEntity(e gas.AbilitySystemComponent) {
	o := r.newObject(e.ID(), e.Unit(), r.catalog.prefabs[r.game().UnitPrefabs[e.Unit()]], e.Position(), wire.Rotation(e.Facing()))
	if placed := r.placed[o.id]; placed != nil {
		o = r.newObject(o.id, o.name, r.catalog.prefabs[placed.Name], o.position, placed.Rotation)
		o.pose.Scale, o.replication = placed.Scale, r.game().Replication[placed.Name]
		delete(r.placed, o.id)
	}
	o.entity, o.team = true, e.Team()
	r.replicator.SetMovement(o.id, !o.replication.NoMovement)
	if p := r.spawning[o.id]; p != nil {
		o.owner, p.body, p.owned = p, o, append(p.owned, o)
		r.joining = append(r.joining, p)
		delete(r.spawning, o.id)
	}
	if r.server.config.Hooks.Think[o.name] != nil {
		r.thinkers = append(r.thinkers, o)
	}
	r.announce(o)
}

func (r *Room) removeObject(o *Object) {
	for i := range r.calls {
		if c := &r.calls[i]; c.object == o {
			c.farewell = slices.DeleteFunc(slices.Clone(o.views), func(v *view) bool { return !v.spawned })
		}
	}
	for len(o.views) > 0 {
		o.views[0].close(true)
	}
	if p := o.owner; p != nil {
		p.owned = without(p.owned, o)
	}
	r.unindex(o)
	delete(r.objects, o.id)
	o.judgedFor = nil
	if o.gone = true; r.server.config.Hooks.Think[o.name] != nil {
		r.thinkers = without(r.thinkers, o)
	}
}

func without[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}

type handover struct {
	object *Object
	to     *Player
}

// runHandovers comes just before a Step, which refuses what the old owners still have waiting.
func (r *Room) runHandovers() {
	for _, h := range r.handovers {
		if !h.object.gone && (h.to == nil || !h.to.left) {
			h.object.handOver(h.to)
		}
	}
	r.handovers = nil
}

func (o *Object) handOver(to *Player) {
	from := o.owner
	if from == to {
		return
	}
	o.owner, o.steering = to, steering{}
	if from != nil {
		from.owned = without(from.owned, o)
		from.noteHandover(o)
	}
	if o.entity {
		o.room.replicator.Disown(o.id)
	}
	if to != nil {
		to.owned = append(to.owned, o)
		to.noteHandover(o)
		if o.entity && to.peer != nil {
			to.peer.Own(o.id)
		}
	}
	o.room.review(o)
}

func (p *Player) noteHandover(o *Object) {
	if v := p.views[o.id]; v != nil {
		v.handedOver = true
		v.hurry()
	}
}
