package sim

import (
	"errors"
	"maps"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
)

// eventCheck checks that a client's events make sense to game code: nothing starts
// twice or ends without a start, and each request is answered once.
type eventCheck struct {
	overranAt gas.Tick // on the server
	requests  map[uuid.UUID]*request
	started   map[uuid.UUID]string // the ability
	// disruptions counts the events that could make a pending cast fail.
	disruptions int
	bursts      map[uint64]burst
	present     map[presence]bool
	values      map[presence]attributes.Value
	dead        map[gas.EntityID]bool // once a death or respawn has been told
}

type request struct {
	confirmed gas.Tick // when it was made
	at        time.Duration
	tick      gas.Tick // that it was made for
	answered  bool
	shown     bool
	excuses   map[string]excuse // nil if it was not predicted
}

type excuse uint8

const (
	mayDepend excuse = iota // on something that the server has yet to decide, such as a grant
	notDue                  // a stop, an early press, or an ability that is never predicted
	noExcuse
)

type burst struct {
	name string
	at   time.Duration
	open bool // predicted, and not yet confirmed
}

// presence names something that comes and goes.
type presence struct {
	came   gas.EventKind
	entity gas.EntityID
	name   string
	id     uint64
	guid   uuid.UUID
}

var cameBy = map[gas.EventKind]gas.EventKind{
	gas.EntityRemoved: gas.EntityAdded, gas.AbilityRevoked: gas.AbilityGranted, gas.AbilityEnded: gas.AbilityActivated,
	gas.EffectRemoved: gas.EffectAdded, gas.ObjectRemoved: gas.ObjectAdded, gas.TagLost: gas.TagGained, gas.CueStopped: gas.CueStarted,
}

func newEventCheck() eventCheck {
	return eventCheck{
		requests: map[uuid.UUID]*request{}, started: map[uuid.UUID]string{}, bursts: map[uint64]burst{},
		present: map[presence]bool{}, values: map[presence]attributes.Value{}, dead: map[gas.EntityID]bool{},
	}
}

func (s *eventCheck) check(ev *gas.Event, now time.Duration, tally *Tally) error {
	switch ev.Kind {
	case gas.Refused, gas.EntityRemoved, gas.Died, gas.EffectApplied, gas.AbilityActivated, gas.AbilityEnded, gas.AbilityRevoked:
		if !ev.Predicted {
			s.disruptions++
		}
	}
	switch ev.Kind {
	case gas.Accepted, gas.Refused:
		return s.checkVerdict(ev, now, tally)
	case gas.CuePlayed, gas.CueConfirmed, gas.CueCancelled:
		return s.checkBurst(ev, now)
	case gas.Died, gas.Respawned:
		if dead, told := s.dead[ev.Entity]; told && dead == (ev.Kind == gas.Died) {
			return errors.New("deaths and respawns do not come in turn")
		}
		s.dead[ev.Entity] = ev.Kind == gas.Died
	case gas.Correction:
		tally.Corrections++
	case gas.MoveCorrected:
		tally.MoveCorrections++
	case gas.AttributeChanged:
		key := presence{entity: ev.Entity, name: ev.Name}
		last, told := s.values[key]
		s.values[key] = ev.Value
		skipped := told && last != ev.Old
		if skipped || ev.Old == ev.Value {
			return errors.New("an attribute's changes do not join up")
		}
	case gas.AbilityActivated:
		if s.requests[ev.GUID] != nil && s.started[ev.GUID] != "" && !ev.Resumed {
			return errors.New("an activation started twice")
		}
		s.started[ev.GUID] = ev.Name
		return s.add(ev)
	case gas.EntityAdded:
		delete(s.dead, ev.Entity) // it may have come, died and gone within an earlier frame
		return s.add(ev)
	case gas.AbilityGranted, gas.EffectAdded, gas.ObjectAdded, gas.TagGained, gas.CueStarted:
		return s.add(ev)
	}
	if came, ok := cameBy[ev.Kind]; ok {
		return s.remove(came, ev)
	}
	return nil
}

func presenceOf(came gas.EventKind, ev *gas.Event) presence {
	key := presence{came: came, entity: ev.Entity, name: ev.Name, id: ev.ID}
	if came == gas.AbilityActivated {
		key.guid = ev.GUID
	}
	return key
}

func (s *eventCheck) add(ev *gas.Event) error {
	key := presenceOf(ev.Kind, ev)
	if s.present[key] {
		return errors.New("something came that was already there")
	}
	s.present[key] = true
	return nil
}

func (s *eventCheck) remove(came gas.EventKind, ev *gas.Event) error {
	key := presenceOf(came, ev)
	if !s.present[key] {
		return errors.New("something went that was not there")
	}
	delete(s.present, key)
	if came != gas.EntityAdded {
		return nil
	}
	delete(s.dead, ev.Entity)
	// The rest of an entity goes with it unannounced, but not what game code has to stop.
	for other := range s.present {
		switch {
		case other.entity != ev.Entity || other.came == gas.ObjectAdded:
		case other.came == gas.TagGained || other.came == gas.AbilityGranted:
			delete(s.present, other)
		case other.came != gas.CueStarted:
			return errors.New("an entity went while " + other.name + " was still on it")
		}
	}
	maps.DeleteFunc(s.values, func(other presence, _ attributes.Value) bool { return other.entity == ev.Entity })
	return nil
}

func (s *eventCheck) checkVerdict(ev *gas.Event, now time.Duration, tally *Tally) error {
	r := s.requests[ev.GUID]
	if r == nil || r.answered {
		return errors.New("a verdict answers no open request")
	}
	r.answered = true
	tally.Verdicts = append(tally.Verdicts, now-r.at)
	if ev.Kind == gas.Accepted {
		tally.Accepted++
		if ev.Tick > r.tick {
			s.disruptions++ // its cooldown ends later than the casts after it reckoned
		}
	} else {
		tally.Refused[ev.Reason]++
	}
	switch {
	case r.shown:
		tally.Shown++
	case ev.Kind == gas.Refused: // it was sent only in case the server knew better
	case r.excuses == nil || r.excuses[ev.Name] == notDue:
	case r.excuses[ev.Name] == mayDepend, r.confirmed < s.overranAt: // a view that meets a limit doubts everything
		tally.Unshown++
	default:
		return errors.New("a predictable cast did not show in the frame that asked for it")
	}
	return nil
}

func (s *eventCheck) checkBurst(ev *gas.Event, now time.Duration) error {
	b, played := s.bursts[ev.ID]
	switch {
	case ev.Kind == gas.CuePlayed && played:
		return errors.New("a cue played twice")
	case ev.Kind == gas.CuePlayed:
		s.bursts[ev.ID] = burst{name: ev.Name, at: now, open: ev.Predicted}
	case !b.open:
		return errors.New("a cue was settled that was not waiting for it")
	case ev.Kind == gas.CueCancelled:
		delete(s.bursts, ev.ID)
	default:
		s.bursts[ev.ID] = burst{name: b.name, at: b.at}
	}
	return nil
}
