package simpleweb_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

func Example() {
	game, _ := ruleset.Load(arena.Files)
	s, _ := server.New(server.Config{Game: game})
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()
	defer s.Close() // first, so that clients are told why

	c, err := client.Dial(context.Background(), "ws://"+listener.Addr().String(), client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()
	fmt.Println("a", c.Self().Unit(), "in", c.Room())
	// Output: a Mage in room-1
}
