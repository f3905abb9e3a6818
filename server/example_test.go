package server_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

func Example() {
	game, err := ruleset.Load(arena.Files)
	if err != nil {
		log.Fatal(err)
	}
	s, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler), Hooks: server.Hooks{
		Join: func(r *server.Room, p *server.Player) {
			fmt.Println("a", r.World().Entity(p.Entity()).Unit(), "joins", r.Name())
		},
		End: func(r *server.Room) { fmt.Println(r.Name(), "ends") },
	}})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()
	defer s.Close() // first, so that clients are told why

	// A Unity client would connect to the same address.
	c, err := client.Dial(context.Background(), "ws://"+listener.Addr().String(), client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	c.Close()
	// Output:
	// a Mage joins room-1
	// room-1 ends
}
