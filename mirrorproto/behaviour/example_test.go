package behaviour_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const game = `
version: 1
players: [Guest]
attributes: {Health: {}}
units: {Guest: {attributes: {Health: 1}}}
prefabs:
  Guest: {assetId: 1, components: [Demo.Profile]}
`

var (
	Profile   = behaviour.NewType("Demo.Profile")
	Name      = behaviour.SyncVar(Profile, behaviour.String)
	Pin       = behaviour.SyncVar(Profile, behaviour.Int).Only(behaviour.OwnerOnly).Default(4)
	Items     = behaviour.SyncList(Profile, behaviour.Int)
	CmdRename = behaviour.Command(Profile, "CmdRename", behaviour.String)
)

// A client calls a Command, the server changes its object, and the client is told.
func Example() {
	loaded, err := ruleset.Parse(game)
	if err != nil {
		log.Fatal(err)
	}
	s, err := server.New(server.Config{
		Game:       loaded,
		Logger:     slog.New(slog.DiscardHandler),
		Behaviours: []*behaviour.Type{Profile},
		Handlers: []behaviour.Handler[server.Caller]{
			behaviour.OnCall(CmdRename, func(c server.Caller, name string) {
				Name.Set(c.Object, name)
				Items.Add(c.Object, 3)
			}),
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer s.Close()

	ctx := context.Background()
	c, err := client.Local(ctx, s.Accept, client.Options{
		Behaviours: []*behaviour.Type{Profile},
		Handlers: []behaviour.Handler[client.Caller]{
			behaviour.OnChange(Name, func(_ client.Caller, previous, current string) {
				fmt.Printf("%q becomes %q\n", previous, current)
			}),
		},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	own := c.Object(c.Self().ID())
	if err := own.Call(CmdRename.With("Ada")); err != nil {
		log.Fatal(err)
	}
	for Name.Get(own) == "" {
		if _, err := c.Next(ctx); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(Pin.Get(own), Items.Get(own))
	// Output:
	// "" becomes "Ada"
	// 4 [3]
}
