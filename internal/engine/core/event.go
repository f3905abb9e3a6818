package core

import (
	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

type EventKind uint8

// The comments say what an event's Def indexes.
const (
	EntityAdded EventKind = iota + 1 // unit
	EntityRemoved
	Died
	Respawned
	Teleported

	AbilityGranted // ability
	AbilityRevoked
	Accepted
	Refused
	AbilityActivated
	AbilityEnded

	EffectApplied // effect
	EffectRefused
	EffectExecuted
	EffectAdded
	EffectRemoved

	ObjectAdded // object
	ObjectHit
	ObjectRemoved

	TagGained // tag
	TagLost
	Signal

	AttributeChanged // attribute
	Correction

	CuePlayed // cue
	CueConfirmed
	CueCancelled
	CueStarted
	CueStopped

	Overrun // nothing
	FormulaFailed
	MoveCorrected
	Arrived
	Stranded
	MatchChanged // which a room or a client adds to the world's
)

type Event struct {
	Kind EventKind
	Tick Tick
	// Entity is whom it happened to. Other is the second party: the source of
	// an effect, the target of an ability, the killer.
	Entity, Other EntityID
	Def           int32
	Key           Key
	GUID          uuid.UUID
	// ID is the identity of the instance, execution, object or cue.
	ID     uint64
	Object uint32

	Reason     Reason
	Value, Old Value
	// Attr is the attribute that Value is a change of, if Measured.
	Attr     rules.AttrID
	Measured bool
	Secrecy  Secrecy // of a gameplay event's Value, for Entity
	Position Vec
	Early    Tick // verdicts
	Age      Tick // of an area at its pulse

	Critical  bool
	Predicted bool
	Resumed   bool
}

// Measure notes the attribute that the Value of an effect's event is a change of.
func (ev *Event) Measure(def *rules.Effect) {
	if len(def.Modifiers) > 0 {
		ev.Attr, ev.Measured = def.Modifiers[0].Attr, true
	}
}

func (w *World) Emit(ev Event) {
	w.spend()
	if w.quiet {
		return
	}
	ev.Tick = w.Tick
	ev.GUID = w.GUID(ev.Key.Activation)
	w.Events = append(w.Events, ev)
	note(w, ev)
}

// GUID returns uuid.Nil for an activation whose entity is gone or unseen.
func (w *World) GUID(a Activation) uuid.UUID {
	if a.Seq == 0 {
		return uuid.Nil
	}
	if e := w.byID[a.Entity]; e != nil {
		return e.Prefix.GUID(a.Seq)
	}
	if a.Entity == 0 && w.mode == Authority {
		return w.prefixOf(0).GUID(a.Seq)
	}
	return uuid.Nil
}

// IsVerdict reports whether the event answers a request.
func (ev *Event) IsVerdict() bool { return ev.Kind == Accepted || ev.Kind == Refused }

// Name names what Def indexes. It relies on the kinds being grouped by table.
func (ev *Event) Name(r *rules.Rules) string {
	switch {
	case ev.Kind <= Teleported:
		return r.Units[ev.Def].Name
	case ev.Kind <= AbilityEnded:
		return r.Abilities[ev.Def].Name
	case ev.Kind <= EffectRemoved:
		return r.Effects[ev.Def].Name
	case ev.Kind <= ObjectRemoved:
		return r.Objects[ev.Def].Name
	case ev.Kind <= Signal:
		return r.Tags[ev.Def].Name
	case ev.Kind <= Correction:
		return r.Attributes[ev.Def].Name
	case ev.Kind <= CueStopped:
		return r.Cues[ev.Def]
	}
	return ""
}
