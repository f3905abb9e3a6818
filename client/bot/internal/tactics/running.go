package tactics

import (
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client/bot/internal/worth"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// FollowUp aims a hold that is full, or stops what has lost its point. It returns the GUID of its request, if it made one.
func (p *Player) FollowUp() (guid uuid.UUID) {
	if !p.open() {
		return uuid.Nil
	}
	for i := range p.self.Running {
		run := &p.self.Running[i]
		id, def := run.Ability, &p.w.Rules.Abilities[run.Ability]
		stoppable := p.w.PhaseOf(run).Commits && !def.Uncancellable
		if run.Gone || !def.Requestable() || p.resting[id] > p.w.Tick || !stoppable && !p.isDrawn(run) {
			continue
		}
		p.look()
		p.resting[id] = p.after(thinkEvery)
		switch {
		case p.isDrawn(run):
			guid = p.letGo(id)
		case p.isSpent(run):
			guid, _ = p.client.Stop(def.Name)
		}
		if p.open(); guid != uuid.Nil && p.self.RunningIndex(id) >= 0 && !def.Holds() {
			p.resting[id] = p.answered()
		}
		return guid
	}
	return uuid.Nil
}

// isDrawn reports whether a hold is full and waits, or is about to release itself.
func (p *Player) isDrawn(run *core.Running) bool {
	if !p.w.Holding(run) {
		return false
	}
	return run.End == 0 || !p.w.Rules.Abilities[run.Ability].Hold.Waits && run.End <= p.after(thinkEvery)
}

// letGo only aims a hold that releases itself, so that it gets its whole time.
func (p *Player) letGo(id rules.AbilityID) (guid uuid.UUID) {
	def := &p.w.Rules.Abilities[id]
	switch best := p.bestAim(id); {
	case best.worth <= 0 && !def.Uncancellable:
		guid, _ = p.client.Cancel(def.Name)
	case best.worth <= 0:
		guid, _ = p.client.Stop(def.Name)
	case def.Hold.Waits:
		guid, _ = p.client.Release(def.Name, p.target(best))
	default:
		guid, _ = p.client.Activate(def.Name, p.target(best))
	}
	return guid
}

// isSpent reports whether a channel or toggle has had a moment, and now does no good.
func (p *Player) isSpent(run *core.Running) bool {
	const moment = 500 * time.Millisecond
	if p.w.Tick-run.Start < p.after(moment)-p.w.Tick {
		return false
	}
	aim := worth.Aim{Entity: p.w.Entity(run.Target.Entities[0]), Point: run.Target.Vec}
	switch kind := p.w.Rules.Abilities[run.Ability].Target.Kind; {
	case aim.Entity != nil:
		aim.Point = aim.Entity.Position
	case kind == rules.TargetDirection:
		aim.Point = p.self.Position.Add(run.Target.Vec.WithLen(one))
	case kind != rules.TargetPoint:
		return false // the engine ends one whose target has gone
	}
	return p.judge.Continue(run.Ability, aim) <= 0
}
