package server

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
)

// tick runs inputs, the world, replication and then the game's hooks.
func (r *Room) tick(now time.Duration) {
	if !r.begun {
		r.begin()
	}
	arrivals, tasks := r.collect()
	for _, c := range arrivals {
		r.players = append(r.players, newPlayer(r, c))
	}
	for _, task := range tasks {
		task(r)
	}
	for _, p := range r.players {
		p.receive(now)
	}
	r.removeLeavers()

	r.world.Step()
	r.events = r.world.AppendEvents(r.events[:0])
	r.followEvents()

	for _, p := range r.players {
		p.look()
	}
	r.replicator.Update()
	for _, p := range r.players {
		p.send()
	}
	r.runHooks()
}

func (r *Room) begin() {
	r.begun = true
	r.log.Info("room opened")
	for _, npc := range r.server.config.Game.NPCs {
		if _, err := r.world.Spawn(npc); err != nil {
			r.log.Error("an NPC cannot spawn", "error", err)
		}
	}
	if start := r.server.config.Hooks.Start; start != nil {
		start(r)
	}
}

func (r *Room) removeLeavers() {
	for i := 0; i < len(r.players); i++ {
		p := r.players[i]
		if !p.connection.gone.Load() {
			continue
		}
		p.leave()
		r.players = slices.Delete(r.players, i, i+1)
		i--
		if r.server.unseat(r) {
			r.End()
		}
	}
}

// followEvents keeps the room's lists in step with the entities that came and went.
func (r *Room) followEvents() {
	for i := range r.events {
		switch ev := &r.events[i]; ev.Kind {
		case gas.EntityAdded:
			if r.server.config.Hooks.Think[ev.Name] != nil && r.owners[ev.Entity] == nil {
				r.thinkers = append(r.thinkers, ev.Entity)
			}
			for _, p := range r.players {
				p.consider(ev.Entity)
			}
		case gas.EntityRemoved:
			r.thinkers = slices.DeleteFunc(r.thinkers, func(id gas.EntityID) bool { return id == ev.Entity })
			delete(r.owners, ev.Entity)
			for _, p := range r.players {
				p.lose(ev.Entity)
			}
		case gas.Overrun:
			r.log.Warn("a chain of triggers or effects was cut at its limit", "entity", ev.Entity, "activation", ev.GUID)
		}
	}
}

func (r *Room) runHooks() {
	hooks := &r.server.config.Hooks
	for _, p := range r.players {
		if p.entity != 0 && !p.joined {
			if p.joined = true; hooks.Join != nil {
				hooks.Join(r, p)
			}
		}
	}
	if hooks.Tick != nil {
		hooks.Tick(r, r.events)
	}
	for _, id := range r.thinkers {
		if npc := r.world.Entity(id); !npc.Dead() {
			hooks.Think[npc.Unit()](r, npc)
		}
	}
}
