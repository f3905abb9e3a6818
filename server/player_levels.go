package server

import (
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/session"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// reader is a player as its session sees it. It is apart, so that its methods are not Player's API.
type reader struct{ *Player }

func (r reader) Handle(m link.Message) error { return r.handle(m, r.session.Now()) }

// Defers leaves alone a client whose hello came late: it plays on as a plain Mirror client.
func (r reader) Defers() bool { return !r.ready && r.viewer.LacksLevels() }

// checkDownload gives a client as long for each step of a download as for loading a scene. The whole may take any time.
func (p *Player) checkDownload() error {
	if most := p.room.server.config.LoginTimeout; p.viewer.Stalled() > most {
		return session.Because(tally.Slow, fmt.Errorf("it took none of the game's levels for %v", most))
	}
	return nil
}

// throttleLevels returns how long some bytes of a level must wait for their share of Limits.LevelBytesPerSecond.
func (s *Server) throttleLevels(bytes int) time.Duration { return s.uplink.Reserve(s.now(), bytes) }
