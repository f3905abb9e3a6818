package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// scope is the setting in which actions and formulas run.
type scope struct {
	key    Key     // Action and Target are those of the step in hand
	source *Entity // nil when gone or unseen
	team   rules.TeamID
	level  int
	values Values

	target           Target
	origin, aim, dir Vec
	aimed            bool // aim is a place that was asked for
	seen             Tick // targets are rewound to this; 0 for now

	object *Object // carries a snapshot of the source
	effect *Effect // carries the last live values read from it
	live   bool
	depth  int
}

// salt tells apart the formulas that share a key, so that each rolls on its own.
type salt uint64

const (
	saltChance salt = iota << 16
	saltDuration
	saltModifier
	saltShield
	saltCritical
	saltLifesteal
	saltCooldown
	saltCost
	saltValue
	saltCustom
)

// eval runs p. It fails with MissingValue, or on a client with unsure.
func (w *World) eval(p rules.Program, s *scope, target *Entity, salt salt) (Value, Reason) {
	if len(p) == 0 {
		return 0, OK
	}
	if w.Tracer != nil {
		defer w.traceFormula(p, s, target, salt, len(w.results))
	}
	var stack [rules.MaxDepth]Value
	top, rolls := -1, uint64(0)
	for i, in := range p {
		switch in.Op.Operands() {
		case 0:
			v, reason := w.load(in, s, target, uint64(salt)<<8|uint64(i))
			if reason != OK {
				return 0, reason
			}
			top++
			stack[top] = v
		case 1:
			stack[top] = in.Op.Apply(stack[top], 0, 0)
		case 2:
			top--
			if in.Op == rules.OpRandom {
				rolls++
				stack[top] = w.between(s.key, uint64(salt)<<8|rolls, stack[top], stack[top+1])
			} else {
				stack[top] = in.Op.Apply(stack[top], stack[top+1], 0)
			}
		default:
			top -= 2
			stack[top] = in.Op.Apply(stack[top], stack[top+1], stack[top+2])
		}
		if w.Tracer != nil {
			w.results = append(w.results, stack[top])
		}
	}
	return stack[0], OK
}

// evalTicks runs a program that gives a length of time, and rounds it up.
func (w *World) evalTicks(p rules.Program, s *scope, target *Entity, salt salt) (Tick, Reason) {
	v, reason := w.eval(p, s, target, salt)
	return min(max(Tick(v.Ceil().Int()), -rules.MaxTicks), rules.MaxTicks), reason
}

// load pushes one value. site tells apart the Go calculations that share a key.
func (w *World) load(in rules.Instr, s *scope, target *Entity, site uint64) (Value, Reason) {
	switch in.Op {
	case rules.OpConst:
		return Value(in.Arg), OK
	case rules.OpSource:
		return w.readSource(s, rules.AttrID(in.Arg))
	case rules.OpTarget:
		return w.read(target, rules.AttrID(in.Arg))
	case rules.OpSourceTag:
		if s.source == nil && w.mode != Authority {
			return 0, unsure
		}
		return w.readTag(s.source, rules.TagID(in.Arg))
	case rules.OpTargetTag:
		return w.readTag(target, rules.TagID(in.Arg))
	case rules.OpLevel:
		return attributes.FromInt(int64(s.level)), OK
	case rules.OpTable:
		table := w.Rules.Tables[in.Arg]
		return table[min(max(s.level, 1), len(table))-1], OK
	case rules.OpCaller:
		return s.values.get(int(in.Arg))
	case rules.OpCalc:
		if w.mode == Authority {
			return w.calculate(int(in.Arg), s, target, site), OK
		}
	}
	return 0, unsure
}

func (v *Values) get(index int) (Value, Reason) {
	switch {
	case v.Hidden>>index&1 != 0:
		return 0, unsure
	case v.Set>>index&1 == 0:
		return 0, MissingValue
	}
	return v.Of[index], OK
}

// read gives 0 for no entity and for an attribute that it lacks.
func (w *World) read(e *Entity, attr rules.AttrID) (Value, Reason) {
	switch {
	case e == nil || !w.Rules.Units[e.Unit].Has[attr]:
		return 0, OK
	case !w.knows(e, attr) || e.Attrs[attr].unsure:
		return 0, unsure
	}
	return e.Attrs[attr].Current, OK
}

// readsCaptures reports whether the source's attributes come from the launch of an object.
func (s *scope) readsCaptures() bool { return s.object != nil && (!s.live || s.source == nil) }

func (w *World) readSource(s *scope, attr rules.AttrID) (Value, Reason) {
	if s.readsCaptures() {
		if i := slices.Index(w.Rules.Objects[s.object.Def].Captures, attr); i >= 0 && i < len(s.object.Captured) {
			if s.object.unsure {
				return 0, unsure
			}
			return s.object.Captured[i], OK
		}
	}
	switch {
	case s.source != nil:
		return w.read(s.source, attr)
	case w.mode != Authority:
		return 0, unsure
	case s.effect != nil:
		if i := slices.Index(w.Rules.Effects[s.effect.Def].Captures, attr); i >= 0 {
			return s.effect.Captured[i], OK
		}
	}
	return 0, OK
}

func (w *World) readTag(e *Entity, tag rules.TagID) (Value, Reason) {
	if e == nil {
		return 0, OK
	}
	if w.Rules.AnyIs(e.book.unsureTags, []rules.TagID{tag}) {
		return 0, unsure
	}
	return rules.Truth(e.HasTag(tag)), OK
}

// between rolls from a to b in either order, in whole steps if both are whole.
func (w *World) between(key Key, salt uint64, a, b Value) Value {
	low, high := min(a, b), max(a, b)
	step := uint64(1)
	if low%attributes.One == 0 && high%attributes.One == 0 {
		step = attributes.Scale
	}
	return low + Value(step*w.roll(key, salt, uint64(high-low)/step+1))
}

// lucky rolls against a chance from 0 to 1.
func (w *World) lucky(key Key, salt salt, chance Value) bool {
	roll := Value(w.roll(key, uint64(salt)<<8, attributes.Scale))
	if w.Tracer != nil {
		w.Tracer.Note(w, Rolled{Use(salt), roll, chance})
	}
	return roll < chance
}
