package replica

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Viewer is one player in a room, over any number of connections.
//
// It is sent no subject until [Viewer.Watch], nor from [Viewer.Suspend] until the next Watch. It needs no
// body, and may change it. It is served as a plain Mirror client until [Viewer.Greet].
type Viewer struct {
	// Data is the caller's.
	Data any

	set   *Set
	link  *link.Link // nil while it is suspended, and once it has left
	peer  *wire.Peer // nil for a plain Mirror client
	turn  gas.Tick   // spreads the viewers' scans over the ticks
	team  string
	owned []*Subject
	left  bool

	body     *Subject     // its client's local player, or nil
	bodyID   gas.EntityID // of the latest
	nextBody *Subject     // while that has to change hands
	expected gas.EntityID // while that has to spawn
	watched  *Subject     // what it looks from, if not its body
	client
}

// client is all that one connection has been told, and what waits for it.
type client struct {
	stage   stage
	started bool // it is sent snapshots, even of nothing
	scanDue bool
	// greeted says that it may have views that its peer has not been shown: they opened before its hello, or before it had its levels.
	greeted bool
	budget  budget

	views  map[gas.EntityID]*view
	polled []*view // whose subjects can stop being relevant unannounced

	entering, queued []*view
	departures       []departure
	kept             map[gas.EntityID]*view // from its last scene, until its first spawns in this one
	calls            []*call
}

type stage uint8

const (
	idle     stage = iota
	looking        // its first views open in the next Update
	spawning       // they are open
	playing        // they have been sent
)

// AddViewer returns a new viewer, which comes after the others in each tick.
func (set *Set) AddViewer(l *link.Link, data any) *Viewer {
	v := &Viewer{Data: data, set: set, link: l, turn: set.turns}
	set.turns++
	v.views = map[gas.EntityID]*view{}
	set.viewers = append(set.viewers, v)
	return v
}

// RemoveViewer makes the changes of owner that wait, and returns what the viewer then still owns.
func (set *Set) RemoveViewer(v *Viewer) []*Subject {
	v.left = true
	set.HandOver()
	v.removePeer()
	v.forget()
	set.viewers = without(set.viewers, v)
	return slices.Clone(v.owned)
}

// Start says that its client is ready, and so gets snapshots, even before it is sent any subject.
func (v *Viewer) Start() {
	v.started = true
	if v.peer != nil {
		v.peer.Start()
	}
}

// Watch starts sending it what is relevant.
func (v *Viewer) Watch() { v.stage = max(v.stage, looking) }

// Sees reports whether a subject is in its view.
func (v *Viewer) Sees(s *Subject) bool { return v.views[s.ID] != nil }

// Entities returns the entities in its view, in order of id.
func (v *Viewer) Entities() []gas.EntityID {
	ids := make([]gas.EntityID, 0, len(v.views))
	for id, view := range v.views {
		if view.subject.Entity != nil {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Owned returns what it owns, which is valid until that changes.
func (v *Viewer) Owned() []*Subject { return v.owned }

// grant lets the client make requests for a subject that it owns.
func (v *Viewer) grant(s *Subject) {
	if s.Entity != nil && v.peer != nil {
		v.peer.Own(s.ID)
	}
}

// Predicts reports whether its client has said hello, and has the game's levels.
func (v *Viewer) Predicts() bool { return v.peer != nil && !v.peer.LacksLevels() }

// SetSilence says how long it has been since anything came from its client.
func (v *Viewer) SetSilence(d time.Duration) {
	if v.peer != nil {
		v.peer.SetSilence(d)
	}
}

// Welcome is what a client that has said hello is told.
type Welcome struct {
	Room  string
	Visit uint64
	Token wire.Token
	Grace time.Duration
	// Entrant stands for it in the room's match.
	Entrant gas.EntityID
}

// Greet starts our messages. The hello may come at any time, also after the spawns. allow is asked before each request.
func (v *Viewer) Greet(hello wire.Hello, welcome Welcome, allow func() bool) {
	if v.peer == nil {
		v.peer = v.set.Replicator.Add(hello, welcome.Room)
		if v.expected != 0 {
			v.peer.Own(v.expected)
		}
		for _, s := range v.owned {
			v.grant(s)
		}
		v.greeted = len(v.views) > 0
	}
	if hello.Resumes() {
		v.peer.Resume(hello)
	}
	v.greeted = v.greeted || v.peer.LacksLevels()
	if v.started {
		v.peer.Start()
	}
	v.peer.Allow = allow
	v.peer.SetEntrant(welcome.Entrant)
	v.peer.Offer(welcome.Token, welcome.Grace, welcome.Visit)
}

// Suspend forgets all that the client was told, so that the next is served as one that joins.
func (v *Viewer) Suspend() {
	if v.peer != nil {
		v.peer.Suspend()
	}
	v.forget()
}

// Reconnect gives a suspended viewer its next connection.
func (v *Viewer) Reconnect(l *link.Link, resumes bool) {
	v.link = l
	if resumes || v.peer == nil {
		return
	}
	// This client counts its requests from scratch, so it gets the entities as a new owner would.
	for _, s := range v.owned {
		v.set.Replicator.Disown(s.ID)
	}
	v.removePeer()
}

func (v *Viewer) removePeer() {
	if v.peer != nil {
		v.set.Replicator.Remove(v.peer)
		v.peer = nil
	}
}

// forget also lets go of the lists' storage, which would keep those whom the viewer saw in memory.
func (v *Viewer) forget() {
	for _, view := range v.views {
		view.detach()
	}
	v.link = nil
	v.client = client{views: map[gas.EntityID]*view{}}
}
