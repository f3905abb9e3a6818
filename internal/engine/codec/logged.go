package codec

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// WriteFlight writes all of an object that changes after its birth, if any of that differs, and reports whether it does.
func (c *Codec) WriteFlight(from, to *core.Object) bool {
	steered := from.Facing != to.Facing || !slices.Equal(from.Hits, to.Hits)
	changed := steered || from.Position != to.Position || from.TargetLost != to.TargetLost
	if changed {
		c.flight(to, steered)
	}
	return changed
}

func (c *Codec) ReadFlight(o *core.Object) { c.flight(o, false) }

// flight leaves out what seldom changes, unless the object was steered.
func (c *Codec) flight(o *core.Object, steered bool) {
	if c.version() >= 2 {
		c.Flags(&steered, &o.TargetLost)
	} else {
		c.Flags(&steered)
	}
	c.vec(&o.Position)
	if steered {
		c.vec(&o.Facing)
		for i := range bin.List(&c.Coder, &o.Hits, maxList) {
			c.ID(&o.Hits[i])
		}
	}
}

// Verdict codes an Accepted or Refused event, less its tick and GUID.
func (c *Codec) Verdict(ev *core.Event) {
	c.activation(&ev.Key.Activation)
	bin.Index(&c.Coder, &ev.Def, len(c.rules().Abilities))
	bin.Uint(&c.Coder, &ev.Reason)
	bin.Int(&c.Coder, &ev.Early)
	ev.Kind, ev.Entity = verdictKind(ev.Reason), ev.Key.Entity
}
