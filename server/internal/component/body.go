package component

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// leastTurn is the difference between two facings that is more than rounding.
const leastTurn = attributes.One / 50

// Body is where a subject is, and who moves it. Every subject has one, which a [Transform] may show.
type Body struct {
	subject  *replica.Subject
	world    *gas.World
	index    int  // of its Transform, or -1
	carries  bool // a child whose pose travels in world space
	hasMotor bool
	last     trace
	// Each view compares these counts with its own.
	moves, jumps uint32
	// subclasses are by the index of their component. Most subjects have none.
	subclasses map[int]Subclass
}

// trace is what a body notes of its entity after each move, to see what the next one changes.
type trace struct {
	facing   core.Vec
	inMotion bool
	imposed  uint8
}

func traceOf(e *core.Entity) trace { return trace{e.Facing, e.Motion.End != 0, e.Warps.Imposed()} }

// NewBody returns the body of s.
func NewBody(s *replica.Subject, world *gas.World) *Body {
	b := &Body{subject: s, world: world, index: -1}
	if s.Entity != nil {
		b.last = traceOf(s.Entity)
		b.hasMotor = b.engine().HasMotor(s.Entity)
	}
	return b
}

func (b *Body) engine() *core.World { return (*core.Sealed)(b.world).Open() }

// steered reports whether its owner moves it.
func (b *Body) steered() bool {
	return b.subject.Owner() != nil && b.index >= 0 && b.subject.Prefab.Components[b.index].FromOwner
}

// driver returns the view of the client that moves it, or nil while there is none.
func (b *Body) driver() *transformView {
	if !b.steered() {
		return nil
	}
	v, _ := b.subject.OwnersView(b.index).(*transformView)
	if v == nil || v.owner == nil {
		return nil
	}
	return v
}

// Move puts a subject that is no entity somewhere.
func (b *Body) Move(position gas.Vec, rotation mirrorproto.Quaternion) {
	if b.steered() { // its owner would otherwise put it straight back
		b.teleport(position, &rotation)
		return
	}
	b.subject.Rotation = rotation
	b.place(position)
}

// SetScale scales the subject.
func (b *Body) SetScale(scale mirrorproto.Vector3) {
	s := b.subject
	if scale == s.Scale {
		return
	}
	s.Scale = scale
	b.moved()
	carried := b.index >= 0 && s.Prefab.Components[b.index].Transform.Scale && !b.steered() && !b.hasMotor && !s.Settings.NoMovement
	if !carried {
		s.Respawn()
	}
	if driver := b.driver(); driver != nil {
		driver.owner.tracker.Impose()
	}
}

func (b *Body) place(position gas.Vec) {
	*b.subject.Position = position
	b.moved()
}

func (b *Body) moved() {
	b.moves++
	b.subject.Moved()
	switch {
	case b.carries, b.index >= 0 && !b.hasMotor:
		b.subject.Changed()
	case b.index >= 0:
		b.subject.Walked()
	}
}

// teleport keeps the rotation for nil.
func (b *Body) teleport(position gas.Vec, rotation *mirrorproto.Quaternion) {
	var facing gas.Vec
	if rotation != nil {
		b.turn(*rotation)
		facing = wire.Facing(*rotation)
	}
	if b.subject.Entity != nil {
		_ = b.world.Teleport(b.subject.ID, position, facing) // the entity exists and the place is valid
		return
	}
	b.place(position)
	b.jumped(true)
}

// turn sets a rotation that the next teleport must also give the owner.
func (b *Body) turn(rotation mirrorproto.Quaternion) {
	b.subject.Rotation = rotation
	if driver := b.driver(); driver != nil {
		driver.owner.turned = true
	}
}

// jumped has clients told that it did not walk to where it is.
func (b *Body) jumped(tellOwner bool) {
	b.jumps++
	b.subject.Jumped()
	if b.index >= 0 {
		b.subject.Hurry()
	}
	if driver := b.driver(); driver != nil && tellOwner {
		driver.recall()
	}
}

// Teleported follows a teleport, blink or correction that the world has made.
func (b *Body) Teleported(ev *gas.Event) {
	e := b.subject.Entity
	// A teleport would pull a predicting owner back to the end of its own blink.
	foreseen := b.steered() && b.subject.Owner().Predicts() && e.Warps.Imposed() == b.last.imposed
	// A facing that is neither the last tick's nor the owner's own came with the teleport.
	facing := gas.Vec(e.Facing)
	turned := e.Facing != b.last.facing && facing.Sub(wire.Facing(b.subject.Rotation)).Len() > leastTurn
	if b.steered() && !foreseen && ev.Reason == gas.OK && turned {
		b.turn(wire.Rotation(facing))
	}
	b.last.inMotion = false
	b.moved()
	b.jumped(!foreseen)
}

// Moved follows any move that the world has made. It comes after the tick's events.
func (b *Body) Moved() {
	before, now := b.last, traceOf(b.subject.Entity)
	b.last = now
	b.moved()
	if !b.steered() {
		b.subject.Rotation = wire.Rotation(gas.Vec(now.facing))
	}
	switch driver := b.driver(); {
	case driver == nil:
	case before.inMotion && !now.inMotion && !driver.Viewer().Predicts(): // a plain client performs no motion itself
		driver.recall()
	case now.imposed != before.imposed:
		driver.owner.tracker.Impose()
	}
}

// Rebase takes the basis of a predicting owner's reports.
func (b *Body) Rebase(from *replica.Viewer, basis predict.Basis, sentAt float64) {
	if driver := b.driver(); driver != nil && driver.Viewer() == from && from.Predicts() {
		driver.owner.tracker.Rebase(basis, sentAt)
	}
}

// Steer acts on its owner's reports. It comes after the owner's messages, and before the Step.
func (b *Body) Steer() {
	if driver := b.driver(); driver != nil {
		driver.steer()
	}
}
