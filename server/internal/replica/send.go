package replica

import (
	"cmp"
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Send writes the tick's messages to the viewer's link, in the order that clients rely on. Follow it with [Viewer.Charge].
func (v *Viewer) Send() {
	if v.peer != nil {
		v.link.Fail(v.peer.FlushSnapshots(v.link.Out))
	}
	v.sendSpawns()
	v.sendCalls()
	v.sendUpdates()
	if v.peer != nil && v.link.Err() == nil {
		v.link.Fail(v.peer.FlushChanges(v.link.Out))
	}
	v.sendDepartures()
}

// SendLastAudit is for the end of the room. It reports whether the client had asked for one.
func (v *Viewer) SendLastAudit() bool {
	asked := v.peer != nil && v.peer.WantsLastAudit()
	if asked {
		v.link.Fail(v.peer.FlushLastAudit(v.link.Out))
	}
	return asked
}

// Charge takes the bytes of the whole tick from the viewer's budget.
func (v *Viewer) Charge(sent int) { v.budget.charge(sent, v.set.game.Bandwidth) }

// spawn also serves a client that has the object already, whose components must then be brought into step.
func (v *Viewer) spawn(view *view) {
	if view.closed {
		return
	}
	again := view.spawned || v.kept[view.subject.ID] != nil
	v.vacate(view.subject.Prefab)
	view.spawn()
	if again {
		view.handOver()
	}
}

// vacate sends the departure of a scene object ahead of its successor's spawn: the client has only the one.
func (v *Viewer) vacate(prefab *mirrorproto.Prefab) {
	if prefab == nil || prefab.SceneID == 0 {
		return
	}
	if i := slices.IndexFunc(v.departures, func(d departure) bool { return d.prefab == prefab }); i >= 0 {
		v.sendDeparture(v.departures[i])
		v.departures = slices.Delete(v.departures, i, i+1)
	}
}

// hideKept removes what the client kept from its last scene, and is no longer to have.
func (v *Viewer) hideKept() {
	for _, id := range slices.Sorted(maps.Keys(v.kept)) {
		if v.views[id] == nil {
			v.kept[id].cancelOverwrites()
			v.departures = append(v.departures, departure{id: id})
		}
	}
	v.kept = nil
}

// sendUpdates serves the queued views that are due, as far as the budget goes.
func (v *Viewer) sendUpdates() {
	v.queuePatches()
	now, bandwidth := v.set.world.Tick(), v.set.game.Bandwidth
	// A loop of its own lets the processor fetch many views at once.
	for _, view := range v.queued {
		view.dueAt = view.due()
	}
	if bandwidth > 0 {
		v.budget.refill(bandwidth, v.set.tickRate())
		slices.SortStableFunc(v.queued, func(a, b *view) int { return cmp.Compare(b.need(now), a.need(now)) })
	}
	v.queued = slices.DeleteFunc(v.queued, func(view *view) bool {
		if view.closed {
			return true
		}
		if view.dueAt > now {
			view.queuedAt = now
			view.queued = view.dueAt != Never
		} else {
			v.serve(view, now)
		}
		return !view.queued
	})
}

// serve updates a view that lacks something, unless that is to wait.
func (v *Viewer) serve(view *view, now gas.Tick) {
	switch {
	case view.urgent || view.owned():
		view.update(now)
	case now-view.sentAt < view.subject.Settings.UpdateEvery:
	case v.set.game.Bandwidth == 0:
		view.update(now)
	case v.budget.allows(v.spent()):
		before := v.spent()
		view.update(now)
		v.budget.useReserve(v.spent() - before)
	}
}

func (v *Viewer) queuePatches() {
	if v.peer == nil {
		return
	}
	v.set.ids = v.peer.AppendWaiting(v.set.ids[:0])
	for _, id := range v.set.ids {
		if view := v.views[id]; view != nil {
			view.patchWaits, view.patchIsNew = true, true
			view.queue()
		}
	}
}

// spent returns about how many bytes the tick has taken so far.
func (v *Viewer) spent() int {
	if v.peer == nil {
		return v.link.Out.Len()
	}
	return v.link.Out.Len() + v.peer.Queued()
}

// need grows for as long as a view waits, so even the least comes first in time.
func (v *view) need(now gas.Tick) float64 {
	priority := cmp.Or(v.subject.Settings.Priority, attributes.One)
	return priority.Float64() * float64(max(now-v.queuedAt, 1))
}

func (v *Viewer) sendDepartures() {
	for _, d := range v.departures {
		v.sendDeparture(d)
	}
	v.departures = v.departures[:0]
}

func (v *Viewer) sendDeparture(d departure) {
	if d.destroyed {
		link.Post(v.link, mirrorproto.Reliable, mirrorproto.ObjectDestroy{NetID: uint32(d.id)})
	} else {
		link.Post(v.link, mirrorproto.Reliable, mirrorproto.ObjectHide{NetID: uint32(d.id)})
	}
}
