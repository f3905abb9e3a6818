package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"net"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server"
)

var serveCommand = cli.Command{
	Name:     "serve",
	Operands: "[GAME_DIR]",
	Summary:  "run a game for Mirror clients",
	Details: `Serves the game in GAME_DIR, or the built-in arena, until SIGINT or SIGTERM.
It prints where it listens to standard output, and logs to standard error.

ADDR is HOST:PORT. The host localhost is both 127.0.0.1 and ::1. Leave the host out,
as in :27777, to let other machines connect. Port 0 picks a free one.`,
	Define: func(flags *flag.FlagSet) cli.Action {
		features := newFeatures()
		for _, f := range features {
			f.define(flags)
		}
		parent := flags.Int("exit-with-pid", 0, "stop once the process `PID` has ended")
		return func(ctx context.Context, operands cli.Operands, stdout, stderr io.Writer) (err error) {
			s := &site{log: slog.New(slog.NewTextHandler(stderr, nil)), gameDir: operands.At(0)}
			for _, f := range features {
				if err := f.configure(s); err != nil {
					return err
				}
			}
			if s.config.Game, err = gameToServe(s.gameDir, stderr); err != nil {
				return err
			}
			if *parent != 0 {
				var release func()
				if ctx, release, err = whileRunning(ctx, *parent); err != nil {
					return cli.Usagef("--exit-with-pid: %v", err)
				}
				defer release()
			}
			return s.serve(ctx, features, stdout)
		}
	},
}

func gameToServe(dir string, stderr io.Writer) (*ruleset.Game, error) {
	if dir == "" {
		return ruleset.Load(arena.Files)
	}
	result := checkGame(dir)
	if !result.OK {
		result.print(stderr)
		return nil, cli.ErrReported
	}
	result.game.Name = result.Name
	return result.game, nil
}

// reload reads the game's files again, for new rooms. If they have faults, it logs each and the old rules stay.
func (s *site) reload() error { return errors.ErrUnsupported }

func (s *site) serve(ctx context.Context, features []feature, stdout io.Writer) (err error) {
	if s.server, err = server.New(s.config); err != nil {
		return err
	}
	ctx, s.drain = context.WithCancel(ctx)
	var listeners []listener
	var stops []func()
	defer func() {
		// The rooms go first, while their clients can still be told why.
		s.server.Close()
		for _, l := range listeners {
			err = errors.Join(err, l.Close())
		}
		for _, stop := range stops {
			stop()
		}
	}()
	for _, f := range features {
		if p, ok := f.(preparer); ok {
			if err := p.prepare(s); err != nil {
				return err
			}
		}
	}
	banner := fmt.Sprintf("Serving %s. Press Ctrl-C to stop.\n", s.config.Game.Name)
	s.bound = map[string][]net.Addr{}
	for _, e := range endpoints {
		if s.addresses[e.flag] == off {
			continue
		}
		opened, err := e.open(s.addresses[e.flag], s)
		if err != nil {
			return fmt.Errorf("cannot listen on --%s %s: %w", e.flag, s.addresses[e.flag], err)
		}
		listeners = append(listeners, opened...)
		for _, l := range opened {
			s.bound[e.flag] = append(s.bound[e.flag], l.Addr())
			banner += "Listening on " + e.urlOf(l, s) + "\n"
		}
	}
	if s.config.Log.Dir != "" {
		banner += "Writing ability logs in " + s.config.Log.Dir + "\n"
	}
	for _, f := range features {
		if c, ok := f.(companion); ok {
			stop, err := c.start(ctx, s)
			if err != nil {
				return err
			}
			stops = append(stops, stop)
		}
	}
	fmt.Fprint(stdout, banner)
	<-ctx.Done()
	s.log.Info("shutting down", "rooms", len(s.server.Rooms()))
	return nil
}
