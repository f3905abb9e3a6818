package stats

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// By names a table of a Summary.
type By string

const (
	ByAbility By = "ability"
	ByPlayer  By = "player"
	ByBoth    By = "both"
)

// sheet is a table in the form that all outputs start from.
type sheet struct {
	by      By
	columns []string
	rows    []row
}

type row struct {
	who     Who
	unit    string
	source  Source
	values  []attributes.Value // for each column
	reasons map[string]int64
}

func (s *Summary) sheet(by By, walking bool) *sheet {
	t := &sheet{by: by, columns: []string{"casts", "refused", "damage", "absorbed", "healing", "uptime"}}
	add := func(r row, f *Figures, more ...attributes.Value) {
		r.values = []attributes.Value{attributes.FromInt(f.Casts), attributes.FromInt(f.Refused), f.Damage, f.Absorbed, f.Healing, f.Uptime}
		r.values = append(r.values, more...)
		r.reasons = f.Reasons
		t.rows = append(t.rows, r)
	}
	switch by {
	case ByAbility:
		for _, a := range s.Abilities {
			add(row{source: a.Source}, &a.Figures)
		}
	case ByPlayer:
		t.columns = append(t.columns, "taken", "kills", "deaths")
		if walking {
			t.columns = append(t.columns, "walked")
		}
		for _, p := range s.Players {
			more := []attributes.Value{p.DamageTaken, attributes.FromInt(p.Kills), attributes.FromInt(p.Deaths)}
			if walking {
				more = append(more, p.Walked)
			}
			add(row{who: p.Who, unit: p.Unit}, &p.Figures, more...)
		}
	case ByBoth:
		for _, u := range s.Uses {
			add(row{who: u.Who, source: u.Source}, &u.Figures)
		}
	}
	return t
}

func (w Who) String() string {
	switch {
	case w.Name == "" && w.Entity == 0:
		return "(the server)"
	case w.Entity == 0 && w.Name == rules.MatchStateUnit:
		return "(the match)"
	case w.Entity == 0 && (w.Name == rules.MatchTeamUnit || w.Name == rules.MatchPlayerUnit):
		return "(the sides)"
	case w.Entity == 0:
		return w.Name + " (NPC)"
	}
	return w.Name
}

func (t *sheet) labels(player, ability string) []string {
	return map[By][]string{ByAbility: {ability}, ByPlayer: {player}, ByBoth: {player, ability}}[t.by]
}

// labelsOf tells namesakes apart by their entities.
func (t *sheet) labelsOf(r *row) []string {
	name := r.who.String()
	if r.who.Entity != 0 && slices.ContainsFunc(t.rows, func(o row) bool { return o.who.Name == name && o.who != r.who }) {
		name += fmt.Sprintf(" #%d", r.who.Entity)
	}
	return t.labels(name, r.source.String())
}

// rounded is for reading; JSON and CSV are exact.
func rounded(column string, v attributes.Value) (number decimal.Decimal, shown string) {
	number = v.Decimal()
	switch {
	case column == "uptime":
		number = number.Shift(2).Round(1)
		return number, number.StringFixed(1) + "%"
	case v < 10*attributes.One:
		number = number.Round(2)
	default:
		number = number.Round(0)
	}
	return number, number.String()
}

func title(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// Print writes one table.
func (s *Summary) Print(w io.Writer, by By) {
	t := s.sheet(by, s.showsWalking)
	head := t.labels("Player", "Ability")
	table := text.Table{Align: strings.Repeat("l", len(head)) + strings.Repeat("r", len(t.columns)) + "l"}
	for _, column := range t.columns {
		head = append(head, title(column))
	}
	table.Add(append(head, "Refused as")...)
	for _, r := range t.rows {
		cells := t.labelsOf(&r)
		for i, v := range r.values {
			_, shown := rounded(t.columns[i], v)
			cells = append(cells, shown)
		}
		table.Add(append(cells, commonest(r.reasons))...)
	}
	table.Print(w)
}

func commonest(reasons map[string]int64) string {
	names := slices.SortedFunc(maps.Keys(reasons), func(a, b string) int {
		return cmp.Or(cmp.Compare(reasons[b], reasons[a]), cmp.Compare(a, b))
	})
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %d", name, reasons[name])
	}
	return strings.Join(names, ", ")
}

// WriteCSV writes one table, with a column for each reason that occurs.
func (s *Summary) WriteCSV(w io.Writer, by By) error {
	t, reasons := s.sheet(by, s.showsWalking), map[string]int64{}
	for _, r := range t.rows {
		maps.Copy(reasons, r.reasons)
	}
	reasonNames := slices.Sorted(maps.Keys(reasons))
	pick := func(player, entity, unit, ability, effect string) []string {
		return map[By][]string{
			ByAbility: {ability, effect}, ByPlayer: {player, entity, unit}, ByBoth: {player, entity, ability, effect},
		}[by]
	}
	records := [][]string{slices.Concat(pick("player", "entity", "unit", "ability", "effect"), t.columns, reasonNames)}
	for _, r := range t.rows {
		cells := pick(text.Cell(r.who.Name), fmt.Sprint(r.who.Entity), text.Cell(r.unit), text.Cell(r.source.Ability), text.Cell(r.source.Effect))
		for _, v := range r.values {
			cells = append(cells, v.String())
		}
		for _, reason := range reasonNames {
			cells = append(cells, strconv.FormatInt(r.reasons[reason], 10))
		}
		records = append(records, cells)
	}
	// Without the byte order mark, Excel reads accents in the system's own code page.
	records[0][0] = "\uFEFF" + records[0][0]
	return csv.NewWriter(w).WriteAll(records)
}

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
	walking := original.showsWalking || changed.showsWalking
	a, b = original.sheet(by, walking), changed.sheet(by, walking)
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
