package text

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func FuzzMoment(f *testing.F) {
	f.Add("1m30s", uint8(29), uint32(2701))
	f.Add("2562047h", uint8(239), uint32(1<<32-1))
	f.Fuzz(func(t *testing.T, typed string, rate uint8, tick uint32) {
		var m Moment
		clock := Clock(rate%rules.MaxTickRate + 1)
		if m.Set(typed) == nil {
			require.GreaterOrEqual(t, m.Tick(clock), core.Tick(0))
		}
		require.NoError(t, m.Set(clock.Time(core.Tick(tick))))
		require.EqualValues(t, tick, m.Tick(clock))
	})
}

func FuzzEscapes(f *testing.F) {
	f.Add("=a\x1b[2J\u009b\u2028\x7f")
	f.Fuzz(func(t *testing.T, name string) {
		encoded, err := json.Marshal(name)
		require.NoError(t, err)
		safe := SafeJSON(string(encoded))
		require.JSONEq(t, string(encoded), safe)
		require.False(t, strings.ContainsFunc(safe+Safe(name)+Cell(name), acts))
		require.NotRegexp(t, `(^|;)\s*[-=+@]`, Cell(name))
	})
}

func TestTableAlignsWideAndCombiningCharacters(t *testing.T) {
	table, out := Table{Align: "lr"}, strings.Builder{}
	table.Add("名前", "1")
	table.Add("Zoe\u0308", "10")
	table.Print(&out)
	assert.Equal(t, "名前   1\nZoe\u0308   10\n", out.String())
}

func TestTableSpellsOutControlCharacters(t *testing.T) {
	table, out := Table{Align: "lrl"}, strings.Builder{}
	table.Print(&out)
	assert.Empty(t, out.String())
	table.Add("a\x1b[2J\n", "  1", "")
	table.Add("b\t", "10", "end")
	table.Print(&out)
	assert.Equal(t, `a\x1b[2J\n    1`+"\n"+`b\t          10  end`+"\n", out.String())
}
