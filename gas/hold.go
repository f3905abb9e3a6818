package gas

import (
	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Release lets go of an ability that has a hold, and aims it. For any other ability it is Stop.
func (w *World) Release(id EntityID, ability string, t Target) (uuid.UUID, error) {
	aim := core.Aim{Entity: t.Entity, Entities: t.Entities, Point: space.Vec(t.Point), Direction: space.Vec(t.Direction), Inputs: t.Inputs}
	aim.Stop, aim.StopKind = true, core.Release
	return w.request(id, ability, &aim)
}

// Cancel calls a hold off, at no cost. For any other ability it is Stop.
func (w *World) Cancel(id EntityID, ability string) (uuid.UUID, error) {
	return w.request(id, ability, &core.Aim{Stop: true, StopKind: core.CallOff})
}
