package gas

import (
	"strconv"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Event is something that happened. The comments on the kinds say which
// further fields each one sets. Later releases may add kinds.
type Event struct {
	Kind EventKind
	Tick Tick
	// Entity is whom it happened to, and Other the second party, if any.
	Entity, Other EntityID
	// Name is that of the unit, ability, effect, object, tag, attribute or cue.
	Name string
	// GUID is the activation behind it. It is zero if there is none, or if its
	// entity is gone or unseen.
	GUID uuid.UUID
	// ID identifies the effect instance, object or cue, alike in all its events.
	ID uint64

	Reason     Reason
	Value, Old attributes.Value
	Position   Vec
	Critical   bool

	// Predicted marks, on a client, what the server has yet to confirm.
	Predicted bool
	// Resumed marks, on a client, what was already under way when it learned of it.
	Resumed bool
}

// EventKind says what an [Event] reports.
type EventKind uint8

// Events about entities.
const (
	EntityAdded   = EventKind(core.EntityAdded)
	EntityRemoved = EventKind(core.EntityRemoved)
	Died          = EventKind(core.Died) // Other is the killer
	Respawned     = EventKind(core.Respawned)
	// Teleported, which only the server raises, reports a jump to Position. Other's
	// ability did it, or Reason says why an owner's claim was cut short.
	Teleported = EventKind(core.Teleported)
)

// Events about abilities. Each request gets exactly one Accepted or Refused.
const (
	AbilityGranted   = EventKind(core.AbilityGranted)
	AbilityRevoked   = EventKind(core.AbilityRevoked)
	Accepted         = EventKind(core.Accepted)
	Refused          = EventKind(core.Refused)          // Reason
	AbilityActivated = EventKind(core.AbilityActivated) // Other is the first target; Position the point or direction
	AbilityEnded     = EventKind(core.AbilityEnded)     // Reason is OK if it ran its course
)

// Events about effects. Other is the source. Value is the change to the first
// modifier's attribute, or on applying a lasting effect that modifier's magnitude.
const (
	EffectApplied  = EventKind(core.EffectApplied)  // each accepted application; Value, Critical
	EffectRefused  = EventKind(core.EffectRefused)  // Reason; clients hear only of Immune
	EffectExecuted = EventKind(core.EffectExecuted) // each period; Value
	EffectAdded    = EventKind(core.EffectAdded)    // a lasting instance appeared; ID
	EffectRemoved  = EventKind(core.EffectRemoved)  // ID
)

// Events about projectiles and areas, with ID and Position.
const (
	ObjectAdded   = EventKind(core.ObjectAdded)   // Entity is the source
	ObjectHit     = EventKind(core.ObjectHit)     // Entity was hit; Other is the source
	ObjectRemoved = EventKind(core.ObjectRemoved) // on the server, Reason is Cancelled if it was cleared away
)

// Events about tags and attributes.
const (
	TagGained        = EventKind(core.TagGained)
	TagLost          = EventKind(core.TagLost)
	Signal           = EventKind(core.Signal)           // a gameplay event; Value is its magnitude
	AttributeChanged = EventKind(core.AttributeChanged) // the current value went from Old to Value
	// Correction tells a client that the server contradicted what it showed
	// because of GUID, so that the value goes from Old to Value.
	Correction = EventKind(core.Correction)
)

// MoveCorrected tells a client that the server has one of its entities with a motor elsewhere than it
// predicted. Value is how far, and Position where the view now has it.
const MoveCorrected = EventKind(core.MoveCorrected)

// Events about a walk to a destination, which only the server raises. Position is where the entity stands.
const (
	Arrived = EventKind(core.Arrived)
	// Stranded reports that it can get no nearer. It keeps its destination, and goes on if a way opens.
	Stranded = EventKind(core.Stranded)
)

// Cues, which only clients raise, with ID, Value, Position and the source in Other.
// A burst plays once; a predicted one is later confirmed or cancelled.
const (
	CuePlayed    = EventKind(core.CuePlayed)
	CueConfirmed = EventKind(core.CueConfirmed)
	CueCancelled = EventKind(core.CueCancelled)
	CueStarted   = EventKind(core.CueStarted) // a looping cue
	CueStopped   = EventKind(core.CueStopped)
)

// Faults of a game's files that show only in play. Only the server raises them.
const (
	// Overrun reports that work was cut at a limit, as in a loop of triggers.
	Overrun = EventKind(core.Overrun)
	// FormulaFailed reports a formula with no value, where there was no request or effect left to refuse.
	FormulaFailed = EventKind(core.FormulaFailed) // Reason
)

var eventNames = [...]string{
	EntityAdded: "EntityAdded", EntityRemoved: "EntityRemoved", Died: "Died", Respawned: "Respawned", Teleported: "Teleported",
	AbilityGranted: "AbilityGranted", AbilityRevoked: "AbilityRevoked", Accepted: "Accepted", Refused: "Refused",
	AbilityActivated: "AbilityActivated", AbilityEnded: "AbilityEnded",
	EffectApplied: "EffectApplied", EffectRefused: "EffectRefused", EffectExecuted: "EffectExecuted",
	EffectAdded: "EffectAdded", EffectRemoved: "EffectRemoved",
	ObjectAdded: "ObjectAdded", ObjectHit: "ObjectHit", ObjectRemoved: "ObjectRemoved",
	TagGained: "TagGained", TagLost: "TagLost", Signal: "Signal", AttributeChanged: "AttributeChanged", Correction: "Correction",
	CuePlayed: "CuePlayed", CueConfirmed: "CueConfirmed", CueCancelled: "CueCancelled", CueStarted: "CueStarted", CueStopped: "CueStopped",
	Overrun: "Overrun", FormulaFailed: "FormulaFailed", MoveCorrected: "MoveCorrected", Arrived: "Arrived", Stranded: "Stranded",
	MatchChanged: "MatchChanged",
}

// String returns the name of the constant.
func (k EventKind) String() string {
	if k == 0 || int(k) >= len(eventNames) {
		return "EventKind(" + strconv.Itoa(int(k)) + ")"
	}
	return eventNames[k]
}

func eventOf(r *rules.Rules, ev *core.Event) Event {
	return Event{
		Kind: EventKind(ev.Kind), Tick: ev.Tick, Entity: ev.Entity, Other: ev.Other, Name: ev.Name(r),
		GUID: ev.GUID, ID: ev.ID, Reason: Reason(ev.Reason), Value: ev.Value, Old: ev.Old, Position: Vec(ev.Position),
		Critical: ev.Critical, Predicted: ev.Predicted, Resumed: ev.Resumed,
	}
}
