package timeline

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// words gathers the parts of a line.
type words []string

func (w *words) add(when bool, format string, args ...any) {
	if when {
		*w = append(*w, fmt.Sprintf(format, args...))
	}
}

func (w *words) join() string { return text.Safe(strings.Join(*w, ", ")) }

// Print writes the state for a terminal.
func (s *State) Print(w io.Writer, clock text.Clock) {
	fmt.Fprintf(w, "The state after %s\n", clock.At(s.Tick))
	for i := range s.Entities {
		s.printEntity(w, clock, &s.Entities[i])
	}
	if len(s.Objects) > 0 {
		fmt.Fprint(w, "\nProjectiles and areas\n")
	}
	for _, o := range s.Objects {
		o.Name += fmt.Sprintf(" at %v facing %v", o.Position, o.Facing)
		fmt.Fprintf(w, "  %s\n", s.describe(clock, &o.Work))
	}
}

func (s *State) printEntity(w io.Writer, clock text.Clock, e *Entity) {
	var head, attributes words
	head.add(true, "%s: entity %d, %s", e.Name, e.ID, e.Unit)
	head.add(e.Team != "", "team %s", e.Team)
	head.add(true, "at %v facing %v", e.Position, e.Facing)
	if e.Motion != nil {
		head.add(true, "reaches %v in %s", e.Motion.To, clock.Time(e.Motion.End-s.Tick))
	}
	head.add(e.Dead, "dead")
	head.add(e.RespawnAt != 0, "respawns in %s", clock.Time(e.RespawnAt-s.Tick))
	fmt.Fprintf(w, "\n%s\n", head.join())
	row := func(label, content string) {
		if content != "" {
			fmt.Fprintf(w, "  %-11s %s\n", label, content)
		}
	}
	for _, a := range e.Attributes {
		attributes.add(a.Base == a.Current, "%s %v", a.Name, a.Current)
		attributes.add(a.Base != a.Current, "%s %v (base %v)", a.Name, a.Current, a.Base)
	}
	row("attributes", attributes.join())
	row("tags", list(e.Tags, 1, "%s x%v"))
	row("abilities", list(e.Abilities, 1, "%s (level %v)"))
	row("remembers", list(e.Memory, 0, "%s %v"))
	labels := []string{"effect", "running", "waiting", "cooldown", "charges"}
	for i, works := range [][]Work{e.Effects, e.Running, e.Waiting, e.Cooldowns, e.Charges} {
		for j := range works {
			row(labels[i], s.describe(clock, &works[j]))
		}
	}
}

// list leaves out the values that go without saying.
func list[V comparable](values map[string]V, plain V, format string) string {
	var w words
	for _, name := range slices.Sorted(maps.Keys(values)) {
		w.add(values[name] == plain, "%s", name)
		w.add(values[name] != plain, format, name, values[name])
	}
	return w.join()
}

func (s *State) describe(clock text.Clock, work *Work) string {
	w := words{work.Name}
	w.add(work.SourceName != "", "from %s", work.SourceName)
	w.add(work.Level > 1, "level %d", work.Level)
	w.add(work.Stacks > 1, "%d stacks", work.Stacks)
	w.add(work.Spent > 0, "%d spent", work.Spent)
	for _, m := range work.Modifiers {
		w.add(true, "%s %s %v", m.Attribute, m.Op, m.Magnitude)
	}
	w.add(work.Shield > 0, "shield %v", work.Shield)
	w.add(work.Inhibited, "inhibited")
	w.add(work.Next > s.Tick, "next in %s", clock.Time(work.Next-s.Tick))
	w.add(work.End > s.Tick, "%s left", clock.Time(work.End-s.Tick))
	if work.GUID == uuid.Nil {
		return w.join()
	}
	return w.join() + "  " + work.GUID.String()
}
