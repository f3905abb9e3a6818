// Package replay gives a game's own program the commands of "gasmirror replay":
// verify, timeline, explain, stats, whatif and report. docs/replay.md describes them.
package replay

import (
	"cmp"
	"context"
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/replay/internal/command"
)

// Options adapts the commands to a game.
type Options struct {
	// Name is how the user reaches the commands, for help and errors. The default is "gasmirror replay".
	Name string
	// Extensions is the Go code that the server had when it wrote the logs.
	Extensions gas.Extensions
}

// Run runs one command, such as {"verify", "logs"}, until it is done or ctx ends.
// It returns the exit status: 0 fine, 1 a check or run failed, 2 wrong usage.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, options Options) int {
	return command.Program(cmp.Or(options.Name, "gasmirror replay"), options.Extensions).Run(ctx, args, stdout, stderr)
}
