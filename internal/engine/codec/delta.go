package codec

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// A delta is all that changed in the server's own copy of an entity, for logs.
// It is a mask of these parts, and then the parts. Those that change most come first.
const (
	deltaPatch = 1 << iota
	deltaCounter
	deltaRequests
	deltaWalk
	deltaTrail
	deltaCaptures
	deltaOffsets
	deltaGrace
	deltaHome
	deltaMemory
	deltaAir
	deltaRoute
	allDeltas = 1<<iota - 1
)

// WriteDelta writes what turns from into to, and reports whether there was any.
func (c *Codec) WriteDelta(from, to *core.Entity) bool {
	old, p := &from.Private, &to.Private
	mask := maskIf(deltaCounter, old.LastSeq != p.LastSeq || old.LastStamp != p.LastStamp) |
		maskIf(deltaRequests, requestsDiffer(old, p)) |
		maskIf(deltaWalk, old.Allowance != p.Allowance || old.MovedAt != p.MovedAt) |
		maskIf(deltaTrail, !slices.Equal(old.Trail, p.Trail)) |
		maskIf(deltaCaptures, c.capturesDiffer(from, to)) |
		maskIf(deltaOffsets, !slices.EqualFunc(from.Attrs, to.Attrs, sameOffset)) |
		maskIf(deltaGrace, old.GraceSpeed != p.GraceSpeed || old.GraceUntil != p.GraceUntil) |
		maskIf(deltaHome, homesDiffer(old, p)) |
		maskIf(deltaMemory, !slices.Equal(old.Memory, p.Memory)) |
		maskIf(deltaAir, old.Air != p.Air) |
		maskIf(deltaRoute, old.Unrouted != p.Unrouted || old.Trip != p.Trip)
	start := len(c.Bytes())
	bin.Range(&c.Coder, &mask, 0, allDeltas)
	if c.writePatch(from, to, forLog) {
		c.Bytes()[start] |= deltaPatch
		mask |= deltaPatch
	}
	if mask&deltaTrail != 0 {
		c.writeTrail(from, p.Trail)
	}
	c.privateParts(to, mask, old.LastSeq)
	if mask&deltaOffsets != 0 {
		c.Offsets(to)
	}
	return mask != 0
}

func homesDiffer(a, b *core.Private) bool {
	if !slices.Equal(a.Met, b.Met) || a.Stay != b.Stay {
		return true
	}
	return a.Home != b.Home || a.Wounded != b.Wounded || !slices.Equal(a.StartedFull, b.StartedFull) || !slices.Equal(a.Shares, b.Shares)
}

func requestsDiffer(a, b *core.Private) bool {
	if a.BufferedUntil != b.BufferedUntil || a.Delay != b.Delay || a.DelayUntil != b.DelayUntil {
		return true
	}
	buffers := b.BufferedUntil != 0
	return buffers && a.Buffered != b.Buffered || !slices.Equal(a.Queue, b.Queue)
}

// ReadDelta applies a delta to e, and sets its derived fields.
func (c *Codec) ReadDelta(e *core.Entity) {
	var mask int
	bin.Range(&c.Coder, &mask, 0, allDeltas)
	c.offsets = c.offsets[:0]
	for _, a := range e.Attrs {
		c.offsets = append(c.offsets, offset(a))
	}
	was := e.Position
	if mask&deltaPatch != 0 {
		c.ReadPatch(e)
	}
	if mask&deltaTrail != 0 {
		c.readTrail(&e.Private, was)
	}
	c.privateParts(e, mask, e.Private.LastSeq)
	if c.Err() != nil {
		return
	}
	if e.Position != was {
		c.World.Insert(e) // for searches by place
	} else {
		c.World.Rebuild(e)
	}
	if mask&deltaOffsets != 0 {
		c.Offsets(e)
		return
	}
	for i, by := range c.offsets {
		e.Attrs[i].Current = e.Attrs[i].Base + by
	}
}

// offset wraps around, so it always fits.
func offset(a core.Attr) core.Value { return a.Current - a.Base }

func sameOffset(a, b core.Attr) bool { return offset(a) == offset(b) }

