package server

import (
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/lobby"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// entrance is a server as its sessions see it. It is apart, so that its methods are not Server's API.
type entrance struct{ server *Server }

func (e entrance) HomeScene() (path string, waits bool) {
	game := e.server.Game()
	return clientScene(&game.FirstScene).Path, game.OnlineScene != ""
}

func (e entrance) LikelyScene(s *session.Session) session.Scene {
	if listing := e.server.lobby.Likely(s.Identity()); listing != nil {
		return roomOf(listing).scenes.wanted.Load().Main
	}
	return clientScene(&e.server.Game().FirstScene)
}

func (e entrance) Handles(id uint16) bool { return e.server.catalog.Load().router.Message(id) != nil }

func (e entrance) Seat(s *session.Session, wishes wire.Hello) error {
	catalog := e.server.catalog.Load()
	if listing := e.server.lobby.Find(wishes.Room); listing != nil {
		catalog = roomOf(listing).catalog
	}
	if !wishes.Resumes() {
		if err := checkHello(s, catalog, &wishes); err != nil {
			return err
		}
	}
	return e.server.lobby.Seat(s, &wishes)
}

// checkHello sends the layout to a client of another export, so that it can say what differs.
func checkHello(s *session.Session, catalog *catalog, hello *wire.Hello) error {
	if !lobby.SameContent(catalog.game, hello) {
		_ = s.SendNow(func(out *mirrorproto.Outbox) error { return wire.SendLayout(out, catalog.layout) })
	}
	return lobby.CheckFit(catalog.game, hello)
}

// runner is a room as the lobby sees it.
type runner struct{ *Room }

func roomOf(listing *lobby.Room) *Room { return listing.Runner.(runner).Room }

func (s *Server) prepareRoom(listing *lobby.Room) (lobby.Runner, error) {
	r, err := newRoom(s, listing)
	return runner{r}, err
}

func (r runner) Start() {
	if r.server.config.Clock == nil {
		r.server.done.Go(r.run)
	}
}

func (r runner) Game() *ruleset.Game { return r.catalog.game }

func (r runner) Stopped() bool { return r.stopped() != nil }

func (r runner) Admit(a lobby.Arrival) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.arrivals = append(r.arrivals, a)
}
