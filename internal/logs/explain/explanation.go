// Package explain says what became of an activation and why. It listens to the
// engine while a log runs again, so its numbers are the engine's own.
package explain

import (
	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
)

// Explanation is the story of one activation. Its strings may hold players' names, unescaped.
type Explanation struct {
	GUID   uuid.UUID `json:"guid"`
	Entity uint32    `json:"entity"`
	Player string    `json:"player"`
	// Ability is empty for an effect or event that the server sent directly.
	Ability string `json:"ability,omitempty"`
	// Origin is "client", "server", "trigger" or "passive".
	Origin string `json:"origin,omitempty"`
	// Tick is that of the verdict, or else of the first thing seen.
	Tick     int64 `json:"tick"`
	TickRate int   `json:"tickRate"`
	// Verdict is "accepted", "refused", or empty if there is none yet or it was not seen.
	Verdict string `json:"verdict,omitempty"`
	Reason  string `json:"reason,omitempty"`
	// Summary is the answer in one line.
	Summary string `json:"summary"`

	// Running says that some of it was still in the world at the last tick read.
	Running bool `json:"running,omitempty"`
	// Recomputed says that the room ran another engine revision, and may have decided otherwise.
	Recomputed bool `json:"recomputed,omitempty"`

	// Totals cover its whole life, the steps that were left out too.
	Totals []Total `json:"totals,omitempty"`
	Steps  []*Step `json:"steps"`
}

// Total sums the changes to one base value. Entity 0 stands for all beyond the first few dozen.
type Total struct {
	Entity    uint32           `json:"entity"`
	Player    string           `json:"player"`
	Attribute string           `json:"attribute"`
	Lost      attributes.Value `json:"lost"`
	Gained    attributes.Value `json:"gained"`
}

// Step is one line of the story, with what explains it or follows from it.
type Step struct {
	Kind Kind `json:"kind"`
	// Tick is left out where it is the parent's.
	Tick int64  `json:"tick,omitempty"`
	Text string `json:"text"`

	// The rest repeats parts of Text for programs. Entity is whom it is about, and
	// Name the attribute, effect, ability, tag or object.
	Entity uint32 `json:"entity,omitempty"`
	Name   string `json:"name,omitempty"`
	// GUID is another activation that it mentions.
	GUID    uuid.UUID                   `json:"guid,omitzero"`
	Numbers map[string]attributes.Value `json:"numbers,omitempty"`

	Steps []*Step `json:"steps,omitempty"`
}

// Kind sorts steps, for colours and for programs. Readers must expect new ones.
type Kind string

const (
	Asked    Kind = "asked"  // the request
	Cause    Kind = "cause"  // what triggered it
	Timing   Kind = "timing" // arrival, waits and rewind
	Place    Kind = "place"  // claimed places, dashes and knockbacks
	Accepted Kind = "accepted"
	Refused  Kind = "refused" // a request or an effect
	Check    Kind = "check"   // why something failed
	Phase    Kind = "phase"   // a cast time, a pulse or an execution
	Cost     Kind = "cost"
	Cooldown Kind = "cooldown" // also charges
	Shape    Kind = "shape"
	Object   Kind = "object" // a projectile or an area
	Hit      Kind = "hit"
	Miss     Kind = "miss"
	Effect   Kind = "effect"
	Change   Kind = "change"  // of a base value: numbers "before" and "after"
	Current  Kind = "current" // a change of a current value, with the same numbers
	Number   Kind = "number"  // a formula, an operand or a modifier: number "value"
	Event    Kind = "event"   // a gameplay event
	Trigger  Kind = "trigger" // another activation that it started
	Death    Kind = "death"
	Ended    Kind = "ended"
	Omitted  Kind = "omitted" // what the explanation leaves out
)
