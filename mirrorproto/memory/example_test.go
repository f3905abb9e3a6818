package memory_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
)

type printer struct{}

func (printer) Receive(_ mirrorproto.Channel, batch []byte) { fmt.Printf("received %q\n", batch) }
func (printer) Closed(error)                                {}

// To join a game in the same process, use client.Local, which is built on this.
func Example() {
	var toServer mirrorproto.Conn
	memory.Pipe(
		func(mirrorproto.Conn) mirrorproto.Handler { return printer{} },
		func(conn mirrorproto.Conn) mirrorproto.Handler {
			toServer = conn
			return printer{}
		},
	)
	defer toServer.Close()
	if err := toServer.Send(mirrorproto.Reliable, []byte("a batch")); err != nil {
		log.Fatal(err)
	}
	// Output: received "a batch"
}
