// Embed is a game server with Go code of its own: hunters against an ogre.
// docs/embedding.md explains it.
package main

import (
	"context"
	_ "embed"
	"flag"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

//go:embed game.yaml
var gameYAML string

func main() {
	address := flag.String("ws", "127.0.0.1:27777", "the `address` to serve WebSocket clients on")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := serve(ctx, *address)
	stop()
	if err != nil {
		slog.Error("cannot serve", "error", err)
		os.Exit(1)
	}
}

// serve runs the game until ctx ends.
func serve(ctx context.Context, address string) error {
	game, err := ruleset.Parse(gameYAML)
	if err != nil {
		return err
	}
	srv, err := server.New(server.Config{Game: game, Extensions: extensions, Hooks: hooks})
	if err != nil {
		return err
	}
	listener, err := simpleweb.Listen(address, srv.Accept, simpleweb.Options{})
	if err != nil {
		srv.Close()
		return err
	}
	slog.Info("listening", "url", "ws://"+listener.Addr().String())

	<-ctx.Done()
	srv.Close() // first, so that players are told why they must go
	return listener.Close()
}
