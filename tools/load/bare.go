package main

import (
	"bufio"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
)

// bareVariable names the transport to a process that is to be the bare server.
const bareVariable = "LOAD_BARE_SERVER"

// bareScript is what the bare server reads from its standard input.
type bareScript struct {
	Clients int
	Ticks   [][]packet
}

// introduction is a client's first batch to the bare server: its place in the script.
func introduction(client int) []byte { return binary.LittleEndian.AppendUint32(nil, uint32(client)) }

// bareClient drops what it receives.
type bareClient struct{ introduce func(batch []byte) }

func (c *bareClient) Receive(ch mirrorproto.Channel, batch []byte) {
	if c.introduce != nil && ch == mirrorproto.Reliable {
		c.introduce(batch)
		c.introduce = nil
	}
}

func (*bareClient) Closed(error) {}

// serveBare is the floor: the real transports, and one loop that sends zeros in
// the script's sizes. It starts on a byte after the script, and ends with its input.
func serveBare(transport string) error {
	in := bufio.NewReader(os.Stdin)
	var s bareScript
	if err := gob.NewDecoder(in).Decode(&s); err != nil {
		return err
	}
	conns := make([]mirrorproto.Conn, s.Clients)
	var introduced sync.WaitGroup
	introduced.Add(s.Clients)
	address, err := listenBare(transport, func(conn mirrorproto.Conn) mirrorproto.Handler {
		return &bareClient{introduce: func(batch []byte) {
			conns[binary.LittleEndian.Uint32(batch)] = conn
			introduced.Done()
		}}
	})
	if err != nil {
		return err
	}
	fmt.Printf("%s%s://%s\n", listeningOn, transport, address)
	if _, err := in.ReadByte(); err != nil {
		return err
	}
	go func() {
		introduced.Wait()
		began, zeros := time.Now(), make([]byte, math.MaxUint16)
		for i, packets := range s.Ticks {
			time.Sleep(time.Duration(i)*period - time.Since(began))
			for _, p := range packets {
				_ = conns[p.Client].Send(p.Channel, zeros[:p.Size]) // the clients count what arrives
			}
		}
	}()
	_, err = io.Copy(io.Discard, in)
	return err
}

func listenBare(transport string, accept mirrorproto.Accept) (_ net.Addr, err error) {
	var l interface{ Addr() net.Addr }
	if transport == "kcp" {
		l, err = kcp2k.Listen(anyPort, accept, kcp2k.Options{})
	} else {
		l, err = simpleweb.Listen(anyPort, accept, simpleweb.Options{})
	}
	if err != nil {
		return nil, err
	}
	return l.Addr(), nil
}
