package steer

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// maxBases bounds the bases kept for one object. An honest owner sends two for a dash.
const maxBases = 64

// basis is the moves that a predicting owner's reports rest on, from a frame until its next basis.
type basis struct {
	predict.Basis
	since float64 // by the owner's clock
}

// Rebase takes a basis from a batch with that stamp.
func (t *Tracker) Rebase(b predict.Basis, sentAt float64) {
	t.bases = link.AppendLatest(t.bases, basis{b, sentAt}, maxBases)
}

// basisAt returns the index of the basis of a report, or -1 if the owner had sent none.
func (t *Tracker) basisAt(sentAt float64) int {
	i := len(t.bases) - 1
	for i >= 0 && t.bases[i].since > sentAt {
		i--
	}
	return i
}

// founded reports whether a report rests on just the moves that the world has made, for all the server knows.
func (t *Tracker) founded(r report) bool {
	i := t.basisAt(r.sentAt)
	if i < 0 || t.entity == nil {
		return true
	}
	return t.bases[i].Warps == t.entity.Warps && !t.bases[i].InMotion
}

// dropOvertaken drops the reports before the first founded one, and the bases that no report needs.
func (t *Tracker) dropOvertaken() {
	if first := slices.IndexFunc(t.reports, t.founded); first > 0 {
		t.reports = slices.Delete(t.reports, 0, first)
	}
	oldest := t.sentAt
	if len(t.reports) > 0 {
		oldest = t.reports[0].sentAt
	}
	t.bases = slices.Delete(t.bases, 0, max(t.basisAt(oldest), 0))
}
