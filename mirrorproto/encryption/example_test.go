package encryption_test

import (
	"context"
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

type inbox chan string

func (i inbox) Receive(_ mirrorproto.Channel, batch []byte) { i <- string(batch) }

func (inbox) Closed(error) {}

func Example() {
	key, err := encryption.GenerateKey()
	if err != nil {
		log.Fatal(err)
	}
	received := make(inbox, 1)
	accept := func(mirrorproto.Conn) mirrorproto.Handler { return received }
	encrypted, err := encryption.Accept(key, accept, encryption.Options{})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := telepathy.Listen("127.0.0.1:0", encrypted, telepathy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()

	ctx := context.Background()
	connect := func(accept mirrorproto.Accept) error {
		_, err := telepathy.Dial(ctx, listener.Addr().String(), accept)
		return err
	}
	conn, err := encryption.Dial(ctx, connect, accept, key.Fingerprint())
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(conn.Send(mirrorproto.Reliable, []byte("a secret")), <-received)
	// Output: <nil> a secret
}
