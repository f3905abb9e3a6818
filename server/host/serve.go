package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func (p *Program) serveCommand() *cobra.Command {
	s := &service{program: p, config: p.config()}
	command := &cobra.Command{
		Use:   "serve [GAME_DIR]",
		Short: "Run a game for Mirror clients",
		Long: `Serves the game in GAME_DIR, or the built-in one. SIGHUP reloads its files,
SIGTERM lets the rooms finish, and Ctrl-C stops at once.

ADDR is HOST:PORT. The host localhost is both 127.0.0.1 and ::1. Leave the host out,
as in :27777, to let other machines connect. Port 0 picks a free one.

A flag such as --log-dir may also be the variable GASMIRROR_LOG_DIR, or else the key
log-dir in the --config file. GAME_DIR may be GASMIRROR_GAME, or the key game.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			err := s.settle(command.Flags(), cli.Operand(operands, 0), command.ErrOrStderr())
			if err == nil {
				err = s.loadGame(command.ErrOrStderr())
			}
			if err == nil {
				err = s.run(command.Context(), command.OutOrStdout())
			}
			if err != nil && s.logsJSON() && !errors.Is(err, cli.ErrReported) {
				s.log.Error("cannot serve", "error", err)
				return errors.Join(cli.ErrReported, err)
			}
			return err
		},
	}
	s.define(command.Flags())
	return command
}

func (s *service) define(flags *pflag.FlagSet) {
	s.options.define(flags, &s.config)
	s.network.define(flags)
	s.login.define(flags)
	if s.program.ServeFlags != nil {
		s.program.ServeFlags(flags)
	}
}

// fill completes the flags from the environment and the file.
func (s *service) fill(flags *pflag.FlagSet, gameDir string) (warnings []string, err error) {
	// It is defined only now, since on the command line it is an operand.
	flags.StringVar(&s.gameDir, "game", gameDir, "`DIR`")
	flags.Lookup("game").Changed = gameDir != ""
	warnings, err = cli.Fill(flags, os.Environ())
	s.releaseChosen = flags.Changed("mirror")
	return warnings, err
}

// settle completes the flags from the environment and the file, checks them, and reads the secrets that they name.
func (s *service) settle(flags *pflag.FlagSet, gameDir string, stderr io.Writer) error {
	warnings, err := s.fill(flags, gameDir)
	s.log = s.newLogger(stderr)
	s.config.Logger = s.log
	for _, warning := range warnings {
		s.log.Warn(warning)
	}
	limitsLogs := flags.Changed("log-max-size") || flags.Changed("log-max-age")
	switch {
	case err != nil:
		return err
	case s.gameDir == "" && s.program.Game == nil:
		return cli.Usagef("GAME_DIR is missing")
	case s.program.WhileServing == nil && s.network.allOff():
		return cli.Usagef("every listener is off")
	case limitsLogs && s.config.Log.Dir == "":
		return cli.Usagef("--log-max-size and --log-max-age apply only to --log-dir")
	case flags.Changed("agones-hold") && !s.options.agones:
		return cli.Usagef("--agones-hold applies only to --agones")
	}
	if err := s.network.load(); err != nil {
		return err
	}
	if err := s.login.configure(&s.config, s.options.noLogin); err != nil {
		return err
	}
	if err := s.configure(); err != nil {
		return err
	}
	return s.network.checkExposure(s.config.Login != nil || s.options.noLogin)
}

func (s *service) logsJSON() bool { return s.options.consoleFormat == "json" }

// newLogger makes the server's own log. The flags named --log-* are for ability logs.
func (s *service) newLogger(stderr io.Writer) *slog.Logger {
	var level slog.Level
	_ = level.UnmarshalText([]byte(s.options.consoleLevel)) // a bad one has its fault already
	if s.logsJSON() {
		return slog.New(slog.NewJSONHandler(stderr, &slog.HandlerOptions{Level: level}))
	}
	return slog.New(slog.NewTextHandler(stderr, &slog.HandlerOptions{Level: level}))
}

// loadGame reads the game to start with.
func (s *service) loadGame(stderr io.Writer) error {
	checked := s.program.check(s.gameDir, s.config, false)
	switch {
	case checked.OK:
		s.config.Game = checked.game
		s.settleRelease(checked.game)
		return nil
	case s.logsJSON():
		s.logFaults(checked.Faults)
	default:
		cli.PrintFaults(stderr, checked.Faults)
	}
	return cli.ErrReported
}

// obeySignals reloads on SIGHUP, drains on a first SIGTERM, and halts on SIGINT or a second
// signal. One more after that ends the process. It does so for the rest of the process's life.
func (s *service) obeySignals(drain, halt func()) {
	stops, hangups := make(chan os.Signal, 2), make(chan os.Signal, 1)
	signal.Notify(stops, os.Interrupt, syscall.SIGTERM)
	signal.Notify(hangups, syscall.SIGHUP)
	// Ctrl-C on "serve | tee" ends the reader first, and the next message would then kill us before the logs are written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		// On Windows, SIGTERM means that the console is closing, which leaves no time to drain.
		if <-stops == syscall.SIGTERM && runtime.GOOS != "windows" {
			drain()
			<-stops
		}
		signal.Stop(stops)
		halt()
	}()
	go func() {
		for range hangups {
			_ = s.reload() // it logs why
		}
	}()
}

// afterProcess calls then once the process pid has ended, or ctx has.
func afterProcess(ctx context.Context, pid int, then func()) error {
	process, err := os.FindProcess(pid)
	ended := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if pid <= 0 || err != nil || ended() {
		return fmt.Errorf("there is no process %d", pid)
	}
	go func() {
		defer then()
		if runtime.GOOS == "windows" { // the only one that can wait for another's child
			_, _ = process.Wait()
			return
		}
		for ctx.Err() == nil && !ended() {
			time.Sleep(250 * time.Millisecond)
		}
	}()
	return nil
}
