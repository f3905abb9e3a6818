package explain

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func (t *tracer) rolled(s *span, r core.Rolled) {
	var step *node
	switch {
	case r.Use == core.ForCritical && r.Roll < r.Chance:
		step = s.at.add(Number, "a critical hit: the roll was %v, below %v", r.Roll, r.Chance)
	case r.Use == core.ForCritical:
		step = s.at.add(Number, "no critical hit: the roll was %v, and had to be below %v", r.Roll, r.Chance)
	case r.Roll < r.Chance:
		step = s.at.add(Number, "its chance came up: the roll was %v, below %v", r.Roll, r.Chance)
	case r.Use == core.ForActionChance:
		s.roll = r
	default:
		s.effect.roll = r // for the refusal
	}
	step.with("roll", r.Roll).with("chance", r.Chance)
}

// modifying tells the amount of a modifier, unless its formula has just said the same.
func (t *tracer) modifying(s *span, m core.Modifying) {
	a := s.effect
	formula, told := a.magnitudes[m.Index]
	text := t.modifier(a.def, m.Index) + ": "
	switch {
	case told && formula != m.Magnitude:
		text += fmt.Sprintf("%v * %v for the critical hit = %v", formula, a.multiplier, m.Amount)
	case m.Stacks > 1:
		text += fmt.Sprintf("%v with %d stacks = %v", m.Magnitude, m.Stacks, m.Amount)
	case told:
		return
	default:
		text += m.Amount.String()
	}
	s.at.add(Number, "%s", text).with("value", m.Amount)
}

func (t *tracer) modifier(def *rules.Effect, index int) string {
	m := &def.Modifiers[index]
	return fmt.Sprintf("%v %s", m.Op, t.attr(m.Attr))
}

func (t *tracer) absorbed(s *span, a core.Absorbed) {
	left := a.Effect.Shield.Sub(a.Taken)
	s.story.highlight("%s shielded %s", t.w.Rules.Effects[a.Effect.Def].Name, t.who(a.Carrier.ID))
	s.at.add(Number, "%s absorbed %v, and has %v left", t.effectName(a.Effect), a.Taken, left).
		with("absorbed", a.Taken).linking(t.guid(a.Effect.Key.Activation))
	own := t.instanceSpot(a.Effect)
	own.at.repeat(Number, "it absorbed %v of %s, and has %v left", a.Taken, t.whose(s.spot), left).with("value", a.Taken).linking(t.guid(s.by))
}

func (t *tracer) rebase(s *span, r core.Rebased) {
	e, name := r.Entity, t.attr(r.Attr)
	before, after := e.Attrs[r.Attr].Base, r.Bounds.Clamp(r.Wanted)
	if after != before {
		t.rebased[slot{e.ID, r.Attr}] = true
	}
	if r.Attr == t.w.Rules.Life && after < before {
		t.blows[e.ID] = s.spot
	}
	if s.story == nil {
		return
	}
	change := after.Sub(before)
	s.story.total(e.ID, t.who(e.ID), name, change)
	if _, paying := s.of.(core.Paying); paying {
		s.story.paid[name] = s.story.paid[name].Sub(change)
	}
	step := t.change(s.at, Change, e, r.Attr, before, after)
	if step != nil && after != r.Wanted {
		step.say("%s, not %v: %s", step.Text, r.Wanted, t.bound(e, r.Attr, after, r.Wanted > after)).with("wanted", r.Wanted)
	}
}

func (t *tracer) change(at *node, kind Kind, e *core.Entity, attr rules.AttrID, before, after core.Value) *node {
	name := t.attr(attr)
	label := name
	if kind == Current {
		label = "current " + name
	}
	return at.add(kind, "%s's %s %v -> %v (%s)", t.who(e.ID), label, before, after, signed(after.Sub(before))).
		about(e.ID, name).with("before", before).with("after", after)
}

// bound names the maximum or minimum that holds an attribute at a value.
func (t *tracer) bound(e *core.Entity, attr rules.AttrID, at core.Value, upper bool) string {
	def := &t.w.Rules.Attributes[attr]
	which, others := "minimum", def.MinOf
	if upper {
		which, others = "maximum", def.MaxOf
	}
	for _, other := range others {
		if t.w.Has(e, other) && e.Attrs[other].Current == at {
			return fmt.Sprintf("its %s is %s, %v", which, t.attr(other), at)
		}
	}
	return fmt.Sprintf("its %s is %v", which, at)
}

// currentChanged tells a current value, unless it only follows a base that has been told.
func (t *tracer) currentChanged(s *span, ev *core.Event) {
	e, attr := t.w.Entity(ev.Entity), rules.AttrID(ev.Def)
	follows := t.rebased[slot{e.ID, attr}] && ev.Value == e.Attrs[attr].Base
	delete(t.rebased, slot{e.ID, attr})
	if !follows && s.at.live() {
		t.change(s.at, Current, e, attr, ev.Old, ev.Value).attach(t.makeup(e, attr)...)
	}
}

// makeup tells the base and modifiers behind a current value, or nothing if it is just the base.
func (t *tracer) makeup(e *core.Entity, attr rules.AttrID) (parts []*node) {
	for i := range e.Effects {
		fx := &e.Effects[i]
		def := &t.w.Rules.Effects[fx.Def]
		for j, m := range def.Modifiers {
			if m.Attr != attr || !fx.Active() || !def.Contributes() {
				continue
			}
			amount := m.Op.Stack(fx.Magnitudes[j], fx.Stacks)
			step := draft(Number, "%v %v from %s", m.Op, amount, t.effectName(fx))
			if fx.Stacks > 1 {
				step.say("%s (%v with %d stacks)", step.Text, fx.Magnitudes[j], fx.Stacks)
			}
			parts = append(parts, step.about(fx.Key.Entity, def.Name).with(m.Op.String(), amount).linking(t.guid(fx.Key.Activation)))
		}
	}
	if len(parts) == 0 {
		return nil
	}
	a := e.Attrs[attr]
	parts = append([]*node{draft(Number, "base %v", a.Base).with("base", a.Base)}, parts...)
	if free := t.w.Unclamped(e, attr); free != a.Current {
		parts = append(parts, draft(Number, "these give %v, but %s", free, t.bound(e, attr, a.Current, free > a.Current)).with("wanted", free))
	}
	return parts
}
