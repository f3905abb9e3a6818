package demo

import (
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
)

// Command returns "gasmirror demo".
func Command() *cobra.Command {
	options := Options{Program: invocation(os.Args[0])}
	command := &cobra.Command{
		Use:   "demo",
		Short: "Watch prediction, rollback and a late join on a real server",
		Long: `Starts a server on a free loopback port, connects bots to it over WebSockets with
added latency, and narrates what they see. It ends by checking every client
against the server, and fails if anything was not shown or differed.

It prints the address of the live inspector, and leaves a log to try replay on.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, _ []string) error {
			if options.Duration < 0 {
				return cli.Usagef("--duration must not be negative")
			}
			return Run(command.Context(), command.OutOrStdout(), options)
		},
	}
	flags := command.Flags()
	flags.DurationVar(&options.Duration, "duration", 10*time.Second, "the least `TIME` that the fight lasts")
	flags.BoolVar(&options.Watch, "watch", false, "then keep the bots moving and fighting until Ctrl-C")
	flags.StringVar(&options.LogDir, "log-dir", "", "leave the log in `DIR`, not in your cache folder")
	return command
}

// invocation returns what to type to run this program again. A binary that go run built does not last.
func invocation(path string) string {
	if strings.Contains(path, "go-build") {
		return "go run ./cmd/gasmirror"
	}
	return cli.Quote(path)
}
