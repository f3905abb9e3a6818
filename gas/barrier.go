package gas

import "github.com/gasmirror/gasmirror/internal/engine/core"

// IsWall reports whether it stands as a wall now: its unit has one, and it lives and meets that wall's requirement.
func (c AbilitySystemComponent) IsWall() bool {
	return read(c, func(w *core.World, e *core.Entity) bool { return w.BarrierOf(e) != nil })
}

// HasLineOfSight reports whether it could target another entity with an ability that needs a line of sight.
// Unlike [Rules.LineOfSight] between their positions, it does not count the walls of the two.
func (c AbilitySystemComponent) HasLineOfSight(other EntityID) bool {
	return read(c, func(w *core.World, e *core.Entity) bool {
		target := w.Entity(other)
		return target != nil && w.InSight(e, e.Position, target, target.Position)
	})
}
