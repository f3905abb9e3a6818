package gas

import "github.com/gasmirror/gasmirror/internal/engine/core"

// Hidden reports whether stealth hides it from its enemies.
func (c AbilitySystemComponent) Hidden() bool { return read(c, (*core.World).Hidden) }

// Taunter returns the only enemy that it may aim at, or 0 if it is not taunted.
func (c AbilitySystemComponent) Taunter() EntityID {
	return read(c, func(w *core.World, e *core.Entity) EntityID {
		if taunter := w.Taunter(e); taunter != nil {
			return taunter.ID
		}
		return 0
	})
}
