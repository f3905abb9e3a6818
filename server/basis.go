package server

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/server/internal/inbox"
)

// maxBases bounds the bases kept for one object. An honest owner sends two for a dash.
const maxBases = 64

// basis is what a predicting owner's words rest on, from a frame until its next basis.
type basis struct {
	predict.Basis
	since float64 // by the owner's clock
}

func (p *Player) takeBasis(m inbox.Message) error {
	told, err := wire.ParseBasis(m.Body)
	if o := p.room.objects[told.Entity]; err == nil && o != nil && o.owner == p && o.predicts() {
		s := &o.steering
		s.bases = append(s.bases[max(len(s.bases)+1-maxBases, 0):], basis{told, m.Sent})
	}
	return err
}

// basisAt returns the index of the basis of a word, or -1 if the owner had sent none.
func (s *steering) basisAt(sentAt float64) int {
	i := len(s.bases) - 1
	for i >= 0 && s.bases[i].since > sentAt {
		i--
	}
	return i
}

// founded reports whether a word rests on just the moves that the world has made, for all the server knows.
func (o *Object) founded(w word) bool {
	s, e := &o.steering, o.room.engine().Entity(o.id)
	i := s.basisAt(w.sentAt)
	return i < 0 || e == nil || s.bases[i].Warps == e.Warps && !s.bases[i].InMotion
}

// dropUnfounded drops the words that a founded one has overtaken, and returns how many founded ones then come first.
// The rest may rest on a move that the world has yet to make.
func (o *Object) dropUnfounded() (founded int) {
	s := &o.steering
	if first := slices.IndexFunc(s.words, o.founded); first > 0 {
		s.words = slices.Delete(s.words, 0, first)
	}
	oldest := s.sentAt
	if len(s.words) > 0 {
		oldest = s.words[0].sentAt
	}
	s.bases = slices.Delete(s.bases, 0, max(s.basisAt(oldest), 0))
	for founded < len(s.words) && o.founded(s.words[founded]) {
		founded++
	}
	return founded
}
