package predict

import "github.com/gasmirror/gasmirror/internal/engine/core"

// Basis is what the view's position of an entity rests on. A NetworkTransform sends bare positions, so the owner
// sends this beside them. The server then takes none that rests on a move which it has not made, or lacks one.
type Basis struct {
	Entity   core.EntityID
	Warps    core.Warps
	InMotion bool
}

// toldBasis is the last basis sent for an entity. A snapshot replaces the confirmed entity, and so voids it.
type toldBasis struct {
	Basis
	confirmed *core.Entity
}

// FlushBases passes send the basis of each owned entity with a transform, if it is new.
func (p *Predictor) FlushBases(send func(Basis) error) error {
	if p.away {
		return nil
	}
	for _, e := range p.view.Entities {
		if !e.Owned || !e.Carried {
			delete(p.bases, e.ID)
			continue
		}
		now := toldBasis{Basis{e.ID, e.Warps, e.Motion.End != 0}, p.confirmed.Entity(e.ID)}
		if now == p.bases[e.ID] {
			continue
		}
		if err := send(now.Basis); err != nil {
			return err
		}
		p.bases[e.ID] = now
	}
	return nil
}
