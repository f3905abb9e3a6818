// Package explain says what became of an activation and why. It listens to the
// engine while a log runs again, so its numbers are the engine's own.
package explain

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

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
	// Origin is "client", "server", "trigger", "passive" or "match".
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
	Spawn    Kind = "spawn"   // also a removal
	Death    Kind = "death"
	Ended    Kind = "ended"
	Omitted  Kind = "omitted" // what the explanation leaves out
)

// WriteText writes the explanation for a terminal: a heading, then a line for each step with its tick in the margin.
func (x *Explanation) WriteText(w io.Writer) error {
	out := bufio.NewWriter(w)
	line := func(format string, args ...any) { fmt.Fprintln(out, printable(fmt.Sprintf(format, args...))) }

	line("%s, by %s  %s", cmp.Or(x.Ability, "An effect or event"), x.Player, x.GUID)
	verdict := cmp.Or(x.Verdict, "first seen")
	if x.Reason != "" {
		verdict += " (" + x.Reason + ")"
	}
	line("%s at tick %d (%s): %s", verdict, x.Tick, timeOf(x.Tick, x.TickRate), x.Summary)
	if x.Recomputed {
		line("Recomputed: this is how this program runs the recorded inputs. The room may have done otherwise.")
	}
	line("")

	last := int64(-1)
	var write func(steps []*Step, tick int64, indent string)
	write = func(steps []*Step, tick int64, indent string) {
		for _, step := range steps {
			margin := ""
			link := ""
			at := cmp.Or(step.Tick, tick)
			if at != last && at != 0 {
				margin, last = strconv.FormatInt(at, 10), at
			}
			if step.GUID != uuid.Nil {
				link = "  [" + step.GUID.String() + "]"
			}
			line("%6s  %s%s%s", margin, indent, step.Text, link)
			write(step.Steps, at, indent+"  ")
		}
	}
	write(x.Steps, 0, "")

	if x.Running {
		line("%6s  still running at the last tick read", "")
	}
	if len(x.Totals) > 0 {
		line("")
		line("In all:")
	}
	for _, t := range x.Totals {
		var parts []string
		if t.Lost > 0 {
			parts = append(parts, fmt.Sprintf("lost %v", t.Lost))
		}
		if t.Gained > 0 {
			parts = append(parts, fmt.Sprintf("gained %v", t.Gained))
		}
		line("  %s %s %s", t.Player, strings.Join(parts, " and "), t.Attribute)
	}
	return out.Flush()
}

// printable escapes what could move a terminal's cursor, or reorder or hide its text.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}
