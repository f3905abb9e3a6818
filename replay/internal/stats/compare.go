package stats

import (
	"cmp"
	"io"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// Change is a figure that two summaries differ in.
type Change struct {
	*Who // nil in the table of abilities
	Source
	Figure     string           `json:"figure"`
	Original   attributes.Value `json:"original"`
	Changed    attributes.Value `json:"changed"`
	Difference attributes.Value `json:"difference"`
}

// pair gives two tables the same rows, with zeros in those that one lacks.
func pair(original, changed *Summary, by By) (a, b *sheet) {
	a, b = original.sheet(by), changed.sheet(by)
	order := func(x, y row) int { return cmp.Or(compareWho(x.who, y.who), compareSources(x.source, y.source)) }
	fill := func(to, from *sheet) {
		for _, r := range from.rows {
			if i, found := slices.BinarySearchFunc(to.rows, r, order); !found {
				r.values = make([]attributes.Value, len(r.values))
				to.rows = slices.Insert(to.rows, i, r)
			}
		}
	}
	fill(a, b)
	fill(b, a)
	return a, b
}

// Changes lists the figures of one table that differ.
func Changes(original, changed *Summary, by By) []Change {
	a, b := pair(original, changed, by)
	changes := []Change{}
	for i, r := range a.rows {
		for j, was := range r.values {
			if now := b.rows[i].values[j]; now != was {
				change := Change{&r.who, r.source, a.columns[j], was, now, now.Sub(was)}
				if by == ByAbility {
					change.Who = nil
				}
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// PrintBeside writes one table of both summaries, with a single figure where they agree.
func PrintBeside(w io.Writer, original, changed *Summary, by By) {
	a, b := pair(original, changed, by)
	head := a.labels("Player", "Ability")
	var shown []int
	for j, column := range a.columns {
		if slices.ContainsFunc(slices.Concat(a.rows, b.rows), func(r row) bool { return r.values[j] != 0 }) {
			shown = append(shown, j)
			head = append(head, title(column))
		}
	}
	table := text.Table{Align: strings.Repeat("l", len(head))}
	table.Add(head...)
	for i, r := range a.rows {
		cells := a.labelsOf(&r)
		for _, j := range shown {
			cells = append(cells, beside(a.columns[j], r.values[j], b.rows[i].values[j]))
		}
		table.Add(cells...)
	}
	table.Print(w)
}

// beside gives the difference of the figures as they are shown, so that the three add up.
func beside(column string, was, now attributes.Value) string {
	a, before := rounded(column, was)
	b, after := rounded(column, now)
	if before == after {
		return before
	}
	difference := b.Sub(a).String()
	if now > was {
		difference = "+" + difference
	}
	return before + " -> " + after + " (" + difference + ")"
}
