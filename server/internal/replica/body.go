package replica

import (
	"maps"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// Expect lets the client make requests for an entity that is queued to spawn, and will be its body.
func (v *Viewer) Expect(id gas.EntityID) {
	v.expected = id
	if v.peer != nil {
		v.peer.Own(id)
	}
}

// SetBody makes a subject the client's local player and its own, or for nil leaves it with none. It keeps what it owns.
// A subject that has to change hands first waits for [Set.HandOver].
func (v *Viewer) SetBody(s *Subject) {
	v.nextBody, v.expected = s, 0
	if s != nil {
		s.SetOwner(v)
	}
	if s == nil || s.owner == v {
		v.takeBody()
	}
}

func (v *Viewer) takeBody() {
	former, s := v.body, v.nextBody
	v.body, v.nextBody = s, nil
	if former == s {
		return
	}
	if s != nil {
		v.bodyID = s.ID
	}
	if former != nil && v.Sees(former) {
		v.views[former.ID].handOver()
	}
	// Only a Spawn makes an object the connection's player, as well as the local one.
	if s != nil && v.Sees(s) {
		v.views[s.ID].enter()
	}
	v.scanDue = true
	for _, follower := range v.owned {
		v.set.relevance.review(follower)
	}
}

// LookFrom has it see what is near a subject, in place of its body, until that is gone. nil ends that.
func (v *Viewer) LookFrom(s *Subject) { v.watched, v.scanDue = s, true }

// eye returns the subject that it looks from, or nil.
func (v *Viewer) eye() *Subject {
	if v.watched != nil && !v.watched.gone {
		return v.watched
	}
	return v.body
}

// seesEverywhere reports whether distance and walls hide nothing from it.
func (v *Viewer) seesEverywhere() bool { return v.set.game.Spectators && v.eye() == nil }

// lookForObjects says where the client is sent the projectiles and areas of sources that it does not see.
func (v *Viewer) lookForObjects() {
	switch eye := v.eye(); {
	case v.peer == nil:
	case eye != nil:
		v.peer.LookAround(*eye.Position, eye.Settings.Distance)
	case v.seesEverywhere():
		v.peer.LookAround(gas.Vec{}, 0)
	default:
		v.peer.LookAway()
	}
}

// SetTeam changes what it sees of subjects with a rule for teams.
func (v *Viewer) SetTeam(team string) {
	if v.team == team {
		return
	}
	v.team = team
	if v.stage == idle {
		return
	}
	for s := range v.set.Subjects() {
		if s.Settings.Team != ruleset.IgnoreTeam || s.inStealth() {
			v.set.relevance.review(s)
		}
	}
}

// LeaveScene takes everything out of view, until the next Watch.
// The client is told to destroy all but the survivors, which it may keep as it loads another scene.
func (v *Viewer) LeaveScene(survives func(*Subject) bool) {
	v.set.routeCalls() // while there are views to route them to
	if v.kept == nil {
		v.kept = map[gas.EntityID]*view{}
	}
	for _, id := range slices.Sorted(maps.Keys(v.views)) {
		view := v.views[id]
		if survives(view.subject) && view.spawned && view.subject.Prefab != nil {
			v.kept[id] = view
		}
		view.close(false)
	}
	v.departures = slices.DeleteFunc(v.departures, func(d departure) bool { return v.kept[d.id] != nil })
	for i := range v.departures {
		v.departures[i].destroyed = true
	}
	v.stage = idle
	if v.peer != nil {
		v.peer.LookAway()
	}
}

// DestroyAll tells the client at once to destroy all its objects. Remove the viewer next.
func (v *Viewer) DestroyAll() {
	if v.link == nil {
		return
	}
	v.LeaveScene(func(*Subject) bool { return false })
	v.hideKept()
	v.sendDepartures()
}
