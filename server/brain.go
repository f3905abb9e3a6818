package server

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/server/internal/brain"
)

// Brain is what an NPC knows and decides, by the brain that its unit has in the game's files. It belongs to the room's goroutine.
type Brain struct {
	room *Room
	mind *brain.Mind
}

// Threat is an entry of a brain's threat list.
type Threat struct {
	Entity gas.EntityID
	// Amount is the damage that it has done, and half of what it has healed of others on the list.
	Amount attributes.Value
}

// Brain returns that of an entity, or nil if it has none. An entity has one from the end of the tick that it spawns in.
func (r *Room) Brain(id gas.EntityID) *Brain {
	if r.brains == nil {
		return nil
	}
	mind := r.brains.Mind(id)
	if mind == nil {
		return nil
	}
	return &Brain{r, mind}
}

// Pause ends the walk and the abilities that it has started, and leaves the entity to Go code. It still keeps its threat list.
// A unit with a [Hooks.Think] starts paused.
func (b *Brain) Pause() { b.mind.Pause(true) }

// Resume lets it act again, from the next tick.
func (b *Brain) Resume() { b.mind.Pause(false) }

// Paused reports whether Go code has taken over.
func (b *Brain) Paused() bool { return b.mind.Paused() }

// Enemy returns whom it fights, or 0.
func (b *Brain) Enemy() gas.EntityID { return b.mind.Thought().Enemy }

// Threats returns its threat list, from the top.
func (b *Brain) Threats() []Threat {
	var list []Threat
	for _, foe := range b.mind.Foes() {
		list = append(list, Threat{foe.ID, foe.Threat})
	}
	slices.SortFunc(list, func(a, b Threat) int { return cmp.Or(cmp.Compare(b.Amount, a.Amount), cmp.Compare(a.Entity, b.Entity)) })
	return list
}

// AddThreat puts an enemy on the list, or changes its threat there. It does nothing while the brain is leashed or at rest,
// or for one who is no living enemy.
func (b *Brain) AddThreat(enemy gas.EntityID, amount attributes.Value) error {
	e := b.room.engine().Entity(enemy)
	if e == nil {
		return fmt.Errorf("there is no entity %d", enemy)
	}
	b.mind.AddThreat(e, amount)
	return nil
}

// Forget empties its threat list.
func (b *Brain) Forget() { b.mind.Forget() }

// Doing says in words what it last decided, such as "chase 1.5: Hero 3". The wording may change.
func (b *Brain) Doing() string {
	w := b.room.engine()
	return b.mind.Thought().Doing(w.Rules, b.mind.Brain(), func(id core.EntityID) string {
		return fmt.Sprintf("%s %d", cmp.Or(b.room.world.Entity(id).Unit(), "entity"), id)
	})
}

var errBadPlace = errors.New("a brain cannot be sent there: " + core.ErrOutOfBounds.Error())

// SetHome moves the place that it returns to, and that its leash is tied at.
func (b *Brain) SetHome(at gas.Vec) error {
	if !space.Vec(at).Valid() {
		return errBadPlace
	}
	b.mind.SetHome(space.Vec(at))
	return nil
}

// SetRoute gives its patrol rules these points in place of their own, or with none gives them those back.
func (b *Brain) SetRoute(points ...gas.Vec) error {
	route := routeOf(points)
	if slices.ContainsFunc(route, func(at space.Vec) bool { return !at.Valid() }) {
		return errBadPlace
	}
	b.mind.SetRoute(route)
	return nil
}

func routeOf(points []gas.Vec) (route []space.Vec) {
	for _, at := range points {
		route = append(route, space.Vec(at))
	}
	return route
}

// startBrains follows the making of the room's journal.
func (r *Room) startBrains() {
	r.brains = brain.NewSet(r.engine(), func(id gas.EntityID) bool {
		o := r.Object(id)
		return o != nil && o.Owner() != nil
	})
	if r.brains != nil {
		r.journal.Thinker = r.brains
		r.replicas.HandedOver = r.brains.Alert
	}
}

// addMind sets up the brain of an entity that has just spawned, if it has one. What a spawner makes walks the spawner's route.
func (objs *objects) addMind(o *Object) {
	r, e := objs.room, o.subject.Entity
	if inherited := objs.routes[e.Private.Stay.Maker]; inherited != nil && e.Summoner == 0 {
		objs.routes[e.ID] = inherited
	}
	b := r.Brain(e.ID)
	if b == nil {
		return
	}
	b.mind.SetRoute(routeOf(objs.routes[e.ID]))
	if r.hooks.Think[o.name] != nil {
		b.Pause()
	}
}

func (r *Room) think() {
	if r.brains != nil {
		r.brains.Run()
	}
}
