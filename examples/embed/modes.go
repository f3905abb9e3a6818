package main

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/host"
)

// withModes gives serve a flag of the game's own, which adds a local player.
func withModes(p host.Program, out io.Writer) host.Program {
	localPlayer := false
	p.ServeByDefault = true
	p.ServeFlags = func(flags *pflag.FlagSet) {
		flags.Func("mode", "`MODE`: dedicated, listen (adds a local bot) or standalone (no socket)", func(mode string) error {
			localPlayer = mode != "dedicated"
			switch mode {
			case "dedicated", "listen":
				return nil
			case "standalone":
				return errors.Join(flags.Set("ws", "off"), flags.Set("kcp", "off"), flags.Set("tcp", "off"))
			}
			return errors.New("it must be dedicated, listen or standalone")
		})
	}
	p.WhileServing = func(ctx context.Context, srv *server.Server) error {
		if localPlayer {
			return playLocally(ctx, srv, out)
		}
		<-ctx.Done()
		return nil
	}
	return p
}
