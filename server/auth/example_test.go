package auth_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func serve(login auth.Authenticator) *server.Server {
	game := must(ruleset.Parse("{version: 1, players: [Mage], units: {Mage: {assetId: 1}}}"))
	return must(server.New(server.Config{Game: game, Login: login, Logger: slog.New(slog.DiscardHandler)}))
}

func join(s *server.Server, ticket string) {
	c, err := client.Local(context.Background(), s.Accept, client.Options{Ticket: ticket})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer c.Close()
	fmt.Println("joined", c.Room())
}

func ExampleTickets() {
	key := must(auth.ParseKey([]byte("read a real secret from a file instead")))
	s := serve(must(auth.Tickets(auth.TicketConfig{Keys: []*auth.Key{key}})))
	defer s.Close()

	// The matchmaker signs a ticket and hands it to the player.
	ticket := must(key.Sign(auth.Ticket{
		Identity: auth.Identity{Player: "42", Room: "duel"},
		Expires:  time.Now().Add(time.Minute),
	}))
	join(s, ticket)
	join(s, ticket)
	// Output:
	// joined duel
	// cannot join at the local server: disconnected by the server: the ticket has been used: get a new one
}

func ExampleFunc() {
	sessions := map[string]string{"9f86d081884c7d65": "42"} // stands in for a call to the game's backend
	s := serve(auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
		session, err := c.Ticket()
		if err != nil {
			return auth.Identity{}, err
		}
		player, ok := sessions[session]
		if !ok {
			return auth.Identity{}, auth.Refusal("sign in again")
		}
		return auth.Identity{Player: player, Room: "home-" + player}, nil
	}))
	defer s.Close()

	join(s, "9f86d081884c7d65")
	join(s, "0000000000000000")
	// Output:
	// joined home-42
	// cannot join at the local server: disconnected by the server: sign in again
}
