package codec

import "github.com/gasmirror/gasmirror/internal/engine/core"

// stay takes no bytes in a game that has no use for it.
func (c *Codec) stay(s *core.Stay) {
	if r := c.rules(); !r.HasSpawns && !r.HasCorpses {
		return
	}
	limited := *s != core.Stay{}
	c.Flags(&limited)
	if limited {
		c.ID(&s.Maker)
		c.future(&s.Until)
		c.future(&s.CorpseUntil)
	} else if c.Reading() {
		*s = core.Stay{}
	}
}

// LastSpawned codes the last id that the rules handed out.
func (c *Codec) LastSpawned(id *core.EntityID) {
	c.ID(id)
	if *id != 0 && !id.Spawned() || *id > core.MaxSpawnedID {
		c.Failf("%d is no id of a spawned entity", *id)
	}
}

// bySummon is the argument of an itemDied whose killer is the summoner of the one that struck.
const bySummon = 1

func (c *Codec) died(ev *core.Event, arg int) {
	ev.Kind = core.Died
	c.ID(&ev.Entity)
	c.activation(&ev.Key.Activation)
	if arg&bySummon != 0 {
		c.ID(&ev.Other)
	} else {
		ev.Other = ev.Key.Entity
	}
}
