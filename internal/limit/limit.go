// Package limit is what the server and its transports bound their clients with.
package limit

import (
	"errors"
	"fmt"
)

// Kind is one of the limits.
type Kind uint8

// The kinds, and their number.
const (
	None Kind = iota
	Connections
	PerAddress
	ConnectRate
	GuessRate
	Handshakes
	Rooms
	MessageSize
	MessageRate
	ByteRate
	CastRate
	Inbox
	Outbox
	NotReading
	Kinds
)

// String returns the kind's label in metrics.
func (k Kind) String() string {
	return [Kinds]string{
		"none", "connections", "per_address", "connect_rate", "guess_rate", "handshakes", "rooms",
		"message_size", "message_rate", "byte_rate", "cast_rate", "inbox", "outbox", "not_reading",
	}[k]
}

type exceeded struct {
	error
	kind Kind
}

func (e exceeded) Unwrap() error { return e.error }

// Errorf returns an error that says why a client went past this limit.
func (k Kind) Errorf(format string, args ...any) error {
	return exceeded{fmt.Errorf(format, args...), k}
}

// KindOf returns the limit that err is about, or None.
func KindOf(err error) Kind {
	e, _ := errors.AsType[exceeded](err)
	return e.kind
}
