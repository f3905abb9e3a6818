package server

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// tick runs the inputs, the world, the game's hooks and then replication.
func (r *Room) tick(now time.Duration) {
	r.admitWatchers()
	if !r.begun {
		r.begin()
	}
	arrivals, tasks := r.collect()
	for _, c := range arrivals {
		r.arrive(c)
	}
	for _, task := range tasks {
		task(r)
	}
	for _, p := range r.players {
		p.receive(now)
	}
	r.removeLeavers(now)
	r.runHandovers()

	r.step()
	r.events = r.world.AppendEvents(r.events[:0])
	r.followWorld()
	r.runHooks()

	r.updateRelevance()
	r.markViews()
	r.routeCalls()
	r.replicator.Update()
	r.report()
	for _, p := range r.index.byPlace {
		p.send()
	}
	r.commit()
}

func (r *Room) begin() {
	r.begun = true
	r.log.Info("room opened", r.openLog()...)
	r.populate()
	if start := r.server.config.Hooks.Start; start != nil {
		start(r)
	}
}

// followWorld keeps the objects in step with the entities.
func (r *Room) followWorld() {
	for i := range r.events {
		ev := &r.events[i]
		switch ev.Kind {
		case gas.EntityAdded:
			if e := r.world.Entity(ev.Entity); e.Exists() {
				r.addEntity(e)
			}
		case gas.EntityRemoved:
			if o := r.objects[ev.Entity]; o != nil {
				r.removeObject(o)
			}
		case gas.Teleported:
			if o := r.objects[ev.Entity]; o != nil {
				o.followJump(ev)
			}
		case gas.Refused:
			r.warnOfFormula(ev)
			if o := r.objects[ev.Entity]; o != nil {
				o.followRefusal(ev)
			}
		case gas.Overrun:
			r.server.limiter.overruns.Warn(r.log, r.server.now(), "a chain of triggers or effects was cut at its limit", "entity", ev.Entity, "activation", ev.GUID)
		case gas.FormulaFailed, gas.EffectRefused:
			r.warnOfFormula(ev)
		}
	}
	r.ids = r.world.AppendMoved(r.ids[:0])
	for _, id := range r.ids {
		if o := r.objects[id]; o != nil {
			o.followEntity(r.world.Entity(id))
		}
	}
}

// warnOfFormula logs a refusal that is a fault of the game's files, which its players cannot be expected to report.
func (r *Room) warnOfFormula(ev *gas.Event) {
	if ev.Reason == gas.DividedByZero || ev.Reason == gas.MissingValue {
		r.server.limiter.overruns.Warn(r.log, r.server.now(), "a formula has no value", "of", ev.Name, "reason", ev.Reason, "entity", ev.Entity, "activation", ev.GUID)
	}
}

func (r *Room) runHooks() {
	hooks := &r.server.config.Hooks
	for _, p := range r.joining {
		p.join()
	}
	r.joining = nil
	if hooks.Tick != nil {
		hooks.Tick(r, r.events)
	}
	for _, o := range r.thinkers {
		if npc := r.world.Entity(o.id); o.owner == nil && !npc.Dead() {
			hooks.Think[o.name](r, npc)
		}
	}
}

// writer returns the room's one buffer for component state, emptied.
func (r *Room) writer() *mirrorproto.Writer {
	r.scratch.Reset()
	return &r.scratch
}

// warnOnce logs what clients could otherwise make the server repeat many times a second.
func (r *Room) warnOnce(key, message string, args ...any) {
	if !r.warned[key] {
		r.warned[key] = true
		r.log.Warn(message, args...)
	}
}
