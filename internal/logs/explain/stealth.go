package explain

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// unchoosable says why e may not name a target.
func (t *tracer) unchoosable(e, target *core.Entity) string {
	if t.w.Hidden(target) {
		return t.who(target.ID) + " was " + t.hidden(target)
	}
	return fmt.Sprintf("%s was taunted by %s, and could aim at no other enemy", t.who(e.ID), t.who(t.w.Taunter(e).ID))
}

// hidden names the effect that hides e.
func (t *tracer) hidden(e *core.Entity) string {
	fx := core.Find(e.Effects, func(fx *core.Effect) bool { return fx.Active() && t.w.Rules.Effects[fx.Def].Stealth })
	return "hidden by " + t.effectName(fx) + t.left(fx.End)
}
