package cli

import (
	"flag"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func parse(operands string, args ...string) (Operands, error) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.Bool("json", false, "")
	flags.Int("bots", 0, "`N`")
	return (&Command{Operands: operands}).parse(flags, args)
}

func TestOperands(t *testing.T) {
	got, err := parse("LOG...", "--bots", "2", "a", "--json", "b", "--", "-c")
	require.NoError(t, err)
	assert.Equal(t, Operands{"a", "b", "-c"}, got)

	got, err = parse("[DIR]")
	require.NoError(t, err)
	assert.Empty(t, got.At(0))

	for want, c := range map[string][]string{
		"LOG is missing":          {"LOG..."},
		"GUID is missing":         {"LOG GUID", "a"},
		"LOG is empty":            {"LOG...", "a", ""},
		`unexpected argument "c"`: {"LOG GUID", "a", "b", "c"},
	} {
		_, err := parse(c[0], c[1:]...)
		assert.EqualError(t, err, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("a --json -- b")
	f.Add("--bots=3  a --duration 1")
	f.Fuzz(func(t *testing.T, line string) {
		args := strings.Split(line, " ")
		for _, names := range []string{"", "A", "[A]", "A B", "A..."} {
			operands, _ := parse(names, args...)
			require.NotContains(t, operands, "")
			for _, operand := range operands {
				require.Contains(t, args, operand)
			}
		}
	})
}

func TestStatusLineCoversTheLastAndNeverWraps(t *testing.T) {
	var out strings.Builder
	width := 0
	line := StatusLine{w: &out, width: func() int { return width }}
	width = 6
	line.Show("joining")
	line.Show("ok")
	line.Clear()
	assert.Equal(t, "\rjoini\rok   \r     \r", out.String())
}
