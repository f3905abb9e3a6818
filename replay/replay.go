// Package replay gives a game's own program the commands of "gasmirror replay":
// verify, timeline, explain, stats, whatif and report. docs/replay.md describes them.
// A program built on package host has them already.
package replay

import (
	"cmp"
	"context"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/replay/internal/command"
)

// Options adapts the commands to a game.
type Options struct {
	// Name is how the user reaches the commands, for help and errors. The default is "gasmirror replay".
	Name string
	// Extensions is the Go code that the server had when it wrote the logs.
	Extensions gas.Extensions
	// Game, if set, holds the files that whatif uses when it is given no GAME_DIR.
	Game fs.FS
}

// Run runs one command, such as {"verify", "logs"}, until it is done or ctx ends.
// It returns the exit status: 0 fine, 1 a check or run failed, 2 wrong usage.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, options Options) int {
	root := Command(options)
	root.Annotations = map[string]string{cobra.CommandDisplayNameAnnotation: cmp.Or(options.Name, "gasmirror replay")}
	root.CompletionOptions.DisableDefaultCmd = true
	return cli.Run(ctx, root, args, stdout, stderr)
}

// Command returns "replay" and its commands, for a program's tree of commands, which gives it its name.
func Command(options Options) *cobra.Command { return command.New(options.Extensions, options.Game) }
