package session

import (
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// Reader is who a session's messages are for.
type Reader interface {
	// Handle takes one message. An error drops the client.
	Handle(link.Message) error
	// Defers reports whether the client is not to play yet, since it is fetching levels. What it says to the game
	// then waits in the session, as if the network were slow: its Ready, its AddPlayer and the game's own messages.
	Defers() bool
}

func mayWait(m link.Message) bool {
	return !isPingOrPong(m) && !wire.IsDownload(m.ID) && !wire.IsReceipt(m.ID)
}

// take handles a message or keeps it for later. A client that fills the backlog is not at fault, and is heard early.
func (s *Session) take(m link.Message, r Reader) error {
	if r.Defers() && mayWait(m) {
		if s.backlog == nil {
			s.backlog = new(inbox)
		}
		if s.backlog.put(m) {
			return nil
		}
		if err := s.clearBacklog(r); err != nil {
			return err
		}
	}
	if err := s.handle(m, r.Handle); err != nil {
		return err
	}
	return s.catchUp(r)
}

// catchUp handles the backlog, once the reader no longer defers.
func (s *Session) catchUp(r Reader) error {
	if s.backlog == nil || r.Defers() {
		return nil
	}
	return s.clearBacklog(r)
}

func (s *Session) clearBacklog(r Reader) error {
	backlog := s.backlog
	s.backlog = nil
	for m := range backlog.drain() {
		if err := s.handle(m, r.Handle); err != nil {
			return err
		}
	}
	return nil
}
