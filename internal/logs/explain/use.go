package explain

import "github.com/gasmirror/gasmirror/internal/engine/core"

// unusable says why a thing offers e no use, as in "was dead", or returns "".
func (t *tracer) unusable(e, thing *core.Entity) string {
	use := t.w.UseOf(thing)
	if use == nil {
		return "is not usable"
	}
	return t.unfit(e.ID, e.Team, thing, &use.Filter, true)
}
