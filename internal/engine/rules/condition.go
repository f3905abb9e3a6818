package rules

import "slices"

// Requirement passes when all of All and none of Not are owned, and When is empty or gives other than 0.
type Requirement struct {
	All, Not []TagID
	When     Program
}

func (q *Requirement) Empty() bool { return len(q.All) == 0 && len(q.Not) == 0 && len(q.When) == 0 }

// Branches returns the actions that an action may run in its own place.
func (a *Action) Branches() []ActionID { return slices.Concat(a.Do, a.Else) }

// Searched returns the filter by which an action finds its recipients, if it looks for them.
// One with an else also finds those who fail its requirement.
func (a *Action) Searched() Filter {
	f := a.Filter
	if len(a.Else) > 0 {
		f.Require, f.OrDead = Requirement{}, slices.Contains(f.Require.All, TagDead)
	}
	return f
}

// AsksOfAim reports whether an ability's own condition depends on its target, and so is asked after that is checked.
func (a *Ability) AsksOfAim() bool {
	ofAim := func(in Instr) bool { return in.Mentions(Target) || in.Mentions(Aim) }
	return a.Target.Kind != TargetSelf && slices.ContainsFunc(a.Require.When, ofAim)
}

// Mentions reports whether an instruction depends on a subject.
func (in Instr) Mentions(who Subject) bool {
	return in.Op.HasSubject() && in.Of == who || in.Op.Measures() && Subject(in.Arg) == who
}

// Measures reports whether an instruction compares the places of two subjects.
func (op Opcode) Measures() bool { return op == OpDistance || op == OpAngle }

// Spatial reports whether the program depends on where anyone is.
func (p Program) Spatial() bool {
	return slices.ContainsFunc(p, func(in Instr) bool { return in.Op.Measures() || in.Op == OpCountNear })
}

// Polled reports whether the program can change with nothing to say so. A live one is read only when its effect executes.
func (p Program) Polled() bool { return p.Uses(OpCalc) || p.Spatial() }

// hideChance leaves clients only whether a chance is a certainty.
func hideChance(p *Program) {
	if chance, _ := p.Const(); len(*p) > 0 && chance < one {
		*p = Constant(0)
	}
}

// eachCondition visits the formula of every requirement in the rules.
func (r *Rules) eachCondition(visit func(*Program)) {
	each(r.Effects, func(e *Effect) { all(visit, &e.Application.When, &e.Ongoing.When, &e.Removal.When) })
	each(r.Abilities, func(a *Ability) {
		all(visit, &a.Require.When, &a.Target.Filter.Require.When, &a.Trigger.When, &a.Trigger.Excess)
	})
	each(r.Objects, func(o *Object) { visit(&o.Filter.Require.When) })
	each(r.Units, func(u *Unit) {
		if u.Barrier != nil {
			visit(&u.Barrier.Require.When)
		}
		if u.Use != nil {
			visit(&u.Use.Filter.Require.When)
		}
	})
	each(r.Actions, func(a *Action) {
		visit(&a.Filter.Require.When)
		if a.Course != nil {
			visit(&a.Course.Filter.Require.When)
		}
	})
}

// requirement codes the tags. The condition is in an appendix, which counts requirements in the order of their coding.
func (c *codec) requirement(q *Requirement) {
	all(c.tags, &q.All, &q.Not)
	c.requirements = append(c.requirements, q)
}

// conditions is the appendix of requirements' conditions, and of actions' chances and branches.
func (c *codec) conditions() {
	asks := func(q **Requirement) bool { return len((*q).When) > 0 }
	branches := func(a *Action) bool { return len(a.Chance)+len(a.Do)+len(a.Else) > 0 }
	used := anyHas(c.requirements, asks) || anyHas(c.r.Actions, branches)
	if c.r.Format < 2 || !used && !c.Reading() {
		return
	}
	sparse(c, c.requirements, asks, func(q **Requirement) { c.program(&(*q).When) })
	sparse(c, c.r.Actions, branches, func(a *Action) {
		c.program(&a.Chance)
		all(c.actions, &a.Do, &a.Else)
	})
}
