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
// body, though with none it is near nothing. It is served as a plain Mirror client until [Viewer.Greet].
type Viewer struct {
	// Team decides what it sees of subjects with a rule for teams.
	Team string
	// Data is the caller's.
	Data any

	set    *Set
	link   *link.Link // nil while it is suspended, and once it has left
	peer   *wire.Peer // nil for a plain Mirror client
	bodyID gas.EntityID
	body   *Subject
	owned  []*Subject
	left   bool
	client
}

// client is all that one connection has been told, and what waits for it.
type client struct {
	stage   stage
	scanDue bool
	// greeted says that its hello came in this tick, after its first views.
	greeted bool
	budget  budget

	views  map[gas.EntityID]*view
	polled []*view // whose subjects can stop being relevant unannounced

	entering, queued []*view
	departures       []departure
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
	v := &Viewer{Data: data, set: set, link: l}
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

// SetBody names the entity that it will look from, before that has spawned. It may make requests for it at once.
func (v *Viewer) SetBody(id gas.EntityID) {
	v.bodyID = id
	if v.peer != nil {
		v.peer.Own(id)
	}
}

func (v *Viewer) adopt(s *Subject) {
	v.owned = append(v.owned, s)
	if s.ID == v.bodyID {
		v.body = s
	}
}

// grant lets the client make requests for a subject that it owns.
func (v *Viewer) grant(s *Subject) {
	if s.Entity != nil && v.peer != nil {
		v.peer.Own(s.ID)
	}
}

// Predicts reports whether its client has said hello.
func (v *Viewer) Predicts() bool { return v.peer != nil }

// Welcome is what a client that has said hello is told.
type Welcome struct {
	Room  string
	Visit uint64
	Token wire.Token
	Grace time.Duration
}

// Greet starts our messages. The hello may come at any time, also after the spawns. allow is asked before each request.
func (v *Viewer) Greet(hello wire.Hello, welcome Welcome, allow func() bool) {
	if v.peer == nil {
		v.peer = v.set.Replicator.Add(hello, welcome.Room)
		if v.bodyID != 0 && v.body == nil {
			v.peer.Own(v.bodyID)
		}
		for _, s := range v.owned {
			v.grant(s)
		}
		v.greeted = len(v.views) > 0
	}
	if hello.Resumes() {
		v.peer.Resume(hello)
	}
	v.peer.Allow = allow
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
