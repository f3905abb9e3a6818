package cli

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// parse returns the operands that a command gets, or its first line of complaint.
func parse(names string, args ...string) (operands []string, err error) {
	command := &cobra.Command{Use: "app " + names, Args: Operands, RunE: func(_ *cobra.Command, got []string) error {
		operands = got
		return nil
	}}
	command.Flags().Bool("json", false, "")
	command.Flags().Int("bots", 0, "`N`")
	var stderr strings.Builder
	if Run(context.Background(), command, append([]string{"--json=false"}, args...), io.Discard, &stderr) != ExitOK {
		complaint, _, _ := strings.Cut(strings.TrimPrefix(stderr.String(), "app: "), "\n")
		return nil, errors.New(complaint)
	}
	return operands, nil
}

func TestAFlagMayHaveOneDash(t *testing.T) {
	command := &cobra.Command{}
	command.Flags().Bool("json", false, "")
	command.Flags().StringP("name", "n", "", "")
	for typed, want := range map[string]string{
		"-json -name=a -jsno":      "--json --name=a --jsno",
		"-name -json -n -json - a": "--name -json -n -json - a",
		"a -json -- -json":         "a --json -- -json",
	} {
		assert.Equal(t, strings.Fields(want), withTwoDashes(command, strings.Fields(typed)))
	}
}

func TestOperands(t *testing.T) {
	got, err := parse("LOG...", "--bots", "2", "a", "--json", "b", "--", "-c")
	require.NoError(t, err)
	assert.Equal(t, []string{"a", "b", "-c"}, got)

	got, err = parse("[DIR]")
	require.NoError(t, err)
	assert.Empty(t, Operand(got, 0))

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

func TestProgressIsDrawnOnlyOnATerminal(t *testing.T) {
	var out strings.Builder
	progress := Progress{Out: &out}
	progress.Show("joining", 1, 2)
	progress.Clear()
	assert.Empty(t, out.String())
}
