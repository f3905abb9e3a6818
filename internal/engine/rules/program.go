package rules

import (
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
)

// Program is a formula for a stack machine over fixed-point values. Truth is 1
// and falsehood 0. An empty program stands for "not set".
type Program []Instr

type Instr struct {
	Op    Opcode
	Of    Subject   // if the opcode has one
	Among Relations // whom a count takes in
	Arg   int64
}

type Opcode uint8

const (
	// These push one value.
	OpConst      Opcode = iota // Arg, as a raw Value
	OpAttr                     // the subject's current value of attribute Arg
	opTargetAttr               // see codec.opcode
	OpTag                      // whether the subject owns tag Arg
	opTargetTag                // see codec.opcode
	OpLevel
	OpTable  // Tables[Arg] at the level; the last entry serves higher levels
	OpCaller // caller value Arg
	OpCalc   // Go calculation Arg
	OpHidden // what a client has in place of a secret formula

	// These replace the top value.
	OpNeg
	OpAbs
	OpFloor
	OpCeil
	OpNot
	OpSecret // leaves the value as it is and keeps the formula from clients

	// These replace the top two.
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMin
	OpMax
	OpLess
	OpLessEq
	OpEq
	OpAnd
	OpOr
	OpRandom // between the two, inclusive; whole if both are

	// OpSelect replaces condition, then, else.
	OpSelect

	// OpCountNear replaces a radius by how many with tag Arg, or for None with a life, are within it of the source.
	OpCountNear

	// The rest push one value.
	OpCount        // how many in the world own tag Arg
	OpStacks       // the subject's stacks of effect Arg
	OpAbilityLevel // its level in ability Arg
	OpDistance     // from it to the subject Arg
	OpAngle        // from its facing to that one
	OpHop          // how many hops a chain has made
	OpBlocked      // whether a wall ended the motion whose OnEnd runs

	opcodes // how many there are
)

const (
	MaxProgram = 256 // instructions
	MaxDepth   = 16  // values on the stack
)

func Constant(v Value) Program { return Program{{Op: OpConst, Arg: int64(v)}} }

// Const returns the program's value if it is a plain constant.
func (p Program) Const() (Value, bool) {
	if len(p) == 1 && p[0].Op == OpConst {
		return Value(p[0].Arg), true
	}
	return 0, false
}

func (p Program) Uses(op Opcode) bool {
	return slices.ContainsFunc(p, func(in Instr) bool { return in.Op == op })
}

// Operands is how many values the instruction takes from the stack.
func (op Opcode) Operands() int {
	switch {
	case op == OpCountNear:
		return 1
	case op <= OpHidden || op > OpSelect:
		return 0
	case op <= OpSecret:
		return 1
	case op <= OpRandom:
		return 2
	}
	return 3
}

// HasSubject reports whether the instruction reads something of an entity's.
func (op Opcode) HasSubject() bool {
	return op == OpAttr || op == OpTag || op == OpStacks || op == OpAbilityLevel || op.Measures()
}

// Check reports whether the program fits the machine and leaves one value.
func (p Program) Check() error {
	if len(p) > MaxProgram {
		return errors.New("the formula is too long")
	}
	depth := 0
	for _, in := range p {
		if depth < in.Op.Operands() {
			return errors.New("the formula lacks an operand")
		}
		depth += 1 - in.Op.Operands()
		if depth > MaxDepth {
			return errors.New("the formula is nested too deeply")
		}
	}
	if depth > 1 {
		return errors.New("the formula leaves more than one value")
	}
	return nil
}

// secret reports whether clients must not be told the formula.
func (r *Rules) secret(p Program) bool {
	return slices.ContainsFunc(p, func(in Instr) bool {
		switch in.Op {
		case OpCount, OpCountNear, OpRandom, OpCalc, OpSecret, OpHidden:
			return true
		case OpAttr:
			return r.Attributes[in.Arg].Visibility == ServerOnly
		}
		return false
	})
}

// secretModifier also counts any change to an attribute that no client is sent.
func (r *Rules) secretModifier(m *Modifier) bool {
	return r.secret(m.Magnitude) || r.Attributes[m.Attr].Visibility == ServerOnly
}

// sourceReads adds the source attributes that p reads to list.
func (p Program) sourceReads(list []AttrID) []AttrID {
	for _, in := range p {
		if in.Op == OpAttr && in.Of == Source && !slices.Contains(list, AttrID(in.Arg)) {
			list = append(list, AttrID(in.Arg))
		}
	}
	return list
}

// MayFail reports whether the program can be left with no value: it divides, or reads a caller value.
func (p Program) MayFail() bool { return p.Uses(OpDiv) || p.Uses(OpCaller) }

// Reads reports whether the program reads a caller value.
func (p Program) Reads(name int) bool {
	return slices.Contains(p, Instr{Op: OpCaller, Arg: int64(name)})
}

// CallerReads yields the caller values that the program reads.
func (p Program) CallerReads(yield func(name int) bool) {
	for _, in := range p {
		if in.Op == OpCaller && !yield(int(in.Arg)) {
			return
		}
	}
}

// Apply works out an instruction that needs nothing but its operands, which come first to last.
func (op Opcode) Apply(a, b, c Value) Value {
	switch op {
	case OpNeg:
		return a.Neg()
	case OpAbs:
		return a.Abs()
	case OpFloor:
		return a.Floor()
	case OpCeil:
		return a.Ceil()
	case OpNot:
		return Truth(a == 0)
	case OpSecret:
		return a
	case OpAdd:
		return a.Add(b)
	case OpSub:
		return a.Sub(b)
	case OpMul:
		return a.Mul(b)
	case OpDiv:
		return a.Div(b)
	case OpMin:
		return min(a, b)
	case OpMax:
		return max(a, b)
	case OpLess:
		return Truth(a < b)
	case OpLessEq:
		return Truth(a <= b)
	case OpEq:
		return Truth(a == b)
	case OpAnd:
		return Truth(a != 0 && b != 0)
	case OpOr:
		return Truth(a != 0 || b != 0)
	}
	if a != 0 { // OpSelect
		return b
	}
	return c
}

func Truth(b bool) Value {
	if b {
		return attributes.One
	}
	return 0
}
