// Package link is a room's end of one connection: what it has read from the client,
// what it will send at the end of the tick, and whether the client has heard it.
package link

import (
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Message is one message from a client.
type Message struct {
	ID      uint16
	Body    []byte
	Arrived time.Duration // by the server's clock
	SentAt  float64       // the stamp of its batch: seconds by the client's clock
}

// Link belongs to the goroutine of the room that its client is in.
type Link struct {
	// Out gathers the tick's messages.
	Out *mirrorproto.Outbox
	// Version is the Mirror release that the client is served as.
	Version mirrorproto.Version
	// SentAt is the stamp of the client's latest batch.
	SentAt float64
	// Loading says that this tick's messages may find the client loading a scene. Mirror then holds
	// them, and later takes them to have come on the channel of whichever batch is next.
	Loading bool

	err      error
	pings    float64 // how many were sent, which numbers them
	pingedAt float64
	awaited  []*Receipt
}

// Post queues a message. A failure is kept for [Link.Err].
func Post[M mirrorproto.Message](l *Link, channel mirrorproto.Channel, message M) {
	l.Fail(mirrorproto.Post(l.Out, channel, message))
}

// Fail keeps err, unless it is nil or another came first.
func (l *Link) Fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

// Err returns the first failure, after which the client must be dropped.
func (l *Link) Err() error { return l.err }

// AppendLatest appends to a list that a client can fill. It keeps only the last items, up to most.
func AppendLatest[T any](list []T, item T, most int) []T {
	if len(list) >= most {
		list = list[1:]
	}
	return append(list, item)
}
