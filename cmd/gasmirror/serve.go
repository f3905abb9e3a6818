package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"os"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
)

const variablePrefix = "GASMIRROR_"

var serveCommand = cli.Command{
	Name:     "serve",
	Operands: "[GAME_DIR]",
	Summary:  "run a game for Mirror clients",
	Details: `Serves the game in GAME_DIR, or the built-in arena. SIGHUP reloads its files,
SIGTERM lets the rooms finish, and Ctrl-C stops at once.

ADDR is HOST:PORT. The host localhost is both 127.0.0.1 and ::1. Leave the host out,
as in :27777, to let other machines connect. Port 0 picks a free one.

A flag such as --log-dir may also be the variable GASMIRROR_LOG_DIR, or else the key
log-dir in the --config file. GAME_DIR may be GASMIRROR_GAME, or the key game.`,
	Define: func(flags *flag.FlagSet) cli.Action {
		s := &site{features: newFeatures()}
		for _, f := range s.features {
			f.define(flags)
		}
		s.console.define(flags)
		flags.String(cli.ConfigFlag, "", "read further flags from the YAML `FILE`")
		flags.IntVar(&s.parent, "exit-with-pid", 0, "stop once the process `PID` has ended")
		// The default fits in the 30 s that Kubernetes gives a pod.
		timeVar(flags, &s.drainTimeout, "drain-timeout", 25*time.Second, "the `TIME` that rooms get after SIGTERM")
		return func(ctx context.Context, operands cli.Operands, stdout, stderr io.Writer) error {
			err := s.settle(flags, operands.At(0), stderr)
			if err == nil {
				err = s.loadGame(stderr)
			}
			if err == nil {
				err = s.serve(ctx, stdout)
			}
			if err != nil && s.console.json && !errors.Is(err, cli.ErrReported) {
				s.log.Error("cannot serve", "error", err)
				return cli.Reported(err)
			}
			return err
		}
	},
}

// settle completes the flags from the environment and the file, and has each feature check its own.
func (s *site) settle(flags *flag.FlagSet, gameDir string, stderr io.Writer) error {
	// It is defined after the command line was read, where it is an operand.
	flags.StringVar(&s.gameDir, "game", "", "`DIR`")
	if gameDir != "" {
		_ = flags.Set("game", gameDir) // any string will do
	}
	warnings, err := cli.Fill(flags, variablePrefix, os.Environ())
	s.log = s.console.logger(stderr)
	for _, warning := range warnings {
		s.log.Warn(warning)
	}
	for _, f := range s.features {
		if err == nil {
			err = f.configure(s)
		}
	}
	return err
}

// timeVar defines a flag for a time that is not negative.
func timeVar(flags *flag.FlagSet, value *time.Duration, name string, initial time.Duration, usage string) {
	*value = initial
	flags.Func(name, usage+" (default "+initial.String()+")", func(text string) (err error) {
		if *value, err = time.ParseDuration(text); err != nil || *value < 0 {
			return errors.New("it must be 0 or a time with a unit, such as 30s or 10m")
		}
		return nil
	})
}
