package main

import (
	"context"
	"flag"
	"io"
	"time"

	"github.com/gasmirror/gasmirror/internal/demo"
)

var demoCommand = command{
	name:    "demo",
	summary: "watch prediction, rollback and a late join on a real server",
	details: `Starts a server on a free loopback port, connects bots to it over WebSockets with
added latency, and narrates what they see. It ends by checking every client
against the server, and fails if anything was not shown or differed.`,
	define: func(flags *flag.FlagSet) action {
		duration := flags.Duration("duration", 10*time.Second, "the least `TIME` that the fight lasts")
		return func(ctx context.Context, _ string, stdout, _ io.Writer) error {
			if *duration < 0 {
				return usagef("--duration must not be negative")
			}
			return demo.Run(ctx, stdout, *duration)
		}
	},
}
