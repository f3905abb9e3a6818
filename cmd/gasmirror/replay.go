package main

import (
	"context"
	"io"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/replay"
)

var replayCommand = cli.Command{
	Name:    "replay",
	Summary: "verify, explain and sum up a room's ability log",
	Delegate: func(ctx context.Context, args []string, stdout, stderr io.Writer) int {
		return replay.Run(ctx, args, stdout, stderr, replay.Options{})
	},
}
