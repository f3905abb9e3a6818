package text

import (
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Table aligns cells, which it makes safe.
type Table struct {
	// Align has an l or an r for each column.
	Align string
	rows  [][]string
}

func (t *Table) Add(cells ...string) {
	for i := range cells {
		cells[i] = Safe(cells[i])
	}
	t.rows = append(t.rows, cells)
}

func (t *Table) Print(w io.Writer) {
	widths := make([]int, len(t.Align))
	for _, row := range t.rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(cell))
		}
	}
	for _, row := range t.rows {
		line := ""
		for i, cell := range row {
			if pad := strings.Repeat(" ", widths[i]-Width(cell)); t.Align[i] == 'r' {
				line += pad + cell + "  "
			} else {
				line += cell + pad + "  "
			}
		}
		fmt.Fprintln(w, strings.TrimRight(line, " "))
	}
}

// Width counts a terminal's columns.
func Width(s string) (columns int) {
	for _, r := range s {
		if r <= unicode.MaxASCII {
			columns++
			continue
		}
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
