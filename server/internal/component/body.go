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
	subject *replica.Subject
	world   *gas.World
	index   int      // of its Transform, or -1
	facing  core.Vec // the entity's, as of the last tick
	// Each view compares these counts with its own.
	moves, jumps uint32
}

// NewBody returns the body of s.
func NewBody(s *replica.Subject, world *gas.World) *Body {
	b := &Body{subject: s, world: world, index: -1}
	if s.Entity != nil {
		b.facing = s.Entity.Facing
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

func (b *Body) place(position gas.Vec) {
	*b.subject.Position = position
	b.moved()
}

func (b *Body) moved() {
	b.moves++
	b.subject.Moved()
	if b.index >= 0 {
		b.subject.Changed()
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
	b.jumped()
}

// turn sets a rotation that the next teleport must also give the owner.
func (b *Body) turn(rotation mirrorproto.Quaternion) {
	b.subject.Rotation = rotation
	if driver := b.driver(); driver != nil {
		driver.owner.turned = true
	}
}

// jumped has clients told that it did not walk to where it is. It reports whether that includes its owner.
func (b *Body) jumped() (tellsOwner bool) {
	b.jumps++
	b.subject.Jumped()
	if b.index >= 0 {
		b.subject.Hurry()
	}
	driver := b.driver()
	if driver == nil {
		return true
	}
	predicts := b.subject.Entity != nil && driver.Viewer().Predicts()
	tellsOwner = driver.owner.tracker.Jumped(predicts)
	driver.owner.recalled = driver.owner.recalled || tellsOwner
	return tellsOwner
}

// Follow takes in that the entity was teleported, or that one of its requests was refused.
func (b *Body) Follow(ev *gas.Event) {
	if ev.Kind == gas.Teleported {
		b.teleported(ev)
	} else if driver := b.driver(); driver != nil && driver.Viewer().Predicts() {
		driver.owner.tracker.Refused(ev.Name)
	}
}

// teleported follows a teleport, blink or correction that the world has made.
func (b *Body) teleported(ev *gas.Event) {
	b.moved()
	tellsOwner := b.jumped()
	// A facing that is neither the last tick's nor the owner's own came with the teleport.
	facing := gas.Vec(b.subject.Entity.Facing)
	isNew := facing != gas.Vec(b.facing) && facing.Sub(wire.Facing(b.subject.Rotation)).Len() > leastTurn
	if b.steered() && tellsOwner && ev.Reason == gas.OK && isNew {
		b.turn(wire.Rotation(facing))
	}
}

// Moved follows any move that the world has made. It comes after the tick's events.
func (b *Body) Moved() {
	b.moved()
	b.facing = b.subject.Entity.Facing
	if !b.steered() {
		b.subject.Rotation = wire.Rotation(gas.Vec(b.facing))
	}
	driver := b.driver()
	if driver == nil {
		return
	}
	// A plain client performs no motion itself.
	if motionEnded := driver.owner.tracker.Moved(); motionEnded && !driver.Viewer().Predicts() {
		driver.recall()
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
