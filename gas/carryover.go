package gas

import (
	"errors"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Carryover is what leaving must not undo: an entity's place, death, cooldowns, charges and timed
// effects, and its attributes that have a maximum or that a respawn restores. It never changes.
//
// For another unit such an attribute keeps its share of the maximum, even through a unit that lacks it.
type Carryover struct {
	entity *core.Entity
	rules  *rules.Sealed
	seed   uint64 // tells its world from others
}

// Carryover returns what [Spawn.Carryover] passes to a later entity, or nil if there is no such entity.
// Timers and hits come before a Despawn in its tick, so ask again after that Step for how the entity left.
func (w *World) Carryover(id EntityID) *Carryover {
	engine := w.engine()
	c := &Carryover{rules: engine.Sealed, seed: engine.Seed}
	if e := engine.Entity(id); e != nil {
		c.entity = engine.Carryover(e)
		return c
	}
	for _, c.entity = range engine.Carryovers {
		if c.entity.ID == id {
			return c
		}
	}
	return nil
}

// Position returns where the entity stood.
func (c *Carryover) Position() Vec { return Vec(c.entity.Position) }

// After returns c with its cooldowns, charges and respawn that much further on. Effects keep the time that they had left.
func (c *Carryover) After(away time.Duration) *Carryover {
	tick := time.Second / time.Duration(c.rules.Full().TickRate)
	later := *c
	later.entity = c.copyEntity()
	core.Age(later.entity, Tick(max(away, 0)/tick))
	return &later
}

// At returns c in another place, as for another scene. A zero facing keeps the old one.
func (c *Carryover) At(position, facing Vec) *Carryover {
	moved := *c
	moved.entity = c.copyEntity()
	moved.entity.Position = space.Vec(position).Clamp()
	if facing != (Vec{}) {
		moved.entity.Facing = space.Vec(facing).Clamp().Unit()
	}
	return &moved
}

func (c *Carryover) copyEntity() *core.Entity {
	e := new(core.Entity)
	e.CopyWithPrivate(c.entity)
	return e
}

// into returns the carryover as an input of a world.
func (c *Carryover) into(engine *core.World) (*core.Entity, error) {
	switch {
	case c == nil:
		return nil, nil
	case c.rules.FullHash() != engine.Sealed.FullHash():
		return nil, errors.New("the carryover is from a game with other rules")
	}
	e := c.copyEntity()
	for i := range e.Effects {
		// In another world, the id of the source names somebody else.
		if key := &e.Effects[i].Key; c.seed != engine.Seed && key.Entity != e.ID {
			key.Entity = 0
		}
	}
	return e, nil
}
