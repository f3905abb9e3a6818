package predict

import (
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Release requests that a hold be let go at a target. For any other ability it is Stop.
func (p *Predictor) Release(entity gas.EntityID, ability string, t gas.Target) (uuid.UUID, error) {
	aim := aimAt(t)
	aim.Stop, aim.StopKind = true, core.Release
	return p.request(entity, ability, &aim)
}

// Cancel requests that a hold be called off. For any other ability it is Stop.
func (p *Predictor) Cancel(entity gas.EntityID, ability string) (uuid.UUID, error) {
	return p.request(entity, ability, &core.Aim{Stop: true, StopKind: core.CallOff})
}

// fitToHold makes a request right for an ability that is held. A view runs a press that the link holds up again and again,
// ever later, so the release of one that has had no verdict counts from the tick that it asked for.
func (p *Predictor) fitToHold(e *core.Entity, r *core.Request) {
	p.view.FitToHold(e, r, p.turned)
	if !r.Stop || !p.rules.Abilities[r.Ability].Holds() {
		return
	}
	for _, press := range slices.Backward(p.pending) {
		if press.Entity != r.Entity || press.Ability != r.Ability || press.Stop {
			continue
		}
		if !press.early { // or else it waits in the input buffer first
			r.After = max(r.After, r.Tick-press.Tick)
		}
		return
	}
}
