package core

import (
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
	party            EntityID // that was aimed at or hit, or set off a trigger
	origin, aim, dir Vec
	aimed            bool // aim is a place that was asked for
	seen             Tick // targets are rewound to this; 0 for now

	object   *Object // carries a snapshot of the source
	effect   *Effect // whose later formulas these are
	live     bool
	depth    int
	anchored bool         // the origin is a place on a motion's way, and does not follow the source
	blocked  bool         // a wall ended that motion
	chain    *rules.Chain // whose hops are under way
	hop      int
	stay     uint32 // in an area, which has just begun
	failure  Reason // of the action's caller values
}

// Salt says what a formula or roll is for, so that those which share a key each roll on their own.
type Salt uint64

const (
	ForChance Salt = iota << 16
	ForDuration
	ForModifier
	ForShield
	ForCritical // index 1 is the multiplier
	ForLifesteal
	ForCooldown
	ForCost
	ForValue
	ForCustom
	ForCondition
	ForBranch // an action's condition
	ForActionChance
	ForTrigger
	ForChain // index 1 is the range
	ForCourse
	ForSpawn
)

// operand is a value on the machine's stack. Both sides of a choice are worked
// out, so a division by zero counts only if it reaches the result.
type operand struct {
	value     Value
	undefined bool
}

// eval runs p. It fails with MissingValue or DividedByZero, or on a client with unsure.
func (w *World) eval(p rules.Program, s *scope, target *Entity, salt Salt) (_ Value, failure Reason) {
	if len(p) == 0 {
		return 0, OK
	}
	if w.Tracer != nil {
		defer w.traceFormula(p, s, target, salt, len(w.results), &failure)
	}
	var stack [rules.MaxDepth]operand
	top, rolls := -1, uint64(0)
	for i, in := range p {
		top += 1 - in.Op.Operands()
		switch a := &stack[top]; in.Op.Operands() {
		case 0:
			v, reason := w.load(in, s, target, uint64(salt)<<8|uint64(i))
			if reason != OK {
				return 0, reason
			}
			*a = operand{value: v}
		case 1:
			if in.Op != rules.OpCountNear {
				a.value = in.Op.Apply(a.value, 0, 0)
			} else if a.value, failure = w.countNear(in, s, a.value); failure != OK {
				return 0, failure
			}
		case 2:
			b := stack[top+1]
			a.undefined = undefined(in.Op, *a, b)
			if in.Op == rules.OpRandom {
				rolls++
				a.value = w.between(s.key, uint64(salt)<<8|rolls, a.value, b.value)
			} else {
				a.value = in.Op.Apply(a.value, b.value, 0)
			}
		default:
			chosen := stack[top+2]
			if a.value != 0 {
				chosen = stack[top+1]
			}
			*a = operand{value: chosen.value, undefined: chosen.undefined || a.undefined}
		}
		if w.Tracer != nil {
			w.results = append(w.results, stack[top].value)
		}
	}
	if stack[0].undefined {
		return 0, DividedByZero
	}
	return stack[0].value, OK
}

// undefined reports whether an operator has no result for its two operands.
func undefined(op rules.Opcode, a, b operand) bool {
	decides := func(x operand) bool {
		shortCircuits := op == rules.OpAnd && x.value == 0 || op == rules.OpOr && x.value != 0
		return shortCircuits && !x.undefined
	}
	if decides(a) || decides(b) {
		return false
	}
	return a.undefined || b.undefined || op == rules.OpDiv && b.value == 0
}

// failed reports whether a reason is a formula's lack of a value.
func failed(reason Reason) bool { return reason == MissingValue || reason == DividedByZero }

// probe returns why a formula that will be needed later has no value, or else OK. Only a failure is traced.
func (w *World) probe(p rules.Program, s *scope, target *Entity, salt Salt) Reason {
	if !p.MayFail() {
		return OK
	}
	tracer := w.Tracer
	w.Tracer = nil
	_, reason := w.eval(p, s, target, salt)
	w.Tracer = tracer
	if !failed(reason) {
		return OK
	}
	if tracer != nil {
		w.eval(p, s, target, salt)
	}
	return reason
}

// reportFailure tells of a formula that failed where there is nothing left to refuse.
func (w *World) reportFailure(reason Reason, s *scope, e *Entity) {
	if failed(reason) {
		w.Emit(Event{Kind: FormulaFailed, Entity: idOf(e), Other: s.key.Entity, Key: s.key, Reason: reason})
	}
}

// evalTicks runs a program that gives a length of time, and rounds it up.
func (w *World) evalTicks(p rules.Program, s *scope, target *Entity, salt Salt) (Tick, Reason) {
	v, reason := w.eval(p, s, target, salt)
	return min(max(Tick(v.Ceil().Int()), -rules.MaxTicks), rules.MaxTicks), reason
}

// load pushes one value. site tells apart the Go calculations that share a key.
func (w *World) load(in rules.Instr, s *scope, target *Entity, site uint64) (Value, Reason) {
	switch in.Op {
	case rules.OpConst:
		return Value(in.Arg), OK
	case rules.OpAttr, rules.OpTag, rules.OpStacks, rules.OpAbilityLevel:
		return w.readSubject(in, s, target)
	case rules.OpDistance, rules.OpAngle:
		return w.compare(in, s, target)
	case rules.OpCount:
		return w.countAll(in, s)
	case rules.OpHop:
		return attributes.FromInt(int64(s.hop)), OK
	case rules.OpBlocked:
		return rules.Truth(s.blocked), OK
	case rules.OpLevel:
		return attributes.FromInt(int64(s.level)), OK
	case rules.OpTable:
		table := w.Rules.Tables[in.Arg]
		return table[min(max(s.level, 1), len(table))-1], OK
	case rules.OpCaller:
		return w.readValue(&s.values, int(in.Arg))
	case rules.OpCalc:
		if w.mode == Authority {
			return w.calculate(int(in.Arg), s, target, site), OK
		}
	}
	return 0, unsure
}

func (w *World) readValue(values *Values, name int) (Value, Reason) {
	v, set := values.Get(name)
	switch {
	case !set && name == w.Rules.Held: // nothing was held
	case !set:
		return 0, MissingValue
	case w.unknown(v):
		return 0, unsure
	}
	return v.Value, OK
}

// unknown reports whether a caller value is kept from this world.
func (w *World) unknown(v CallerValue) bool { return v.Secrecy == Hidden && w.mode != Authority }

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
func (w *World) lucky(key Key, salt Salt, chance Value) bool {
	roll := Value(w.roll(key, uint64(salt)<<8, attributes.Scale))
	note(w, Rolled{salt, roll, chance})
	return roll < chance
}
