package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Flight codes all of an object that changes after its birth. All but the position seldom does.
func (c *Codec) Flight(o *core.Object, steered bool) {
	if c.version() >= 2 {
		c.Flags(&steered, &o.TargetLost)
	} else {
		c.Flags(&steered)
	}
	if c.vec(&o.Position); steered {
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
	if ev.Kind, ev.Entity = core.Accepted, ev.Key.Entity; ev.Reason != core.OK {
		ev.Kind = core.Refused
	}
}
