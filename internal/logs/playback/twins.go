package playback

import (
	"maps"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// twins leads from what the rules spawned in the original to the same in a what-if run, where one spawn more or fewer
// shifts all later ids. Twins are of one unit and one maker, and are paired oldest first.
type twins map[core.EntityID]core.EntityID

// of gives 0 for a spawned entity that has no twin.
func (t twins) of(id core.EntityID) core.EntityID {
	if !id.Spawned() {
		return id
	}
	return t[id]
}

// reset follows a load, after which each is its own twin.
func (t twins) reset(original *core.World) {
	clear(t)
	for _, e := range original.Entities {
		if e.ID.Spawned() {
			t[e.ID] = e.ID
		}
	}
}

// pairTwins comes between steps.
func (x *whatif) pairTwins(original *core.World) {
	type origin struct {
		maker core.EntityID
		unit  rules.UnitID
	}
	paired := map[core.EntityID]bool{}
	for _, twin := range x.twins {
		paired[twin] = true
	}
	single := map[origin][]core.EntityID{}
	for _, e := range x.world.Entities {
		if e.ID.Spawned() && !paired[e.ID] {
			from := origin{e.Private.Stay.Maker, e.Unit}
			single[from] = append(single[from], e.ID)
		}
	}
	for _, e := range original.Entities {
		if !e.ID.Spawned() || x.twins[e.ID] != 0 {
			continue
		}
		if from := (origin{x.twins.of(e.Private.Stay.Maker), placeOf(x.translator, e.Unit)}); len(single[from]) > 0 {
			x.twins[e.ID], single[from] = single[from][0], single[from][1:]
		}
	}
	maps.DeleteFunc(x.twins, func(id, twin core.EntityID) bool { return original.Entity(id) == nil && x.world.Entity(twin) == nil })
}

// redirect turns an input to the twins of those whom it names, or else says what its subject is.
func (x *whatif) redirect(original *core.World, in *core.Input) (lacks string) {
	if e := original.Entity(in.Subject); e != nil && x.twins.of(e.ID) == 0 {
		return "spawned " + x.from.Units[e.Unit].Name
	}
	in.Subject, in.Entity = x.twins.of(in.Subject), x.twins.of(in.Entity)
	for i, id := range in.Target.IDs() {
		in.Target.Entities[i] = x.twins.of(id)
	}
	return ""
}
