package predict

import (
	"cmp"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// entry is a predicted event that game code has heard of and the server has not yet confirmed.
type entry struct {
	id    uint64
	event core.Event
	// current says that the present view predicts it too.
	current bool
}

// momentary reports whether an event of the view goes through the ledger. The
// other kinds describe state, and come from comparing views.
func (p *Predictor) momentary(ev *core.Event) bool {
	switch ev.Kind {
	case core.AbilityEnded, core.EffectExecuted:
		return true
	case core.Accepted, core.Refused, core.ObjectAdded:
		return false
	case core.ObjectRemoved:
		return ev.Reason == core.OK // any other has no end cue, and the server's is not told either
	}
	return codec.Travels(p.rules, ev)
}

// identity is the same for an event whenever it is predicted and when it is confirmed, whatever its tick.
func identity(ev *core.Event) uint64 {
	which := cmp.Or(ev.ID, ev.Key.Hash())
	return core.Mix(uint64(ev.Kind), which, uint64(ev.Entity), uint64(ev.Def), uint64(ev.Age))
}

func (p *Predictor) ledgerIndex(id uint64) int {
	return core.Index(p.ledger, func(told *entry) bool { return told.id == id })
}

// foresee tells a predicted event unless it has been told.
func (p *Predictor) foresee(ev *core.Event) {
	id := identity(ev)
	if i := p.ledgerIndex(id); i >= 0 {
		p.ledger[i].current = true
		p.ledger[i].event.Tick = ev.Tick
		return
	}
	if !hasRoom(len(p.ledger), ev) {
		return
	}
	ev.Predicted = true
	p.ledger = append(p.ledger, entry{id: id, event: *ev, current: true})
	p.tell(ev)
}

// confirm tells an event from the server unless it was predicted.
func (p *Predictor) confirm(ev *core.Event) {
	switch ev.Kind {
	case core.Accepted:
		p.emit(*ev)
		return
	case core.Refused:
		p.emit(*ev)
		p.cancel(func(told entry) bool { return told.event.Key.Activation == ev.Key.Activation })
		p.showEnd(ev.Entity, ev.Key.Seq, ev.Reason, false)
		return
	}
	if i := p.ledgerIndex(identity(ev)); i >= 0 {
		p.confirmBursts(ev, p.ledger[i].event.Critical)
		p.ledger = slices.Delete(p.ledger, i, i+1)
	} else {
		p.tell(ev)
	}
	// The end of an instant ability goes without saying.
	if ev.Kind == core.AbilityActivated && !p.rules.Abilities[ev.Def].Lasting {
		end := *ev
		end.Kind = core.AbilityEnded
		p.arrived = append(p.arrived, end)
	}
}

// confirmBursts settles the cues of a predicted event, which may have been wrong about a critical hit.
func (p *Predictor) confirmBursts(ev *core.Event, shownCritical bool) {
	agreed := *ev
	agreed.Critical = ev.Critical && shownCritical
	p.bursts(core.CueConfirmed, &agreed)
	if ev.Kind != core.EffectApplied || ev.Critical == shownCritical {
		return
	}
	kind := core.CuePlayed
	if shownCritical {
		kind = core.CueCancelled
	}
	p.cue(kind, p.rules.Effects[ev.Def].Critical.Cue, identity(ev)+1, ev)
}

func (p *Predictor) tell(ev *core.Event) {
	switch ev.Kind {
	case core.AbilityActivated:
		p.showStart(ev)
	case core.AbilityEnded:
		p.showEnd(ev.Entity, ev.Key.Seq, ev.Reason, ev.Predicted)
	case core.ObjectRemoved:
		if o := core.Find(p.shown.objects, func(o *core.Event) bool { return o.ID == ev.ID }); o != nil {
			o.Position = ev.Position // for when its removal is told
		}
	default:
		p.emit(*ev)
	}
	p.bursts(core.CuePlayed, ev)
}

func (p *Predictor) cancel(unfounded func(entry) bool) {
	p.ledger = slices.DeleteFunc(p.ledger, func(told entry) bool {
		gone := unfounded(told)
		if gone {
			p.bursts(core.CueCancelled, &told.event)
		}
		return gone
	})
}

// mayStillCome keeps an event that is only late from being cancelled and then played again.
func (p *Predictor) mayStillCome(ev *core.Event) bool {
	if len(p.pending) > 0 && p.pending[0].Tick <= ev.Tick {
		return true
	}
	if p.confirmed.Tick >= ev.Tick+core.Tick(p.rules.TickRate) {
		return false
	}
	from := ev.Key.Activation
	if e := p.confirmed.Entity(from.Entity); e != nil && e.RunningSeq(from.Seq) != nil {
		return true
	}
	moves := func(e *core.Entity) bool { return len(e.Course) > 0 && e.Course[0].Key.Activation == from }
	if slices.ContainsFunc(p.confirmed.Entities, moves) {
		return true
	}
	applied := func(fx *core.Effect) bool { return fx.Key.Activation == from }
	if e := p.confirmed.Entity(ev.Key.Target); e != nil && core.Find(e.Effects, applied) != nil {
		return true
	}
	return slices.ContainsFunc(p.confirmed.Objects, func(o *core.Object) bool { return o.Key.Activation == from })
}

// bursts raises an event of the given kind for each burst cue of ev.
func (p *Predictor) bursts(kind core.EventKind, ev *core.Event) {
	switch id := identity(ev); ev.Kind {
	case core.AbilityActivated:
		p.cue(kind, p.rules.Abilities[ev.Def].Cue, id, ev)
	case core.EffectApplied:
		p.cue(kind, p.rules.Effects[ev.Def].Cue, id, ev)
		if ev.Critical {
			p.cue(kind, p.rules.Effects[ev.Def].Critical.Cue, id+1, ev)
		}
	case core.EffectExecuted:
		p.cue(kind, p.rules.Effects[ev.Def].PeriodCue, id, ev)
	case core.ObjectHit:
		p.cue(kind, p.rules.Objects[ev.Def].HitCue, id, ev)
	case core.ObjectRemoved:
		p.cue(kind, p.rules.Objects[ev.Def].EndCue, id, ev)
	}
}

// cue raises a cue, if there is one, on the entity of the event that it accompanies.
func (p *Predictor) cue(kind core.EventKind, cue rules.CueID, id uint64, with *core.Event) {
	if cue == 0 {
		return
	}
	ev := *with
	ev.Kind = kind
	ev.Def = int32(cue)
	ev.ID = id
	ev.Other = with.Key.Entity
	ev.Reason = core.OK
	ev.Predicted = with.Predicted && kind != core.CueCancelled
	if e := p.view.Entity(ev.Entity); e != nil && (with.Kind == core.AbilityActivated || with.Kind == core.AbilityEnded) {
		ev.Position = e.Position
	}
	p.emit(ev)
}
