package core

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Tracer hears how an authoritative world reaches its results. It may read the
// world, must change nothing, and must not keep what a pointer or slice refers to.
//
// Spans and facts hold copies of what is on the stack: a pointer to it would
// move it to the heap even with no Tracer.
type Tracer interface {
	// Enter opens one of the spans below, inside those that are open.
	Enter(w *World, span any) (leave func())
	// Note reports an Event or one of the facts below.
	Note(w *World, fact any)
}

// enterSpan tells the Tracer, if there is one. It is generic so that nothing is boxed when there is none.
func enterSpan[Span any](w *World, span Span) (leave func()) {
	if w.Tracer == nil {
		return leaveNothing
	}
	return w.Tracer.Enter(w, span)
}

// note is the same for a fact.
func note[Fact any](w *World, fact Fact) {
	if w.Tracer != nil {
		w.Tracer.Note(w, fact)
	}
}

// leaveNothing is no literal, since one in a generic function is allocated.
func leaveNothing() {}

// The spans.
type (
	// Deciding holds a request's checks and all that follows in its operation.
	Deciding struct {
		Request
		Rewound Tick // to which targets are taken back; 0 for not at all
		Claims  bool // its place is heeded
		From    Route
	}
	Starting struct{ Request }
	// Continuing holds the timers of a running ability.
	Continuing struct{ Activation }
	Pulsing    struct{ Activation }
	Paying     struct{ Cost []rules.Cost }
	// Ending holds the End of a Go ability.
	Ending struct{ Activation }
	// Walking holds the end of an ability that a step cancels.
	Walking struct{}
	// Shaping holds a Searched and the action on those found.
	Shaping  struct{}
	Applying struct {
		Key    Key
		Def    rules.EffectID
		Level  int
		Target *Entity
	}
	Executing  Instance
	Expiring   Instance
	Shortening struct {
		Entity *Entity
		Tag    rules.TagID
	}
	// Acting holds a tick of an object, and Sweeping a pulse of an area.
	Acting   struct{ Object *Object }
	Sweeping struct{ Object *Object }
	Hitting  struct {
		Object *Object
		Entity *Entity
	}
)

// Route is the way by which a request comes to its checks.
type Route uint8

const (
	FromQueue Route = iota // or straight from the server
	FromBuffer
	FromTrigger // it is the oldest Triggered that has yet to run
)

type Instance struct {
	Carrier *Entity
	Effect  *Effect
}

