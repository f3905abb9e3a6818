package wire

import (
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

var idMatchReady = mirrorproto.MessageID("GasMirror.MatchReadyMessage")

// SendMatchReady says whether the player is ready for the match.
func SendMatchReady(s Sender, ready bool) error {
	if ready {
		return s.Send(idMatchReady, []byte{1})
	}
	return s.Send(idMatchReady, []byte{0})
}

// IsMatchReady reports whether a Mirror message id is that of [SendMatchReady].
func IsMatchReady(id uint16) bool { return id == idMatchReady }

// ParseMatchReady reads its body.
func ParseMatchReady(body []byte) (ready bool, err error) {
	if len(body) != 1 || body[0] > 1 {
		return false, errors.New("whether a player is ready for the match is one byte, 0 or 1")
	}
	return body[0] == 1, nil
}

// Entrant returns the entity that stands for this client in its room's match, or 0.
func (c *Client) Entrant() gas.EntityID { return c.welcome.entrant }

// SetEntrant comes before the peer's welcome is sent.
func (p *Peer) SetEntrant(id gas.EntityID) { p.welcome.entrant = id }

// shareMatch has every peer that is sent anything sent the match's own entities, and their changes at once.
func (r *Replicator) shareMatch() {
	w := r.world
	state := w.Match.State
	if state == nil {
		return
	}
	added := false
	for _, e := range w.Changed {
		if w.OfMatch(e) {
			added = added || r.tracks[e.ID] == nil
			r.hurry(e.ID)
		}
	}
	for _, p := range r.peers {
		if !p.wantStart || p.LacksLevels() || !added && p.viewers[state.ID] != nil {
			continue
		}
		for _, e := range slices.Concat([]*core.Entity{state}, w.Match.Teams, w.Match.Players) {
			p.Show(e.ID)
		}
	}
}
