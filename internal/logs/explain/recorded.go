package explain

import (
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// recorded adds what the log knows of a tick and running it again cannot show.
func (c *Collector) recorded(f *playback.Frame) {
	for i := range f.Notes {
		switch note := &f.Notes[i]; note.Kind {
		case record.Unseen:
			if s := c.stories[note.Request.Activation]; s != nil {
				s.hidden = fmt.Sprintf("the client named %s, but a target that is hidden from a client counts as none", c.targets(&note.Request.Target))
				s.root.add(Check, "%s", s.hidden)
			}
		case record.Stray:
			c.stray(note.Entity, &note.Request)
		}
	}
	for i := range f.Verdicts {
		ev := &f.Verdicts[i]
		if reason, given := c.verdicts[ev.Key.Activation]; f.Recomputed && (!given || reason != ev.Reason) {
			c.overrule(ev)
		}
	}
}

// overrule lets the room's own verdict stand where this engine gave another, or none.
func (c *Collector) overrule(ev *core.Event) {
	s := c.open(ev.Key.Activation)
	if s == nil {
		return
	}
	s.decide(ev, c.w.Rules.Abilities[ev.Def].Name)
	s.refusal = gas.Reason(ev.Reason).Error() + ", as recorded"
	s.head.Totals = nil
	s.highlight("accepted as recorded, but not when run again")
	s.root.add(Kind(s.head.Verdict), "the room's own verdict was %s, which running it again did not give", verdictOf(ev.Reason))
}

func (c *Collector) stray(sender core.EntityID, r *core.Request) {
	guid := c.w.GUID(core.Activation{Entity: sender, Seq: r.Seq})
	if sender == 0 {
		guid = c.w.GUID(r.Activation)
	}
	if c.search == nil || c.search.stray != nil || !c.search.fits(guid) {
		return
	}
	tick := int64(c.w.Tick)
	why := fmt.Sprintf("it was for %s, whom its client does not own", c.target(r.Entity))
	c.search.stray = &Explanation{
		GUID: guid, Entity: uint32(sender), Player: c.target(sender), Ability: c.w.Rules.Abilities[r.Ability].Name, Origin: byClient,
		Tick: tick, TickRate: c.w.Rules.TickRate, Verdict: refused, Reason: gas.NotAllowed.String(), Summary: why,
		Steps: []*Step{{Kind: Refused, Tick: tick, Text: verdictOf(core.NotAllowed), Steps: []*Step{{Kind: Check, Text: why}}}},
	}
}
