package rules

import "github.com/gasmirror/gasmirror/attributes"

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
