package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

func (c *codec) program(p *Program) {
	list(c, (*[]Instr)(p), MaxProgram, c.instr)
	c.Fail(p.Check())
}

func (c *codec) subject(s *Subject) { bin.Range(c.Coder, s, 0, lastSubject) }

func (c *codec) instr(in *Instr) {
	c.opcode(in)
	switch in.Op {
	case OpConst:
		c.Value((*Value)(&in.Arg))
	case OpAttr:
		bin.Index(c.Coder, &in.Arg, len(c.r.Attributes))
	case OpTag:
		bin.Index(c.Coder, &in.Arg, len(c.r.Tags))
	case OpStacks:
		bin.Index(c.Coder, &in.Arg, len(c.r.Effects))
	case OpAbilityLevel:
		bin.Index(c.Coder, &in.Arg, len(c.r.Abilities))
	case OpDistance, OpAngle:
		bin.Index(c.Coder, &in.Arg, len(Subjects))
	case OpCount:
		bin.Index(c.Coder, &in.Arg, len(c.r.Tags))
		bin.Range(c.Coder, &in.Among, 0, Anyone)
	case OpCountNear:
		bin.Range(c.Coder, &in.Arg, None, int64(len(c.r.Tags)-1))
		bin.Range(c.Coder, &in.Among, 0, Anyone)
	case OpTable:
		bin.Index(c.Coder, &in.Arg, len(c.r.Tables))
	case OpCaller:
		bin.Index(c.Coder, &in.Arg, len(c.r.CallerValues))
	case OpCalc:
		bin.Index(c.Coder, &in.Arg, len(c.r.Calculations))
	}
}

// opcode codes an instruction's opcode and subject. A read of an attribute or a tag has a code for the source, and the
// next for the target. For any other subject, opOf and that subject come first.
func (c *codec) opcode(in *Instr) {
	const opOf = 63
	code, last := in.Op, Opcode(opOf)
	if c.r.Format == 1 {
		last = OpSelect
	}
	if in.Of == Target && (in.Op == OpAttr || in.Op == OpTag) {
		code++
	} else if in.Of != Source {
		code = opOf
	}
	bin.Range(c.Coder, &code, 0, last)
	read := Instr{Op: code}
	switch code {
	case opTargetAttr, opTargetTag:
		read = Instr{Op: code - 1, Of: Target}
	case opOf:
		read = *in
		c.subject(&read.Of)
		bin.Range(c.Coder, &read.Op, 0, opcodes-1)
	}
	if read.Op >= opcodes || code == opOf && !read.Op.HasSubject() {
		c.Failf("opcode %d is unknown, or has no subject", read.Op)
	} else if c.Reading() {
		in.Op, in.Of = read.Op, read.Of
	}
}
