// Embed is a game server with Go code of its own: hunters against an ogre,
// with a scoreboard and chat. docs/embedding.md explains it.
package main

import (
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/replay"
	"github.com/gasmirror/gasmirror/server"
)

//go:embed game.yaml
var gameYAML string

type addresses struct{ kcp, ws, tcp string }

var replayOptions = replay.Options{Name: "embed replay", Extensions: extensions}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	if len(os.Args) > 1 && os.Args[1] == "replay" {
		os.Exit(replay.Run(ctx, os.Args[2:], os.Stdout, os.Stderr, replayOptions))
	}

	var at addresses
	mode := flag.String("mode", "dedicated", "dedicated, listen (with a local bot player) or standalone (the bot, and no socket)")
	flag.StringVar(&at.kcp, "kcp", "localhost:7777", "the UDP `address` for KCP clients")
	flag.StringVar(&at.ws, "ws", "localhost:27777", "the `address` for WebSocket clients")
	flag.StringVar(&at.tcp, "tcp", "localhost:7777", "the `address` for Telepathy clients")
	logDir := flag.String("log-dir", "", "write ability logs in this `folder`, for 'embed replay'")
	flag.Parse()

	err := run(ctx, *mode, at, *logDir, os.Stdout)
	stop()
	if err != nil && !errors.Is(err, context.Canceled) {
		slog.Error("cannot run", "error", err)
		os.Exit(1)
	}
}

// configure returns the game, which is the same in every mode.
func configure() (server.Config, error) {
	game, err := ruleset.Parse(gameYAML)
	return server.Config{Game: game, Extensions: extensions, Hooks: hooks, Behaviours: behaviours, Handlers: handlers}, err
}

// run returns when ctx ends, or the local player's hunt does.
func run(ctx context.Context, mode string, at addresses, logDir string, out io.Writer) error {
	config, err := configure()
	if err != nil {
		return err
	}
	config.Log.Dir = logDir
	srv, err := server.New(config)
	if err != nil {
		return err
	}
	defer srv.Close()
	switch mode {
	case "dedicated":
		return serve(srv, at, out, func() error { <-ctx.Done(); return ctx.Err() })
	case "listen":
		return serve(srv, at, out, func() error { return playLocally(ctx, srv, out) })
	case "standalone":
		return playLocally(ctx, srv, out)
	}
	return fmt.Errorf("--mode must be dedicated, listen or standalone, not %q", mode)
}

// serve keeps all three transports open while work runs.
func serve(srv *server.Server, at addresses, out io.Writer, work func() error) error {
	kcp, err := kcp2k.Listen(at.kcp, srv.Accept, kcp2k.Options{})
	if err != nil {
		return err
	}
	defer kcp.Close()
	ws, err := simpleweb.Listen(at.ws, srv.Accept, simpleweb.Options{})
	if err != nil {
		return err
	}
	defer ws.Close()
	tcp, err := telepathy.Listen(at.tcp, srv.Accept, telepathy.Options{})
	if err != nil {
		return err
	}
	defer tcp.Close()
	defer srv.Close() // before the listeners, so that players are told why they must go

	fmt.Fprintf(out, "Listening on kcp://%s ws://%s tcp://%s\n", kcp.Addr(), ws.Addr(), tcp.Addr())
	return work()
}
