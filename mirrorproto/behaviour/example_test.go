package behaviour_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// A server changes an object, and a client that does not own it is told. In a
// game, the server and client packages do the writing and reading.
func Example() {
	var (
		Profile = behaviour.NewType("Demo.Profile")
		Name    = behaviour.SyncVar(Profile, behaviour.String)
		Pin     = behaviour.SyncVar(Profile, behaviour.Int).Only(behaviour.OwnerOnly).Default(4)
		Items   = behaviour.SyncList(Profile, behaviour.Int)
		RPCSaid = behaviour.ClientRPC(Profile, "RpcSaid", behaviour.String)
	)
	router, err := behaviour.NewRouter([]behaviour.Handler[string]{
		behaviour.OnChange(Name, func(who, previous, current string) {
			fmt.Printf("%s sees %q become %q\n", who, previous, current)
		}),
		behaviour.OnCall(RPCSaid, func(who, text string) { fmt.Println(who, "hears", text) }),
	})
	if err != nil {
		log.Fatal(err)
	}

	onServer, onClient := behaviour.NewInstance(Profile, nil), behaviour.NewInstance(Profile, nil)
	Name.Set(onServer, "Ada")
	Pin.Set(onServer, 1815)
	Items.Add(onServer, 3)

	var w mirrorproto.Writer
	onServer.WriteDelta(&w, false, 0)
	changes, err := onClient.Read(mirrorproto.NewReader(w.Bytes()), false)
	if err != nil {
		log.Fatal(err)
	}
	onClient.Apply(changes)
	router.Notify("Bob", changes)
	fmt.Println(Pin.Get(onClient), Items.Get(onClient))

	call := RPCSaid.With("hello")
	if _, err := router.Call("Bob", call.Function(), call.Args()); err != nil {
		log.Fatal(err)
	}
	// Output:
	// Bob sees "" become "Ada"
	// 4 [3]
	// Bob hears hello
}
