package client_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"log/slog"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

const game = `
version: 1
players: [Mage]
attributes: {Mana: {min: 0}}
units:
  Mage: {assetId: 1, attributes: {Mana: 50}, abilities: [Light]}
abilities:
  Light: {cost: {Mana: 30}}
`

// serve runs the game on a free port.
func serve() (address string, stop func()) {
	loaded, err := ruleset.Parse(game)
	if err != nil {
		log.Fatal(err)
	}
	s, err := server.New(server.Config{Game: loaded, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	return "ws://" + listener.Addr().String(), func() { s.Close(); listener.Close() }
}

func Example() {
	address, stop := serve()
	defer stop()
	ctx := context.Background()
	c, err := client.Dial(ctx, address, client.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	guid, err := c.Activate("Light", gas.Target{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("predicted mana:", c.Self().Current("Mana"))
	_, err = c.Activate("Light", gas.Target{})
	fmt.Println("too dear to cast again:", errors.Is(err, gas.Cost))

	for c.Pending() > 0 {
		events, err := c.Next(ctx)
		if err != nil {
			log.Fatal(err)
		}
		for _, ev := range events {
			if ev.Kind == gas.Accepted && ev.GUID == guid {
				fmt.Println("the server accepted", ev.Name)
			}
		}
	}
	// Output:
	// predicted mana: 20
	// too dear to cast again: true
	// the server accepted Light
}
