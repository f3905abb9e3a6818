package main

import (
	"context"
	"crypto/tls"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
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
		var f serveFlags
		f.define(flags)
		return func(ctx context.Context, operands cli.Operands, stdout, stderr io.Writer) error {
			dir := operands.At(0)
			log := slog.New(slog.NewTextHandler(stderr, nil))
			config, web, err := f.settings(log)
			if err != nil {
				return err
			}
			if config.Game, err = gameToServe(dir, stderr); err != nil {
				return err
			}
			if f.parent != 0 {
				var release func()
				if ctx, release, err = whileRunning(ctx, f.parent); err != nil {
					return cli.Usagef("--exit-with-pid: %v", err)
				}
				defer release()
			}
			return serve(ctx, config, web, f.addresses, stdout)
		}
	},
}

type serveFlags struct {
	addresses         []string // one for each of endpoints
	mirror            string
	certFile, keyFile string
	origins           []string
	parent            int
	log               server.LogConfig
}

func (f *serveFlags) define(flags *flag.FlagSet) {
	f.addresses = make([]string, len(endpoints))
	for i, e := range endpoints {
		flags.StringVar(&f.addresses[i], e.flag, e.defaultAddress, e.usage)
	}
	flags.StringVar(&f.mirror, "mirror", mirrorproto.V96_11_0.String(), "the Mirror `VERSION` of clients that send no hello")
	flags.StringVar(&f.certFile, "tls-cert", "", "serve wss:// on --ws with the PEM certificate chain in `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "the PEM private key for --tls-cert, in `FILE`")
	flags.IntVar(&f.parent, "exit-with-pid", 0, "stop once the process `PID` has ended")
	flags.StringVar(&f.log.Dir, "log-dir", "", "write each room's ability log in the folder `DIR`")
	flags.Func("log-max-size", "keep the logs together under `SIZE`, such as 500MB (default 1GiB)", func(text string) (err error) {
		f.log.MaxBytes, err = parseSize(text)
		return err
	})
	flags.Func("log-max-age", "delete logs older than `AGE`, such as 12h or 30d (default 7d)", func(text string) (err error) {
		f.log.MaxAge, err = parseAge(text)
		return err
	})
	flags.Func("origin", "let in web pages from these `ORIGINS`, with commas between, or * for all", func(list string) error {
		for origin := range strings.SplitSeq(list, ",") {
			f.origins = append(f.origins, strings.TrimSpace(origin))
		}
		return nil
	})
}

// settings checks the flags, and returns all but the game.
func (f *serveFlags) settings(log *slog.Logger) (config server.Config, web simpleweb.Options, err error) {
	config.Logger, web.Logger, web.Origins = log, log, f.origins
	if err := checkAddresses(f.addresses); err != nil {
		return config, web, err
	}
	if config.Mirror, err = mirrorproto.ParseVersion(f.mirror); err != nil {
		return config, web, cli.Usagef("--mirror: %v", err)
	}
	if config.Log = f.log; f.log.Dir == "" && f.log != (server.LogConfig{}) {
		return config, web, cli.Usagef("--log-max-size and --log-max-age apply only to --log-dir")
	}
	ws := slices.IndexFunc(endpoints, func(e endpoint) bool { return e.flag == "ws" })
	switch {
	case (f.certFile == "") != (f.keyFile == ""):
		err = cli.Usagef("--tls-cert and --tls-key go together")
	case f.addresses[ws] == off && (f.certFile != "" || f.origins != nil):
		err = cli.Usagef("--tls-cert and --origin apply only to --ws, which is off")
	case f.certFile != "":
		web.TLS, err = loadTLS(f.certFile, f.keyFile)
	}
	return config, web, err
}

func loadTLS(certFile, keyFile string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", certFile, keyFile, err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}

// checkAddresses takes one address for each of endpoints.
func checkAddresses(addresses []string) error {
	err := cli.Usagef("every listener is off")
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
		return nil, cli.ErrReported
	}
	result.game.Name = result.Name
	return result.game, nil
}

func serve(ctx context.Context, config server.Config, web simpleweb.Options, addresses []string, stdout io.Writer) (err error) {
	s, err := server.New(config)
	if err != nil {
		return err
	}
	target := &site{server: s, web: web, admin: admin.Handler(s)}
	var listeners []listener
	defer func() {
		// The rooms go first, while their clients can still be told why.
		s.Close()
		for _, l := range listeners {
			err = errors.Join(err, l.Close())
		}
	}()
	banner := fmt.Sprintf("Serving %s. Press Ctrl-C to stop.\n", config.Game.Name)
	for i, e := range endpoints {
		if addresses[i] == off {
			continue
		}
		opened, err := e.open(addresses[i], target)
		if err != nil {
			return fmt.Errorf("cannot listen on --%s %s: %w", e.flag, addresses[i], err)
		}
		listeners = append(listeners, opened...)
		for _, l := range opened {
			banner += "Listening on " + e.urlOf(l, target) + "\n"
		}
	}
	if config.Log.Dir != "" {
		banner += "Writing ability logs in " + config.Log.Dir + "\n"
	}
	fmt.Fprint(stdout, banner)
	<-ctx.Done()
	config.Logger.Info("shutting down", "rooms", len(s.Rooms()))
	return nil
}