// Offsets codes how far each current value is from its base. A save leaves
// them to be worked out again, which another engine might do differently.
func (c *Codec) Offsets(e *core.Entity) {
	for i := range e.Attrs {
		a := &e.Attrs[i]
		by := offset(*a)
		c.Value(&by)
		if c.Reading() {
			a.Current = a.Base + by
		}
	}
}

// privateParts codes the parts that are the same in both directions.
func (c *Codec) privateParts(e *core.Entity, mask int, lastSeq uint64) {
	p := &e.Private
	for ; mask != 0; mask &= mask - 1 {
		switch lowest := mask & -mask; lowest {
		case deltaCounter:
			more, ahead := int64(p.LastSeq-lastSeq), p.LastStamp-c.World.Tick
			bin.Int(&c.Coder, &more)
			bin.Int(&c.Coder, &ahead)
			p.LastSeq, p.LastStamp = lastSeq+uint64(more), c.World.Tick+ahead
		case deltaRequests:
			c.requests(p)
		case deltaWalk:
			c.walk(p)
		case deltaCaptures:
			c.captures(e.Effects)
		case deltaGrace:
			c.grace(p)
		case deltaHome:
			c.home(p)
		case deltaMemory:
			c.memory(p)
		case deltaAir:
			c.air(&p.Air)
		case deltaRoute:
			c.trip(p)
		}
	}
}

// capturesDiffer pairs the effects as a patch does, which leaves a new one with no team or captures.
func (c *Codec) capturesDiffer(from, to *core.Entity) bool {
	same := func(a, b *core.Effect) bool { return a.Team == b.Team && a.Captured == b.Captured }
	kept := 0
	for i := range from.Effects {
		old := &from.Effects[i]
		if kept == len(to.Effects) || !c.sameEffect(old, &to.Effects[kept]) {
			continue
		}
		if !same(old, &to.Effects[kept]) {
			return true
		}
		kept++
	}
	return slices.ContainsFunc(to.Effects[kept:], func(fx core.Effect) bool { return !same(&fx, &core.Effect{}) })
}

// writeTrail writes how many footprints went, and the new ones. A new one is usually where the entity last stood.
func (c *Codec) writeTrail(from *core.Entity, trail []core.Footprint) {
	kept := from.Private.Trail
	for len(kept) > len(trail) || !slices.Equal(kept, trail[:len(kept)]) {
		kept = kept[1:]
	}
	gone, added := len(from.Private.Trail)-len(kept), trail[len(kept):]
	bin.Range(&c.Coder, &gone, 0, maxList)
	c.Count(len(added), maxList)
	for i := range added {
		c.footprint(&added[i], from.Position)
	}
}

func (c *Codec) readTrail(p *core.Private, was core.Vec) {
	var gone int
	bin.Range(&c.Coder, &gone, 0, len(p.Trail))
	p.Trail = slices.Delete(p.Trail, 0, gone)
	for range c.Count(0, maxList-len(p.Trail)) {
		p.Trail = append(p.Trail, core.Footprint{Position: was})
		c.footprint(&p.Trail[len(p.Trail)-1], was)
	}
}

func (c *Codec) footprint(step *core.Footprint, was core.Vec) {
	elsewhere := step.Position != was
	c.past(&step.Until)
	c.Flags(&elsewhere)
	if elsewhere {
		c.vec(&step.Position)
	}
}

// WriteFlight writes all of an object that changes after its birth, if any of that differs, and reports whether it does.
func (c *Codec) WriteFlight(from, to *core.Object) bool {
	steered := from.Facing != to.Facing || !slices.Equal(from.Hits, to.Hits) || !slices.Equal(from.Visitors, to.Visitors)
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
		c.visitors(o)
	}
}

// Verdict codes an Accepted or Refused event, less its tick and GUID.
func (c *Codec) Verdict(ev *core.Event) {
	c.activation(&ev.Key.Activation)
	bin.Index(&c.Coder, &ev.Def, len(c.rules().Abilities))
	bin.Uint(&c.Coder, &ev.Reason)
	bin.Int(&c.Coder, &ev.Early)
	ev.Kind, ev.Entity = ev.Reason.Verdict(), ev.Key.Entity
}
