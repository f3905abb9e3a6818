package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

// Some formulas are followed: they are worked out again when something that they read changes. Those are live
// magnitudes, the conditions of ongoing, removeWhen and walls, and triggers that wait for a condition alone.

// Far is a set of the things that a followed formula reads, other than its source and target: a bit for each Subject, and FarCounts.
type Far uint16

const FarCounts Far = 1 << len(Subjects)

func (f Far) Has(who Subject) bool { return f&(1<<who) != 0 }

// Following is what Link works out about followed formulas.
type Following struct {
	// Awaiting lists the abilities whose trigger is a condition alone.
	Awaiting []AbilityID
	// HasConditions says that some lasting effect is Conditioned.
	HasConditions bool
	FollowsLevels bool
	Far           Far     // of them all
	CountedTags   []TagID // in the whole world

	followsAll bool
}

// Follows reports whether an instance has to hear of changes.
func (e *Effect) Follows() bool { return e.Live || e.Conditioned }

func (r *Rules) linkFollowing() {
	each(r.Effects, func(e *Effect) {
		if e.Lifetime == Instant {
			return
		}
		e.Reads = slices.Concat(e.Ongoing.When, e.Removal.When)
		e.Conditioned = len(e.Reads) > 0
		r.HasConditions = r.HasConditions || e.Conditioned
		for _, m := range e.Modifiers {
			if m.Live && !m.Magnitude.Uses(OpHidden) {
				e.Reads = append(e.Reads, m.Magnitude...)
			}
		}
		e.Far = r.follow(e.Reads)
	})
	for id := range r.Abilities {
		if trigger := &r.Abilities[id].Trigger; trigger.On == OnCondition {
			r.Awaiting = append(r.Awaiting, AbilityID(id))
			trigger.Far = r.follow(trigger.When)
		}
	}
	each(r.Units, func(u *Unit) {
		if u.Barrier != nil {
			r.follow(u.Barrier.Require.When)
		}
	})
}

// follow marks what some instructions read. A condition that is kept from clients may read anything.
func (r *Rules) follow(reads []Instr) (far Far) {
	for _, in := range reads {
		switch in.Op {
		case OpAttr:
			r.Attributes[in.Arg].Followed = true
		case OpStacks:
			r.Effects[in.Arg].Followed = true
		case OpAbilityLevel:
			r.FollowsLevels = true
		case OpCount:
			far |= FarCounts
			if !slices.Contains(r.CountedTags, TagID(in.Arg)) {
				r.CountedTags = append(r.CountedTags, TagID(in.Arg))
			}
			r.steps += len(r.CountedTags)
		case OpHidden:
			r.followAll()
		}
		if in.Op.HasSubject() && in.Of > Aim {
			far |= 1 << in.Of
		}
	}
	r.Far |= far
	return far
}

func (r *Rules) followAll() {
	if r.followsAll {
		return
	}
	r.followsAll, r.FollowsLevels = true, true
	each(r.Attributes, func(a *Attribute) { a.Followed = true })
	each(r.Effects, func(e *Effect) { e.Followed = true })
}

func (c *codec) trigger(t *Trigger) {
	last := OnCondition
	if c.r.Format == 1 {
		last = OnTagLost
	}
	bin.Range(c.Coder, &t.On, 0, last)
	if t.On == OnCondition {
		all(c.program, &t.When, &t.Excess)
	} else {
		c.tag(&t.Tag)
	}
}
