package server

import (
	"cmp"
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// A client's unused budget is kept for a quarter of a second. A debt, as after
// a join, is forgiven past one second, so that updates soon flow again.
const (
	savedShare = 4
	debtShare  = 1
)

// reservedShare keeps a quarter of the budget for updates, however much of it
// goes on what cannot wait, so that nothing starves.
const reservedShare = 4

// allowance is what is left of a client's budget, in bytes. Either may be a debt.
type allowance struct{ credit, reserve float64 }

// idleTicks is how long a view stays queued with nothing to send, in case its object goes on changing.
const idleTicks = 3

// sendUpdates sends the queued views that are due, as far as the budget goes.
func (p *Player) sendUpdates() (err error) {
	if p.peer != nil {
		p.room.ids = p.peer.AppendWaiting(p.room.ids[:0])
		for _, id := range p.room.ids {
			if v := p.views[id]; v != nil {
				v.patchWaits, v.patchIsNew = true, true
				v.queue()
			}
		}
	}
	now, budget := p.room.world.Tick(), p.room.game().Bandwidth
	// A loop of its own lets the processor fetch many views and objects at once.
	for _, v := range p.queue {
		v.lacking = !v.closed && v.lacks(now)
	}
	if budget > 0 {
		perTick := float64(budget) / float64(p.room.rules().TickRate())
		p.credit = min(p.credit+perTick, max(float64(budget)/savedShare, perTick))
		p.reserve = min(p.reserve, 0) + perTick/reservedShare
		slices.SortStableFunc(p.queue, func(a, b *view) int { return cmp.Compare(b.need(now), a.need(now)) })
	}
	p.queue = slices.DeleteFunc(p.queue, func(v *view) bool {
		switch {
		case v.closed:
			return true
		case !v.lacking:
			if v.queuedAt = now; v.restAt == 0 && now-v.sentAt > idleTicks {
				v.dequeue()
			}
			return !v.queued
		case v.urgent || v.object.owner == p, budget == 0 && v.due(now):
			err = errors.Join(err, v.serve(now))
		case v.due(now) && (p.reserve > 0 || p.spent() < p.credit):
			before := p.spent()
			err = errors.Join(err, v.serve(now))
			// The reserve owes for one update at most, so that it is there as soon as the credit fails.
			p.reserve = min(p.reserve, max(p.reserve, 0)-(p.spent()-before))
		}
		return false
	})
	return err
}

func (v *view) serve(now gas.Tick) error {
	if v.patchIsNew && v.object.replication.NoProperties {
		v.player.peer.ReleaseMovement(v.object.id)
	}
	v.urgent, v.patchIsNew, v.queuedAt = false, false, now
	return v.update(now)
}

func (p *Player) spent() float64 {
	size := p.out.Len()
	if p.peer != nil {
		size += p.peer.Queued()
	}
	return float64(size)
}

// charge takes a tick's bytes from the budget.
func (p *Player) charge(sent int) {
	p.credit = max(p.credit-float64(sent), -float64(p.room.game().Bandwidth)/debtShare)
}

// need grows for as long as a view waits, so even the least comes first in time.
func (v *view) need(now gas.Tick) float64 {
	return cmp.Or(v.object.replication.Priority, attributes.One).Float64() * float64(max(now-v.queuedAt, 1))
}

func (v *view) due(now gas.Tick) bool { return now-v.sentAt >= v.object.replication.UpdateEvery }
