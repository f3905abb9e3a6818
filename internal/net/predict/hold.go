package predict

import (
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
