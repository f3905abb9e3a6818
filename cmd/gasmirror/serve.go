package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

var serveCommand = command{
	name:    "serve",
	operand: "[GAME_DIR]",
	summary: "run a game for Mirror clients",
	details: `Serves the game in GAME_DIR, or the built-in arena, until SIGINT or SIGTERM.
It prints where it listens to standard output, and logs to standard error.

ADDR is HOST:PORT. The host localhost is both 127.0.0.1 and ::1. Leave the host out,
as in :27777, to let other machines connect. Port 0 picks a free one.`,
	define: func(flags *flag.FlagSet) action {
		addresses := make([]string, len(endpoints))
		for i, e := range endpoints {
			flags.StringVar(&addresses[i], e.flag, e.defaultAddress, e.usage)
		}
		return func(ctx context.Context, dir string, stdout, stderr io.Writer) error {
			if err := checkAddresses(addresses); err != nil {
				return err
			}
			game, err := gameToServe(dir, stderr)
			if err != nil {
				return err
			}
			return serve(ctx, game, addresses, stdout, slog.New(slog.NewTextHandler(stderr, nil)))
		}
	},
}

// checkAddresses takes one address for each of endpoints.
func checkAddresses(addresses []string) error {
	err := usagef("every listener is off")
	for i, address := range addresses {
		if address == off {
			continue
		}
		if err = endpoints[i].check(address); err != nil {
			break
		}
	}
	return err
}

func gameToServe(dir string, stderr io.Writer) (*ruleset.Game, error) {
	if dir == "" {
		return ruleset.Load(arena.Files)
	}
	result := checkGame(dir)
	if !result.OK {
		result.print(stderr)
		return nil, errReported
	}
	result.game.Name = result.Name
	return result.game, nil
}

func serve(ctx context.Context, game *ruleset.Game, addresses []string, stdout io.Writer, log *slog.Logger) (err error) {
	s, err := server.New(server.Config{Game: game, Logger: log})
	if err != nil {
		return err
	}
	var listeners []listener
	defer func() {
		// The rooms go first, while their clients can still be told why.
		s.Close()
		for _, l := range listeners {
			err = errors.Join(err, l.Close())
		}
	}()
	banner := fmt.Sprintf("Serving %s. Press Ctrl-C to stop.\n", game.Name)
	for i, e := range endpoints {
		if addresses[i] == off {
			continue
		}
		opened, err := e.open(addresses[i], s)
		if err != nil {
			return fmt.Errorf("cannot listen on --%s %s: %w", e.flag, addresses[i], err)
		}
		listeners = append(listeners, opened...)
		for _, l := range opened {
			banner += fmt.Sprintf("Listening on "+e.url+"\n", l.Addr())
		}
	}
	fmt.Fprint(stdout, banner)
	<-ctx.Done()
	log.Info("shutting down", "rooms", len(s.Rooms()))
	return nil
}
