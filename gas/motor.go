package gas

import "github.com/gasmirror/gasmirror/internal/engine/core"

// HasMotor reports whether its unit has "movement: server".
func (c AbilitySystemComponent) HasMotor() bool {
	return read(c, (*core.World).HasMotor)
}

// Walking reports whether its motor has a direction or a path. A root, or a wall, may still hold it in place.
func (c AbilitySystemComponent) Walking() bool {
	return read(c, func(_ *core.World, e *core.Entity) bool { return !e.Dead && e.Walk.Going() })
}
