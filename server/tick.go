package server

import (
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
)

// tick runs the inputs, the world, the game's hooks and then replication.
func (r *Room) tick(now time.Duration) {
	r.journal.AdmitWatchers()
	if !r.begun {
		r.begin()
	}
	arrivals, tasks := r.collect()
	r.players.admit(arrivals)
	for _, task := range tasks {
		task(r)
	}
	for _, p := range r.players.all {
		p.receive(now)
	}
	r.players.removeLeavers(now)
	r.match.beforeStep()
	r.replicas.HandOver()
	r.replicas.Replicator.Steer()
	r.objects.noteTeams()

	r.journal.Step()
	r.players.freeSeats()
	r.players.spawnWaiting()
	r.scenes.finishUnloading()
	r.events = r.world.AppendEvents(r.events[:0])
	r.objects.follow(r.events)
	r.match.afterStep()
	r.warnOfFaults()
	r.think()
	r.runHooks()

	r.replicas.Update()
	if r.journal.WantsReport() {
		r.reportClients()
	}
	timeSnapshot := r.timeSnapshotDue()
	for _, p := range r.players.all {
		p.send(timeSnapshot)
	}
	r.players.transferAll()
	// Last, so that no client waits for a keyframe.
	r.journal.Commit()
}

func (r *Room) begin() {
	r.begun = true
	if path := r.journal.Open(r.server.logs); path != "" {
		r.log.Info("room opened", "log", path)
	} else {
		r.log.Info("room opened")
	}
	first := r.scenes.loaded[0]
	r.match.open()
	r.objects.addMatch()
	r.scenes.populate(first)
	if r.hooks.Start != nil {
		r.hooks.Start(r)
	}
}

// warnOfFaults logs what is wrong with the game's files, which its players cannot be expected to report.
func (r *Room) warnOfFaults() {
	s := r.server
	for i := range r.events {
		switch ev := &r.events[i]; ev.Kind {
		case gas.Overrun:
			s.faults.Warn(r.log, s.now(), "a chain of triggers or effects was cut at its limit", "entity", ev.Entity, "activation", ev.GUID)
		case gas.Refused, gas.EffectRefused, gas.FormulaFailed:
			if ev.Reason == gas.DividedByZero || ev.Reason == gas.MissingValue {
				s.faults.Warn(r.log, s.now(), "a formula has no value", "of", ev.Name, "reason", ev.Reason, "entity", ev.Entity, "activation", ev.GUID)
			}
		}
	}
}

func (r *Room) runHooks() {
	r.players.joinAll()
	if r.hooks.Tick != nil {
		r.hooks.Tick(r, r.events)
	}
	for _, o := range r.objects.thinkers {
		if npc := r.world.Entity(o.ID()); o.Owner() == nil && !npc.Dead() && !o.destroyed() {
			r.hooks.Think[o.name](r, npc)
		}
	}
}

// reportClients gives those who watch the room its clients' figures.
func (r *Room) reportClients() {
	var clients []watch.Client
	for p := range r.Players() {
		if p.Entity() == 0 {
			continue
		}
		clients = append(clients, watch.Client{
			Entity: p.Entity(), Name: p.Name(), Relevant: p.viewer.Entities(),
			RoundTrip: p.session.RoundTrip(), Sent: p.sent, Received: p.session.Received(),
		})
		if p.presence != away {
			p.session.MeasureRoundTrip()
		}
	}
	r.journal.Report(clients)
}

// timeSnapshotDue thins the time snapshots to the game's send rate.
func (r *Room) timeSnapshotDue() bool {
	rate, tickRate := gas.Tick(r.Game().SendRate), gas.Tick(r.rules().TickRate())
	return rate == 0 || r.world.Tick()*rate%tickRate < rate
}
