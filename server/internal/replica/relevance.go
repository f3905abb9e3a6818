package replica

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// scansPerSecond is how often a viewer's surroundings are searched. Spawns,
// teleports and changes of settings do not wait for it.
const scansPerSecond = 5

// reach says where a subject can come into view or leave it with no review.
type reach uint8

const (
	nowhere reach = iota
	nearby
	anywhere
)

// relevance finds the subjects that may have become relevant to a viewer.
type relevance struct {
	nearby   space.Grid[*Subject]
	farthest attributes.Value // the longest distance of any in the grid
	anywhere []*Subject
	settled  []*Subject // whose relevance, at least to their team, changes only with a review
	reviews  []*Subject // to be judged for every viewer in this tick

	pass  uint64 // counts the viewers' turns, in each of which a subject is judged once
	found []*Subject
	held  []*view
}

func reachOf(s *Subject) reach {
	settings := &s.Settings
	switch {
	case settings.Relevance != ruleset.Nearby && settings.Relevance != ruleset.WithOwner:
		return nowhere
	case s.Rule != nil:
		return anywhere
	case settings.Distance > 0:
		return nearby
	case settings.LineOfSight:
		return anywhere
	}
	return nowhere
}

func (s *Subject) settled() bool {
	return s.reach == nowhere || s.reach == nearby && s.Settings.Team == ruleset.AlwaysTeam
}

func (r *relevance) add(s *Subject) {
	s.reach, s.extent = reachOf(s), s.wallExtent()
	switch s.reach {
	case nearby:
		s.filedAt = space.Vec(*s.Position)
		r.nearby.Insert(s, s.filedAt)
		r.farthest = max(r.farthest, s.Settings.Distance+s.extent)
	case anywhere:
		r.anywhere = append(r.anywhere, s)
	}
	if s.settled() {
		r.settled = append(r.settled, s)
	}
	r.review(s)
}

func (r *relevance) remove(s *Subject) {
	switch s.reach {
	case nearby:
		r.nearby.Remove(s, s.filedAt)
	case anywhere:
		r.anywhere = without(r.anywhere, s)
	}
	if s.settled() {
		r.settled = without(r.settled, s)
	}
	s.reach = nowhere
	// If it is going for good, nothing else will have its followers judged.
	if s.isBody() {
		for _, follower := range s.owner.owned {
			r.review(follower)
		}
	}
}

func (r *relevance) move(s *Subject) {
	if s.reach == nearby {
		r.nearby.Move(s, s.filedAt, space.Vec(*s.Position))
		s.filedAt = space.Vec(*s.Position)
	}
}

func (r *relevance) review(s *Subject) {
	if !s.reviewing {
		s.reviewing = true
		r.reviews = append(r.reviews, s)
	}
}

// update opens and closes every viewer's views.
func (r *relevance) update(viewers []*Viewer) {
	for _, v := range viewers {
		if v.stage != idle {
			r.look(v)
		}
	}
	for _, s := range r.reviews {
		s.reviewing = false
	}
	clear(r.reviews)
	r.reviews = r.reviews[:0]
}

func (r *relevance) look(v *Viewer) {
	r.pass++
	candidates := r.reviews
	if v.stage == looking {
		candidates = slices.Concat(r.settled, v.owned) // and its first scan finds the rest
		v.stage, v.scanDue = spawning, true
	}
	for _, s := range candidates {
		v.consider(s)
	}
	// Viewers take turns, to spread the work over the ticks.
	period := max(v.set.tickRate()/scansPerSecond, 1)
	itsTurn := (v.set.world.Tick()+v.turn)%period == 0
	if v.scanDue || itsTurn {
		v.scanDue = false
		r.scan(v)
	}
	if v.greeted && v.Predicts() {
		v.greeted = false
		for _, id := range v.Entities() {
			v.peer.Show(id)
		}
	}
}

func (r *relevance) scan(v *Viewer) {
	r.held = append(r.held[:0], v.polled...)
	for _, view := range r.held {
		if view.subject.judgedIn != r.pass {
			v.decide(view.subject, view)
		}
	}
	if eye := v.eye(); eye != nil {
		r.found = r.nearby.Near(r.found[:0], space.Vec(*eye.Position), r.farthest)
		for _, s := range r.found {
			if eye.within(s, s.sightRange()) {
				v.consider(s)
			}
		}
	} else if v.seesEverywhere() {
		for s := range v.set.Subjects() {
			v.consider(s)
		}
	}
	v.lookForObjects()
	for _, s := range r.anywhere {
		v.consider(s)
	}
}