// The facts.
type (
	// Received comes before a client's request is queued, or dropped as a repeat.
	Received struct{ Request }
	// Held is a request that waits for what a late one before it set going.
	Held struct{ Reason Reason }
	// Limited is a claim of a place, with how far it got.
	Limited struct {
		Entity     *Entity
		Wanted, To Vec
		Allowance  Value
		Ceiling    Value
		Reason     Reason
	}
	// Short says that a cost would take a base value below its floor.
	Short struct {
		Attr        rules.AttrID
		Need, Floor Value
	}
	// Aimed comes before a target is checked. Target is 0 for a point.
	Aimed struct {
		Target   EntityID
		From, To Vec
	}
	// Rechecked is the result of the checks at a pulse, or at the end of a cast or channel.
	Rechecked struct{ Reason Reason }
	Searched  struct {
		Source      EntityID
		Team        rules.TeamID
		Center, Dir Vec
		Query
		Rewound Tick
		Found   []EntityID
	}
	// Flew is a leg of a flight, before its hits. A wall cut it short if Stopped.
	Flew struct {
		Object *Object
		Leg
		Stopped bool
		Found   []EntityID
	}
	// Skipped is a recipient that failed an action's filter or chance.
	Skipped struct {
		Source EntityID
		Team   rules.TeamID
		Action rules.ActionID
		Entity *Entity
		Reason Reason // BadTarget for its team, TargetTags, Chance, or a formula's failure
	}
	Pushed struct {
		Entity     *Entity
		Offset, To Vec
		Length     Tick
	}
	// Evaluated is a formula. Results has the value after each instruction, and
	// stops short before one that reads a missing caller value.
	Evaluated struct {
		Program        rules.Program
		Failure        Reason // MissingValue, DividedByZero or OK
		Results        []Value
		Use            Salt
		Index          int // of the modifier, cost, cooldown or caller value
		Key            Key
		Level          int
		Source, Target *Entity
		Subjects       [len(rules.Subjects)]*Entity
		Launched       *Object // whose captures stand for the source's attributes
		Effect         *Effect // the instance that it is read again for
	}
	// Rolled succeeds if Roll is below Chance.
	Rolled struct {
		Use          Salt
		Roll, Chance Value
	}
	// Modifying comes before a modifier executes. Amount is its Magnitude over all stacks.
	Modifying struct {
		Index, Stacks     int
		Magnitude, Amount Value
	}
	// Absorbed comes before the shield loses Taken.
	Absorbed struct {
		Instance
		Taken Value
	}
	// Rebased comes before a base value becomes Wanted, clamped to Bounds.
	Rebased struct {
		Entity *Entity
		Attr   rules.AttrID
		Wanted Value
		Bounds attributes.Bounds
	}
	// Inhibited follows a change of an instance's inhibition, either way.
	Inhibited Instance
	// Triggered says that an ability will be tried when the work in hand is done.
	Triggered struct {
		Entity  *Entity
		Ability rules.AbilityID
	}
)

func (w *World) deciding(e *Entity, r *Request, from Route) Deciding {
	return Deciding{Request: *r, From: from, Rewound: w.rewound(r), Claims: r.Held || e.takesClaims(r.Warps)}
}

// traceFormula reports the results that eval has noted from an index on.
func (w *World) traceFormula(p rules.Program, s *scope, target *Entity, salt Salt, from int, failure *Reason) {
	const indexes = 1<<16 - 1
	f := Evaluated{
		Program: p, Failure: *failure, Results: w.results[from:], Use: salt &^ indexes, Index: int(salt & indexes),
		Key: s.key, Level: s.level, Source: s.source, Target: target,
	}
	for who := range f.Subjects {
		f.Subjects[who], _ = w.subject(rules.Subject(who), s, target)
	}
	if s.effect != nil && !s.effect.Gone { // the actions of one that expired apply others
		f.Effect = s.effect
	}
	if s.readsCaptures() {
		f.Launched = s.object
	}
	w.Tracer.Note(w, f)
	w.results = w.results[:from]
}

func (w *World) traceAim(s *scope, target EntityID) {
	if w.Tracer == nil {
		return
	}
	aim := Aimed{Target: target, From: s.origin, To: s.target.Vec}
	if e := w.byID[target]; e != nil {
		aim.To = w.positionSeen(s, e)
	}
	w.Tracer.Note(w, aim)
}

// Around appends a superset of the entities, the dead too, that could have been
// within radius of center, now or as a rewind sees them.
func (w *World) Around(dst []*Entity, center Vec, radius Value) []*Entity {
	return w.grid.Near(dst, center, radius.Add(w.Rules.MaxRadius).Add(maxRewindDistance))
}

// Seen returns where a caster, whose targets are rewound to a tick, saw e.
func (w *World) Seen(caster EntityID, tick Tick, e *Entity) Vec {
	return w.positionSeen(&scope{source: w.byID[caster], seen: tick}, e)
}

// Unclamped returns what e's base and modifiers make of an attribute, before its bounds.
func (w *World) Unclamped(e *Entity, attr rules.AttrID) Value {
	// A Tracer may ask while w.sums is in use.
	apart := World{Rules: w.Rules, sums: make([]attributes.Aggregator, len(w.sums))}
	return apart.aggregate(e)[attr].Result(e.Attrs[attr].Base)
}
