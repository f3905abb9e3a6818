// Package tap lets a test watch each call that a client makes into its wire.Client and predictor.
package tap

import (
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Link is what a client uses of a [wire.Client].
type Link interface {
	Predictor() Predictor
	Room() string
	Visit() uint64
	Entrant() gas.EntityID
	Layout() []byte
	Download() (received, total int64)
	RequestAudit()
	Audit() (difference string, done bool)
	Flush(wire.Sender) error
	FlushUnreliable(s wire.Sender, lossy bool) error
	Receive(id uint16, body []byte) error
	Grace() time.Duration
	Away() bool
	Full() bool
	Suspend()
	Goodbye(wire.Sender) error
}

// Predictor is what a client uses of a predictor.
type Predictor interface {
	View() *gas.View
	Confirmed() *gas.View
	Pending() int
	SetEnabled(bool)
	SetSeen(at time.Duration)
	SetNow(now time.Duration)
	Update(arrival time.Duration)
	Abandon()
	AppendEvents([]gas.Event) []gas.Event
	Activate(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error)
	Stop(entity gas.EntityID, ability string) (uuid.UUID, error)
	Release(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error)
	Cancel(entity gas.EntityID, ability string) (uuid.UUID, error)
	Move(entity gas.EntityID, position, facing gas.Vec) error
	Walk(entity gas.EntityID, direction, facing gas.Vec) error
	WalkTo(entity gas.EntityID, destination gas.Vec) error
	Halt(entity gas.EntityID) error
	Shown(entity gas.EntityID) (position, facing gas.Vec, ok bool)
	Place(entity gas.EntityID, position, facing gas.Vec, precision attributes.Value) error
}

// Direct is the Link that nobody watches.
type Direct struct{ *wire.Client }

func (d Direct) Predictor() Predictor {
	if p := d.Client.Predictor(); p != nil {
		return p
	}
	return nil
}

// Tap returns a Link to use in place of one that has yet to say hello.
type Tap func(Link, wire.Hello) Link

// Conn is a connection that taps the client which accepts it.
type Conn struct {
	mirrorproto.Conn
	Tap Tap
}
