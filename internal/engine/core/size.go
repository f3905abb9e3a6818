package core

import (
	"cmp"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A size that a formula gives is worked out where it is used: a range at each check of a target, a shape at its search,
// a distance or level for each recipient, and an object's sizes once, at its launch.

// ForSize is the salt of sizes, whose index is the rules.Size.
const ForSize Salt = 32 << 16

func (w *World) evalSize(p rules.Program, size rules.Size, s *scope, target *Entity) (Value, Reason) {
	v, reason := w.eval(p, s, target, ForSize+Salt(size))
	return size.Fit(v), reason
}

// measure puts into x what the formulas give, or returns why one has no value.
func (w *World) measure(x *rules.Extent, formulas []rules.Varying, s *scope, target *Entity) Reason {
	for _, varying := range formulas {
		v, reason := w.evalSize(varying.Formula, varying.Size, s, target)
		if reason != OK {
			return reason
		}
		x.Set(varying.Size, v)
	}
	return OK
}

// shapeQuery returns an action's search. It reports false if there is none to make, and then has dealt with the cause.
func (w *World) shapeQuery(outer *scope, id rules.ActionID) (Query, bool) {
	action := &w.Rules.Actions[id]
	x := action.Extent()
	if len(action.VaryingShape) > 0 {
		s := *outer
		s.key.Action = id
		if reason := w.measure(&x, action.VaryingShape, &s, w.firstTarget(&s)); reason != OK {
			w.skipUnsized(&s, reason, s.source, func(d doubter) { d.action(id, s.target) })
			return Query{}, false
		}
	}
	return Query{Shape: x.Shape, Filter: action.Searched(), Limit: max(x.Limit, 0), ThroughWalls: action.ThroughWalls}, x.Limit != 0
}

// skipUnsized leaves out a step whose size has no value, or one that only the server knows.
func (w *World) skipUnsized(s *scope, reason Reason, e *Entity, doubt func(doubter)) {
	if reason == unsure {
		doubt(w.doubter(s.source, firm))
	}
	w.reportFailure(reason, s, e)
}

// launchSizes appends the sizes that a new object takes with it. e is whom it is launched at, if anyone.
func (w *World) launchSizes(sizes []Value, def *rules.Object, s *scope, e *Entity) ([]Value, Reason) {
	for _, varying := range def.Varying {
		v, reason := w.evalSize(varying.Formula, varying.Size, s, e)
		if reason != OK {
			return sizes, reason
		}
		sizes = append(sizes, v)
	}
	return sizes, OK
}

// Extent returns the sizes of a projectile or area.
func (w *World) Extent(o *Object) rules.Extent { return w.Rules.ObjectExtent(o.Def, o.Sizes) }

// rangeTo returns an ability's range to one target, which is nil for a point. 0 is unlimited.
func (w *World) rangeTo(s *scope, want *rules.Targeting, target *Entity) (Value, Reason) {
	if len(want.RangeFormula) == 0 {
		return want.Range, OK
	}
	return w.evalSize(want.RangeFormula, rules.SizeRange, s, target)
}

// stock returns how many charges of an ability e can hold. A client that cannot know takes it that one is left.
// A formula with no value gives none.
func (w *World) stock(e *Entity, ability rules.AbilityID) (charges int, known bool) {
	def := &w.Rules.Abilities[ability]
	if len(def.ChargesFormula) == 0 {
		return def.Charges, true
	}
	tracer := w.Tracer
	w.Tracer = nil
	s := scope{key: Key{Activation: Activation{Entity: e.ID}}, source: e, team: e.Team, level: max(w.Level(e, ability), 1)}
	v, reason := w.evalSize(def.ChargesFormula, rules.SizeCharges, &s, e)
	w.Tracer = tracer
	if reason == unsure {
		return e.ChargesOf(ability).Spent + 1, false
	}
	return int(v.Int()), true
}

// refillWait returns how long until e has a charge of an ability that uses them.
func (w *World) refillWait(e *Entity, ability rules.AbilityID) Tick {
	stock, _ := w.stock(e, ability)
	if stock == 0 {
		return rules.MaxTicks
	}
	return e.ChargesOf(ability).Wait(w.Tick, stock, w.Rules.Abilities[ability].Tolerance)
}

func (w *World) doubtsStock(e *Entity, ability rules.AbilityID) bool {
	_, known := w.stock(e, ability)
	return !known
}

// The rest answers code outside the engine, on the server or in a client's view, and changes nothing. Where a formula
// has no value, or this world cannot know it, the answer is the most that the size can be. target may be nil.
// An ability with a hold counts as held for as long as it has been, or else for as long as it can be.

// RangeOf returns the range that e's ability has now. 0 is unlimited.
func (w *World) RangeOf(e *Entity, ability rules.AbilityID, target *Entity) Value {
	want := &w.Rules.Abilities[ability].Target
	if len(want.RangeFormula) == 0 {
		return want.Range
	}
	defer w.inquire()()
	s := w.inquiryScope(e, ability, target)
	if v, reason := w.rangeTo(&s, want, target); reason == OK {
		return v
	}
	return want.Range
}

// StockOf returns how many charges of an ability e can hold now, or 0 if it uses none.
func (w *World) StockOf(e *Entity, ability rules.AbilityID) int {
	if def := &w.Rules.Abilities[ability]; len(def.ChargesFormula) == 0 {
		return def.Charges
	}
	defer w.inquire()()
	stock, _ := w.stock(e, ability)
	return stock
}

// ExtentOf returns the sizes that an action of e's ability would have now, and those of the object that it would make.
func (w *World) ExtentOf(e *Entity, ability rules.AbilityID, action *rules.Action, target *Entity) (own, object rules.Extent) {
	defer w.inquire()()
	s := w.inquiryScope(e, ability, target)
	own = action.Extent()
	w.measure(&own, action.VaryingShape, &s, target)
	if w.measure(&own, action.Varying, &s, target) == OK {
		s.level = cmp.Or(own.Level, s.level)
	}
	if action.Kind != rules.CreateObject {
		return own, object
	}
	w.assign(&s, action, target)
	sizes, _ := w.launchSizes(nil, &w.Rules.Objects[action.Object], &s, target)
	return own, w.Rules.ObjectExtent(action.Object, sizes)
}

// inquire makes the world read its state as it stands, with no tracer and no doubts, until the result is called.
func (w *World) inquire() (done func()) {
	tracer, mode := w.Tracer, w.mode
	w.Tracer = nil
	if mode == Predict {
		w.mode = Derive
	}
	return func() { w.Tracer, w.mode = tracer, mode }
}

func (w *World) inquiryScope(e *Entity, ability rules.AbilityID, target *Entity) scope {
	r := Request{Activation: Activation{Entity: e.ID}, Ability: ability}
	if target != nil {
		r.Target = At(target.ID)
		r.Target.Vec = target.Position
	}
	s := w.castScope(e, &r, max(w.Level(e, ability), 1))
	if w.Rules.Abilities[ability].Holds() {
		w.setHeld(&s.values, w.heldForInquiry(&s, ability))
	}
	return s
}
