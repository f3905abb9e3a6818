package replica

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

type verdict uint8

const (
	relevant verdict = iota
	lapsed           // but it may linger
	barred
)

// consider opens, keeps or closes the view of a subject, at most once a tick.
func (v *Viewer) consider(s *Subject) {
	if !s.gone && s.judgedIn != v.set.relevance.pass {
		v.decide(s, v.views[s.ID])
	}
}

// decide is consider for a subject whose view, or lack of one, is at hand.
func (v *Viewer) decide(s *Subject, view *view) {
	now := v.set.world.Tick()
	s.judgedIn = v.set.relevance.pass
	if view != nil && !view.polled {
		view.relevantAt = now - 1 // it was so all along, with no scan to note it
	}
	switch verdict := v.judge(s, view != nil); {
	case verdict == relevant:
		if view == nil {
			view = v.open(s)
		}
		view.relevantAt = now
		view.poll(s.reach != nowhere)
	case view == nil:
		return
	case verdict == lapsed && now-view.relevantAt <= s.Settings.Linger:
		view.poll(true)
		return
	default:
		view.close(false)
	}
	if s.isBody() {
		v.considerFollowers(s.owner)
	}
}

func (v *Viewer) considerFollowers(owner *Viewer) {
	for _, s := range owner.owned {
		if s.Settings.Relevance == ruleset.WithOwner {
			v.consider(s)
		}
	}
}

func (v *Viewer) judge(s *Subject, seen bool) verdict {
	settings := &s.Settings
	teammate := s.Team != "" && s.Team == v.team
	follower := settings.Relevance == ruleset.WithOwner && s.owner != nil && s.owner.body != nil && !s.isBody()
	switch {
	case s == v.body:
		return relevant
	case settings.Relevance == ruleset.ServerOnly:
		return barred
	case s.owner == v:
		return relevant
	case s.inStealth() && !teammate && !s.summonedBy(v):
		return barred
	case settings.Relevance == ruleset.Always:
		return relevant
	case follower:
		v.consider(s.owner.body)
		return either(v.Sees(s.owner.body), barred)
	case settings.Relevance == ruleset.OnlyOwner, settings.Relevance == ruleset.Hidden:
		return barred
	case settings.Team == ruleset.OnlyTeam && !teammate:
		return barred
	case settings.Team == ruleset.AlwaysTeam && teammate:
		return relevant
	case s.Rule != nil:
		return either(s.Rule(v), lapsed)
	}
	return either(v.perceives(s, seen), lapsed)
}

func either(ok bool, otherwise verdict) verdict {
	if ok {
		return relevant
	}
	return otherwise
}

// perceives applies the subject's distance and line of sight.
func (v *Viewer) perceives(s *Subject, seen bool) bool {
	settings := &s.Settings
	eye := v.eye()
	if eye == nil {
		return v.seesEverywhere() || settings.Distance == 0 && !settings.LineOfSight
	}
	distance := s.sightRange()
	if seen {
		distance += settings.Hysteresis
	}
	if settings.Distance > 0 && !eye.within(s, distance) {
		return false
	}
	return !settings.LineOfSight || eye.hasLineTo(s)
}

// within compares squares, which the size of the world keeps from overflowing.
func (s *Subject) within(other *Subject, distance attributes.Value) bool {
	a, b := s.Position, other.Position
	x, y, z := a.X-b.X, a.Y-b.Y, a.Z-b.Z
	return x*x+y*y+z*z <= distance*distance
}

// poll says whether scans must judge the view again.
func (v *view) poll(on bool) {
	switch viewer := v.viewer; {
	case on && !v.polled:
		viewer.polled = append(viewer.polled, v)
	case !on && v.polled:
		viewer.polled = without(viewer.polled, v)
	}
	v.polled = on
}
