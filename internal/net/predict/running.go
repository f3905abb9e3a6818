package predict

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Game code hears of an activation's start and end strictly in turn. The ledger
// supplies most of them; showRunning mends what snapshots and mispredictions leave.

func (s *shownEntity) runningIndex(seq uint64) int {
	return core.Index(s.running, func(start *core.Event) bool { return start.Key.Seq == seq })
}

func (p *Predictor) showStart(ev *core.Event) {
	s := p.shown.entity(ev.Entity)
	if s == nil || s.runningIndex(ev.Key.Seq) >= 0 {
		return
	}
	s.running = append(s.running, *ev)
	p.emit(*ev)
	p.cue(core.CueStarted, p.rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), ev)
}

func (p *Predictor) showEnd(entity core.EntityID, seq uint64, reason core.Reason, predicted bool) {
	s := p.shown.entity(entity)
	if s == nil {
		return
	}
	i := s.runningIndex(seq)
	if i < 0 {
		return
	}
	ev := s.running[i]
	s.running = slices.Delete(s.running, i, i+1)
	ev.Kind = core.AbilityEnded
	ev.Tick = 0
	ev.Reason = reason
	ev.Predicted = predicted
	ev.Resumed = false
	p.cue(core.CueStopped, p.rules.Abilities[ev.Def].LoopCue, ev.Key.Hash(), &ev)
	p.emit(ev)
}

func (p *Predictor) showRunning(s *shownEntity, e *core.Entity) {
	for i := len(s.running) - 1; i >= 0; i-- {
		told := &s.running[i]
		if e.RunningSeq(told.Key.Seq) != nil {
			continue
		}
		// A start that awaits its verdict stands, even if this view cannot repeat it.
		if p.view.Entity(e.ID) == nil || p.ledgerIndex(identity(told)) < 0 {
			p.showEnd(e.ID, told.Key.Seq, core.Cancelled, false)
		}
	}
	for i := range e.Running {
		run := &e.Running[i]
		if s.runningIndex(run.Seq) >= 0 {
			continue
		}
		ev := core.AbilityEvent(core.AbilityEnded, e, run)
		if at := p.ledgerIndex(identity(&ev)); at >= 0 {
			if run.End != 0 && run.End-p.view.Tick <= p.rules.InputBuffer {
				continue // its end was told a moment early, which is not worth taking back
			}
			p.ledger = slices.Delete(p.ledger, at, at+1)
		}
		ev.Kind = core.AbilityActivated
		ev.GUID = e.Prefix.GUID(run.Seq)
		ev.Resumed = true
		p.showStart(&ev)
	}
}
