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

func (s *Summary) sheet(by By) *sheet {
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
		for _, p := range s.Players {
			add(row{who: p.Who, unit: p.Unit}, &p.Figures, p.DamageTaken, attributes.FromInt(p.Kills), attributes.FromInt(p.Deaths))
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
	t := s.sheet(by)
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
	t, reasons := s.sheet(by), map[string]int64{}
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
