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

// opcode codes an instruction's opcode and subject.
func (c *codec) opcode(in *Instr) {
	if c.r.Format == 1 {
		c.firstOpcode(in)
		return
	}
	bin.Range(c.Coder, &in.Op, 0, opcodes-1)
	if in.Op == opTargetAttr || in.Op == opTargetTag {
		c.Failf("opcode %d is only in rules of format 1", in.Op)
	}
	if in.Op.HasSubject() {
		c.subject(&in.Of)
	}
}

// firstOpcode is for format 1, where a read of the target has the opcode after that of the source.
func (c *codec) firstOpcode(in *Instr) {
	code := in.Op + Opcode(in.Of)
	bin.Range(c.Coder, &code, 0, OpSelect)
	if !c.Reading() {
		return
	}
	in.Op = code
	if code == opTargetAttr || code == opTargetTag {
		in.Op, in.Of = code-1, Target
	}
}
