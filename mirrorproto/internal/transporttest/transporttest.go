// Package transporttest is what the transports' tests share.
package transporttest

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Patience is how long a test waits for what must come.
const Patience = time.Minute

func Await[T any](t testing.TB, ch <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-ch:
	case <-time.After(Patience):
		t.Fatal("timed out")
	}
	return v
}

// Peer records one end of a connection. A second Closed, or a Receive after
// Closed, panics on a closed channel.
type Peer struct {
	mirrorproto.Conn
	Batches [2]chan []byte // by channel
	End     chan error
}

func (p *Peer) Receive(ch mirrorproto.Channel, batch []byte) { p.Batches[ch] <- bytes.Clone(batch) }

func (p *Peer) Closed(err error) {
	close(p.Batches[mirrorproto.Reliable])
	close(p.Batches[mirrorproto.Unreliable])
	p.End <- err
}

// Next waits for a reliable batch.
func (p *Peer) Next(t testing.TB) []byte {
	t.Helper()
	return Await(t, p.Batches[mirrorproto.Reliable])
}

// Rest returns the unread batches of a connection that has ended.
func (p *Peer) Rest(ch mirrorproto.Channel) (batches [][]byte) {
	for batch := range p.Batches[ch] {
		batches = append(batches, batch)
	}
	return batches
}

// Peers receives each connection that is given to its Accept.
type Peers chan *Peer

func NewPeers() Peers { return make(Peers, 64) }

func (peers Peers) Accept(c mirrorproto.Conn) mirrorproto.Handler {
	p := &Peer{Conn: c, Batches: [2]chan []byte{make(chan []byte, 1024), make(chan []byte, 1024)}, End: make(chan error, 1)}
	peers <- p
	return p
}

// Pattern returns bytes that differ by size and place.
func Pattern(size int) []byte {
	b := make([]byte, size)
	for i := range b {
		b[i] = byte(size + i*7 + i>>8)
	}
	return b
}

// BurstsUntilFull sends frames of a size to a peer that reads nothing, and returns how many the connection takes.
func BurstsUntilFull(t testing.TB, conn mirrorproto.Conn, size int) (bursts int) {
	t.Helper()
	out, body := mirrorproto.NewOutbox(conn), Pattern(16000)
	for ; bursts < 100; bursts++ {
		for out.Len() < size {
			require.NoError(t, out.Send(1, body))
		}
		if _, err := out.Flush(); err != nil {
			break
		}
		require.True(t, conn.(mirrorproto.Elastic).Stretched())
	}
	return bursts
}

// The directions of a capture.
const (
	ToServer = "c2s"
	ToClient = "s2c"
)

// Capture is a recorded session between Mirror's own client and server.
type Capture struct {
	Wire []struct {
		Dir string
		At  float64 // seconds, where the capture has them
		Hex Bytes
	}
	Batches []struct {
		Dir      string
		Channel  mirrorproto.Channel
		Hex      Bytes
		Messages []struct{ Type string }
	}
}

type Bytes []byte

func (b *Bytes) UnmarshalText(text []byte) (err error) {
	*b, err = hex.AppendDecode(nil, text)
	return err
}

// Load reads a capture for the tests of a package just below mirrorproto.
func Load(t testing.TB, name string) (c Capture) {
	t.Helper()
	data, err := os.ReadFile("../../testdata/mirror/" + name)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &c))
	return c
}

// Packets returns the datagrams or TCP reads of one direction.
func (c Capture) Packets(dir string) (packets [][]byte) {
	for _, w := range c.Wire {
		if w.Dir == dir && len(w.Hex) > 0 {
			packets = append(packets, w.Hex)
		}
	}
	return packets
}

// Sent returns the batches of one direction and channel.
func (c Capture) Sent(dir string, ch mirrorproto.Channel) (batches [][]byte) {
	for _, b := range c.Batches {
		if b.Dir == dir && b.Channel == ch {
			batches = append(batches, b.Hex)
		}
	}
	return batches
}

// CheckMessages requires each batch to hold the recorded messages, and decodes Mirror's own.
func (c Capture) CheckMessages(t testing.TB) {
	t.Helper()
	decoders := map[uint16]decoder{}
	for _, m := range []decoder{
		new(mirrorproto.Ready), new(mirrorproto.AddPlayer), new(mirrorproto.Scene), new(mirrorproto.TimeSnapshot),
		new(mirrorproto.Ping), new(mirrorproto.Pong), new(mirrorproto.ObjectSpawnStarted), new(mirrorproto.ObjectSpawnFinished),
		new(mirrorproto.Spawn), new(mirrorproto.ObjectDestroy), new(mirrorproto.ObjectHide), new(mirrorproto.EntityState),
		new(mirrorproto.Command), new(mirrorproto.RPC),
	} {
		decoders[m.ID()] = m
	}
	require.NotEmpty(t, c.Batches)
	for _, b := range c.Batches {
		r := mirrorproto.ReadBatch(b.Hex)
		for _, m := range b.Messages {
			require.True(t, r.Next(), m.Type)
			require.Equal(t, mirrorproto.MessageID(m.Type), r.ID(), m.Type)
			if name, ok := strings.CutPrefix(m.Type, "Mirror."); ok && !strings.HasPrefix(name, "Authenticators.") {
				require.Contains(t, decoders, r.ID(), m.Type)
				require.NoError(t, decoders[r.ID()].Decode(r.Body()))
			}
		}
		require.False(t, r.Next())
		require.NoError(t, r.Err())
	}
}

type decoder interface {
	ID() uint16
	Decode(body []byte) error
}
