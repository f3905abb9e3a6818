package main

import (
	"context"
	"flag"
	"io"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/demo"
)

var demoCommand = cli.Command{
	Name:    "demo",
	Summary: "watch prediction, rollback and a late join on a real server",
	Details: `Starts a server on a free loopback port, connects bots to it over WebSockets with
added latency, and narrates what they see. It ends by checking every client
against the server, and fails if anything was not shown or differed.`,
	Define: func(flags *flag.FlagSet) cli.Action {
		duration := flags.Duration("duration", 10*time.Second, "the least `TIME` that the fight lasts")
		return func(ctx context.Context, _ cli.Operands, stdout, _ io.Writer) error {
			if *duration < 0 {
				return cli.Usagef("--duration must not be negative")
			}
			return demo.Run(ctx, stdout, *duration)
		}
	},
}
