package replica

import (
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Referrer is a [Component] whose state may name other objects. A client looks each up as it reads
// the state, and a collection keeps a null for one that has not spawned yet.
type Referrer interface {
	References(owner bool, found func(netID uint32))
}

// sendSpawns follows a stock server: the player's own spawn comes last, unless another names it.
func (v *Viewer) sendSpawns() {
	if v.stage == spawning {
		v.sendFirstSpawns()
	} else if len(v.entering) > 0 {
		others, own := v.splitEntering()
		for _, view := range inOrderOfNeed(append(others, own...)) {
			v.spawn(view)
		}
	}
	v.entering = nil
}

// sendFirstSpawns puts them between two markers. From v95.1.6 on, a client reads their state only at the second.
func (v *Viewer) sendFirstSpawns() {
	within, after := v.splitEntering()
	if len(after) > 0 && slices.ContainsFunc(within, func(other *view) bool { return slices.Contains(other.references(), v.body.ID) }) {
		within, after = append(within, after...), nil
	}
	link.Post(v.link, mirrorproto.Reliable, mirrorproto.ObjectSpawnStarted{})
	for _, view := range inOrderOfNeed(within) {
		v.spawn(view)
	}
	link.Post(v.link, mirrorproto.Reliable, mirrorproto.ObjectSpawnFinished{})
	v.stage = playing
	for _, view := range after {
		v.spawn(view)
	}
	v.hideKept()
}

// splitEntering sets the view of the viewer's own body apart, if that is among them.
func (v *Viewer) splitEntering() (others, own []*view) {
	for _, view := range v.entering {
		switch {
		case view.closed:
		case view.subject == v.body:
			own = append(own[:0], view)
		default:
			others = append(others, view)
		}
	}
	return others, own
}

// inOrderOfNeed moves each view ahead of those that name it. Of a ring, one must still come too early.
func inOrderOfNeed(views []*view) []*view {
	if len(views) < 2 || !slices.ContainsFunc(views, (*view).mayRefer) {
		return views
	}
	waiting := map[gas.EntityID]*view{}
	for _, view := range views {
		waiting[view.subject.ID] = view
	}
	var ordered []*view
	var take func(gas.EntityID)
	take = func(id gas.EntityID) {
		view := waiting[id]
		if view == nil {
			return
		}
		delete(waiting, id)
		for _, named := range view.references() {
			take(named)
		}
		ordered = append(ordered, view)
	}
	for _, view := range views {
		take(view.subject.ID)
	}
	return ordered
}

func (v *view) mayRefer() bool {
	return slices.ContainsFunc(v.subject.Components, func(c Component) bool {
		_, refers := c.(Referrer)
		return refers
	})
}

// references returns the objects that the view's Spawn names.
func (v *view) references() (ids []gas.EntityID) {
	for _, c := range v.subject.Components {
		if referrer, ok := c.(Referrer); ok {
			referrer.References(v.owned(), func(netID uint32) { ids = append(ids, gas.EntityID(netID)) })
		}
	}
	return ids
}
