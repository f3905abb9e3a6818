package codec

import (
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (c *Codec) hop(hop *int) { bin.Range(&c.Coder, hop, 0, rules.MaxHops) }

func (c *Codec) motion(e *core.Entity) {
	m, hasCourse := &e.Motion, len(e.Course)+len(e.Contacts) > 0
	if c.Reading() {
		*m, e.Course, e.Contacts = core.Motion{}, e.Course[:0], e.Contacts[:0]
	}
	bin.Uint(&c.Coder, &e.Warps)
	c.future(&m.End)
	if m.End == 0 {
		return
	}
	c.past(&m.Start)
	c.vec(&m.From)
	c.vec(&m.To)
	if c.version() < 2 {
		return
	}
	c.Flags(&m.Imposed, &hasCourse)
	if hasCourse {
		c.course(e)
	}
}

// course codes that of a motion, if it has one.
func (c *Codec) course(e *core.Entity) {
	for i := range bin.List(&c.Coder, &e.Course, 1) {
		course := &e.Course[i]
		c.key(&course.Key)
		c.ID(&course.Key.Target)
		c.team(&course.Team)
		c.level(&course.Level)
		c.keptValues(&course.Values)
		c.hop(&course.Hop)
		c.past(&course.Start)
		c.ID(&course.Target)
		c.vec(&course.Dir)
		c.Flags(&course.Blocked)
	}
	for i := range bin.List(&c.Coder, &e.Contacts, maxList) {
		c.ID(&e.Contacts[i])
	}
}

func (c *Codec) places(e *core.Entity) {
	least, count := rules.PlaceID(0), len(c.rules().Places)
	for i := range bin.List(&c.Coder, &e.Places, count) {
		place := &e.Places[i]
		bin.Range(&c.Coder, &place.Name, least, rules.PlaceID(count-1))
		c.vec(&place.At)
		least = place.Name + 1
	}
}

// borrowed takes no bytes in a game that reflects nothing.
func (c *Codec) borrowed(o *core.Object) {
	if c.rules().HasReflections {
		c.Flags(&o.Borrowed)
	}
}

// visitors codes those of an area that has a watch.
func (c *Codec) visitors(o *core.Object) {
	if c.Err() != nil || c.rules().Objects[o.Def].Watch == nil {
		return
	}
	var last core.EntityID
	for i := range bin.List(&c.Coder, &o.Visitors, maxList) {
		v := &o.Visitors[i]
		c.ID(&v.Entity)
		bin.Uint(&c.Coder, &v.Crossings)
		if v.Entity <= last {
			c.Failf("visitor %d is out of order", v.Entity)
		}
		last = v.Entity
	}
}

// homing codes what a projectile that may home adds.
func (c *Codec) homing(o *core.Object) {
	if c.version() < 2 || c.Err() != nil || !c.rules().Objects[o.Def].Steers() {
		return
	}
	hasHopped := o.Hop > 0
	c.Flags(&o.TargetLost, &hasHopped)
	if hasHopped {
		c.hop(&o.Hop)
	}
}
