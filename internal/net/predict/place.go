package predict

import (
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// claim is a position that the player or a NetworkTransform has reported. It holds until the server moves the entity.
type claim struct {
	entity    core.EntityID
	pose      core.Pose
	warps     core.Warps
	precision attributes.Value // the step to which its position was rounded, or 0
}

// poseFor returns the claim's pose, with e's exact position if the claim only repeats that one rounded.
// Millimetres decide the direction from a caster to someone whom it has pulled onto itself.
func (c claim) poseFor(e *core.Entity) core.Pose {
	off := c.pose.Position.Sub(e.Position)
	if 2*max(off.X.Abs(), off.Y.Abs(), off.Z.Abs()) <= c.precision {
		return core.Pose{Position: e.Position, Facing: c.pose.Facing}
	}
	return c.pose
}

// Move says where the player has put an owned entity. Requests that need a
// place carry it, and the server bounds it. It does nothing to the dead or
// during a dash or knockback. A zero facing keeps the old one.
func (p *Predictor) Move(entity gas.EntityID, position, facing gas.Vec) error {
	e, err := p.owned(entity)
	if err != nil {
		return err
	}
	if p.view.HasMotor(e) {
		return fmt.Errorf(`a %s has "movement: server", so steer it with Walk or WalkTo`, p.rules.Units[e.Unit].Name)
	}
	pose := core.Pose{Position: space.Vec(position), Facing: space.Vec(facing)}
	if err := pose.Check(); err != nil || e.Dead || e.Motion.End != 0 {
		return err
	}
	p.view.Claim(e, pose, e.Warps)
	own := claim{entity: entity, pose: e.Pose, warps: e.Warps}
	p.claims = append(slices.DeleteFunc(p.claims, func(c claim) bool { return c.entity == entity }), own)
	if e.Carried {
		p.places[entity] = own
	}
	return nil
}

// Place says where a NetworkTransform, which rounds to a precision, has put an entity
// that the player does not move; our own messages leave that out. An unknown entity is ignored.
func (p *Predictor) Place(entity gas.EntityID, position, facing gas.Vec, precision attributes.Value) error {
	pose := core.Pose{Position: space.Vec(position), Facing: space.Vec(facing)}
	e := p.confirmed.Entity(entity)
	if err := pose.Check(); err != nil || e == nil || !e.Carried {
		return err
	}
	c := claim{entity: entity, pose: pose, warps: e.Warps, precision: precision}
	p.places[entity] = c
	pose = c.poseFor(e)
	p.confirmed.Claim(e, pose, e.Warps)
	// The view may have finished a motion that the transform is still on.
	if shown := p.view.Entity(entity); shown != nil && e.Motion.End == 0 {
		p.view.Claim(shown, pose, e.Warps)
	}
	return nil
}

// SetSeen says at what time, on the server's batch clock, the others stood
// where the player sees them. The server rewinds instant hits to it. Without
// it, the confirmed tick is used.
func (p *Predictor) SetSeen(at time.Duration) { p.seen = max(p.clock.tickAt(at), 0) }

// applyPlaces repeats the claims that came while a motion was still being derived.
func (p *Predictor) applyPlaces() {
	for _, e := range p.confirmed.Entities {
		if c, ok := p.places[e.ID]; ok && c.poseFor(e) != e.Pose {
			p.confirmed.Claim(e, c.poseFor(e), c.warps)
		}
	}
}

func (p *Predictor) applyClaims(w *core.World) {
	p.claims = slices.DeleteFunc(p.claims, func(c claim) bool {
		e := w.Entity(c.entity)
		if e == nil || !e.Owned || e.Warps != c.warps {
			return true
		}
		w.Claim(e, c.pose, c.warps)
		return false
	})
}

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
