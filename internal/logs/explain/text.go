package explain

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/google/uuid"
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
	for i, t := range x.Totals {
		if i == 0 {
			line("")
			line("In all:")
		}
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
