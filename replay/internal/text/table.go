package text

import (
	"io"

	"github.com/jedib0t/go-pretty/v6/table"
	pretty "github.com/jedib0t/go-pretty/v6/text"
)

// Table aligns cells, which it makes safe.
type Table struct {
	// Align has an l or an r for each column.
	Align string
	table table.Table
}

func (t *Table) Add(cells ...string) {
	var row table.Row
	for _, cell := range cells {
		row = append(row, Safe(cell))
	}
	t.table.AppendRow(row)
}

func (t *Table) Print(w io.Writer) {
	var columns []table.ColumnConfig
	for i, side := range t.Align {
		if side == 'r' {
			columns = append(columns, table.ColumnConfig{Number: i + 1, Align: pretty.AlignRight})
		}
	}
	t.table.SetColumnConfigs(columns)
	t.table.SetStyle(table.Style{Box: table.BoxStyle{PaddingRight: "  "}})
	t.table.SuppressTrailingSpaces()
	t.table.SetOutputMirror(w)
	t.table.Render()
}
