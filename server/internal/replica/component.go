package replica

import (
	"math"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Component is one NetworkBehaviour of a subject. When it has something to send, it calls [Subject.Changed].
type Component interface {
	// View returns the state that it keeps for one more client, which is about to be sent the subject.
	// For nil, the component is inert there.
	View(Slot) ComponentView
}

// Never is the [ComponentView.Due] of a client that lacks nothing.
const Never gas.Tick = math.MaxInt64

// ComponentView is one component as one client has it.
type ComponentView interface {
	// Visible reports whether the component is in the Spawn.
	Visible() bool
	// WriteInitial writes its state in the Spawn.
	WriteInitial(*mirrorproto.Writer)
	// Due returns the tick from which the client lacks something.
	Due() gas.Tick
	// HandOver comes before an Update in which the client gains or loses the subject.
	HandOver()
	// Update sends the remote calls that the client lacks, and reports whether a WriteDelta is to follow.
	Update(now gas.Tick) bool
	// WriteDelta writes the state that the client lacks.
	WriteDelta(*mirrorproto.Writer)

	// Read takes state from the owner. It may return [mirrorproto.SkipComponent].
	Read(*mirrorproto.Reader, Origin) error
	// Overrule sets a client-to-server component on its owner to what the server has.
	Overrule()
	// Command takes a call from the client, which need not be the owner.
	Command(hash uint16, args []byte, sentAt float64) error
}

// Origin says how an owner's state came.
type Origin struct {
	SentAt float64
	// Initial says that it is a whole state, and no delta.
	Initial bool
	// Stale says that it must only be read past.
	Stale bool
	// Void says that it is stale, and no longer part of what the client's next deltas count from.
	Void bool
}

// Slot is a component's place in one client's view of a subject.
type Slot struct {
	view  *view
	index int
}

// Viewer returns whose view it is.
func (s Slot) Viewer() *Viewer { return s.view.viewer }

// Link returns the connection to the client.
func (s Slot) Link() *link.Link { return s.view.viewer.link }

// Subject returns what the component is on.
func (s Slot) Subject() *Subject { return s.view.subject }

// Index returns the component's place among those of its subject.
func (s Slot) Index() int { return s.index }

// Settings returns what the manifest says of the component.
func (s Slot) Settings() *mirrorproto.Component { return &s.view.subject.Prefab.Components[s.index] }

// Owned reports whether the client owns the subject.
func (s Slot) Owned() bool { return s.view.owned() }

// Writes reports whether the component syncs from this client to the server.
func (s Slot) Writes() bool { return s.Owned() && s.Settings().FromOwner }

// Visible reports whether the component's sync mode includes this client.
func (s Slot) Visible() bool { return s.Owned() || !s.Settings().OwnerOnly }

// Before returns what the component kept for the client so far, if this Spawn is of an object that it has. Otherwise it is nil.
func (s Slot) Before() ComponentView { return s.view.components[s.index] }

// Survived reports whether this Spawn follows a change of scene. The client then has the object only if its own scripts kept it.
func (s Slot) Survived() bool { return s.view.viewer.kept[s.view.subject.ID] != nil }

// Left reports whether the viewer has left the room.
func (s Slot) Left() bool { return s.view.viewer.left }

// TickRate returns the ticks in a second.
func (s Slot) TickRate() gas.Tick { return s.view.subject.set.tickRate() }

// Queue has the component asked whether the client lacks something.
func (s Slot) Queue() { s.view.queue() }

// Hurry has the client updated in this tick.
func (s Slot) Hurry() { s.view.hurry() }

// RepeatHandOver has the client told again who owns the subject.
func (s Slot) RepeatHandOver() { s.view.handOver() }

// Warn logs a warning, once for each key in a room.
func (s Slot) Warn(key, message string, args ...any) { s.view.subject.set.warn(key, message, args...) }

// RPC calls a function of the component on the client.
func (s Slot) RPC(channel mirrorproto.Channel, hash uint16, writeArgs func(*mirrorproto.Writer)) {
	args := s.view.subject.set.writer()
	writeArgs(args)
	link.Post(s.Link(), channel, mirrorproto.RPC{NetID: uint32(s.view.subject.ID), Component: uint8(s.index), Function: hash, Args: args.Bytes()})
}
