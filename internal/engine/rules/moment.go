package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

const (
	// MaxHops bounds a chain.
	MaxHops = 256
	// Endless is the lifetime of an area that lasts until it is removed, or its source leaves.
	Endless = MaxTicks
)

// PlaceID is an index into Rules.Places.
type PlaceID int32

// Course is what a dash or knockback does on its way and at its end.
type Course struct {
	OnContact, OnEnd []ActionID
	Filter           Filter  // whom it makes contact with
	Radius           Program // of contact; empty is the mover's own
	Stops            bool    // at its first contact
}

// Touches reports whether it matters whom the mover meets.
func (c *Course) Touches() bool { return c.Stops || len(c.OnContact) > 0 }

// Chain takes an action or a projectile on from each whom it reaches to the nearest that it has not.
type Chain struct {
	Hops, Range Program
	// KeepsSide limits it to the source's enemies, or to the rest, as its first recipient is.
	KeepsSide bool
}

// Fate is what becomes of an object that is taken out of play before its time.
type Fate uint8

const (
	Remove   Fate = iota // it does nothing more
	Detonate             // it runs its OnEnd
	Reflect              // a projectile flies back, for another source
)

// Handling deals a fate to some kinds of object. An action does so once; an effect or area, to the projectiles that reach it.
type Handling struct {
	Fate      Fate
	Objects   []ObjectID // sorted
	Relations Relations  // of their sources
	Keep      int        // an action spares the newest so many
}

func (h *Handling) Takes(id ObjectID) bool {
	_, listed := slices.BinarySearch(h.Objects, id)
	return listed
}

// Watch is what an area does to those who cross its edge.
type Watch struct {
	OnEnter, OnLeave []ActionID
}

// Steers reports whether a projectile may home: from its launch, or from its first hop.
func (o *Object) Steers() bool { return o.Homing || o.Chain != nil }

// Actions returns all of the object's own.
func (o *Object) Actions() []ActionID {
	if o.Watch == nil {
		return slices.Concat(o.OnHit, o.OnEnd)
	}
	return slices.Concat(o.OnHit, o.OnEnd, o.Watch.OnEnter, o.Watch.OnLeave)
}

// EachFormula visits those of a chain, which may be nil.
func (c *Chain) EachFormula(visit func(*Program)) {
	if c != nil {
		all(visit, &c.Hops, &c.Range)
	}
}

// EachFormula visits those of a course, which may be nil.
func (c *Course) EachFormula(visit func(*Program)) {
	if c != nil {
		visit(&c.Radius)
	}
}

// eachMomentFormula visits those of every chain and course.
func (r *Rules) eachMomentFormula(visit func(*Program)) {
	each(r.Objects, func(o *Object) { o.Chain.EachFormula(visit) })
	each(r.Actions, func(a *Action) {
		a.Chain.EachFormula(visit)
		a.Course.EachFormula(visit)
	})
}

func (r *Rules) linkMoments() {
	note := func(h *Handling, guards bool) {
		if h != nil {
			r.HasGuards = r.HasGuards || guards
			r.HasReflections = r.HasReflections || h.Fate == Reflect
		}
	}
	each(r.Objects, func(o *Object) {
		r.HasWatches = r.HasWatches || o.Watch != nil
		note(o.Guard, true)
	})
	each(r.Effects, func(e *Effect) { note(e.Guard, true) })
	each(r.Actions, func(a *Action) { note(a.Handling, false) })
}

// moments is an appendix: the names of places, and the parts that few entries have, each as a list of those that do.
func (c *codec) moments() {
	r := c.r
	if !c.Reading() && !r.hasMoments() {
		return
	}
	list(c, &r.Places, MaxEntries, c.name)
	parts(c, r.Actions, func(a *Action) **Course { return &a.Course }, c.course)
	parts(c, r.Actions, func(a *Action) **Chain { return &a.Chain }, c.chain)
	parts(c, r.Objects, func(o *Object) **Chain { return &o.Chain }, c.chain)
	parts(c, r.Objects, func(o *Object) **Handling { return &o.Guard }, c.handling)
	parts(c, r.Effects, func(e *Effect) **Handling { return &e.Guard }, c.handling)
}

func (r *Rules) hasMoments() bool {
	return len(r.Places) > 0 ||
		slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Course != nil || a.Chain != nil }) ||
		slices.ContainsFunc(r.Objects, func(o Object) bool { return o.Chain != nil || o.Guard != nil }) ||
		slices.ContainsFunc(r.Effects, func(e Effect) bool { return e.Guard != nil })
}

func (c *codec) checkPlaces() {
	each(c.r.Actions, func(a *Action) {
		if (a.Kind == Remember || a.Kind == ReturnTo) && int(a.Place) >= len(c.r.Places) {
			c.Failf("place %d has no name", a.Place)
		}
	})
}

// parts codes an optional part of a table's entries.
func parts[T, Part any](c *codec, table []T, part func(*T) **Part, code func(*Part)) {
	sparse(c, table, func(entry *T) bool { return *part(entry) != nil }, func(entry *T) { optional(c, part(entry), code) })
}

// optional codes a part that is known to be there.
func optional[Part any](c *codec, part **Part, code func(*Part)) {
	if c.Reading() {
		*part = new(Part)
	}
	code(*part)
}

func (c *codec) course(course *Course) {
	all(c.actions, &course.OnContact, &course.OnEnd)
	c.filter(&course.Filter)
	c.program(&course.Radius)
	c.Flags(&course.Stops)
}

func (c *codec) chain(chain *Chain) {
	all(c.program, &chain.Hops, &chain.Range)
	c.Flags(&chain.KeepsSide)
}

func (c *codec) handling(h *Handling) {
	bin.Range(c.Coder, &h.Fate, 0, Reflect)
	least := ObjectID(0)
	list(c, &h.Objects, len(c.r.Objects), func(id *ObjectID) {
		bin.Range(c.Coder, id, least, ObjectID(len(c.r.Objects)-1))
		least = *id + 1
	})
	bin.Range(c.Coder, &h.Relations, 0, Anyone)
	bin.Range(c.Coder, &h.Keep, 0, MaxEntries)
}

// watch codes what an area that has one adds.
func (c *codec) watch(o *Object) {
	optional(c, &o.Watch, func(w *Watch) { all(c.actions, &w.OnEnter, &w.OnLeave) })
	bin.Range(c.Coder, &o.MaxHits, 0, MaxEntries)
}
