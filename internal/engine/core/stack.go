package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A stack is one instance, with the numbers of its newest application. While its applications have
// different holders, Entity.Parts also keeps each holder's share, so that one can go without the others.

// holder is the running ability, stay in an area or unit that keeps an effect in place, if there is one.
func (fx *Effect) holder() Activation {
	if fx.Stay != 0 {
		return Activation{Seq: uint64(fx.Stay)}
	}
	if fx.Tied || fx.Key.Seq == innateSeq {
		return fx.Key.Activation
	}
	return Activation{}
}

func (w *World) sameStack(a, b *Effect) bool {
	if a.Def != b.Def {
		return false
	}
	group := w.Rules.Effects[a.Def].Stacking.Group
	return group == rules.ByTarget || group == rules.BySource && a.Key.Entity == b.Key.Entity
}

// StackOf returns the instance that fx would stack onto, or nil.
func (w *World) StackOf(e *Entity, fx *Effect) *Effect {
	for _, i := range w.effectsIn(e, stacking) {
		if held := &e.Effects[i]; !held.Gone && w.sameStack(held, fx) {
			return held
		}
	}
	return nil
}

// shared reports whether a stack has parts.
func (w *World) shared(e *Entity, stack *Effect) bool {
	return Find(e.Parts, func(part *Effect) bool { return w.sameStack(stack, part) }) != nil
}

// partIndex returns where the share of fx's holder is in e.Parts, or -1.
func (w *World) partIndex(e *Entity, fx *Effect) int {
	return Index(e.Parts, func(part *Effect) bool { return w.sameStack(part, fx) && part.holder() == fx.holder() })
}

// takesRoom reports whether an application adds an instance or a part. held is the stack that it meets, if any.
func (w *World) takesRoom(e *Entity, fx, held *Effect) bool {
	if held == nil {
		return w.Rules.Effects[fx.Def].Lifetime != rules.Instant
	}
	return held.holder() != fx.holder() && w.partIndex(e, fx) < 0
}

func (w *World) restack(stack, fx *Effect, e *Entity) {
	if shared := w.shared(e, stack); shared || stack.holder() != fx.holder() {
		if !shared {
			e.Parts = append(e.Parts, partOf(stack))
		}
		w.addPart(e, fx)
	}
	w.takeNumbers(e, stack, fx)
	w.lengthen(stack, fx)
	w.stacksChanged(e, stack)
	stack.Shield = fx.Shield.Mul(Value(stack.Stacks) * one)
	if !w.Rules.Effects[fx.Def].Stacking.KeepPeriod {
		stack.Next, stack.Lag = fx.Next, fx.Lag
	}
}

// partOf leaves out what belongs to the stack as a whole.
func partOf(fx *Effect) Effect {
	part := Effect{Def: fx.Def, Stacks: fx.Stacks, End: fx.End, Length: fx.Length}
	part.copyNumbers(fx)
	return part
}

func (fx *Effect) copyNumbers(from *Effect) {
	fx.Key = from.Key
	fx.Level = from.Level
	fx.Tied = from.Tied
	fx.Stay = from.Stay
	fx.Team = from.Team
	fx.Magnitudes = from.Magnitudes
	fx.StackShield = from.StackShield
	fx.Values = from.Values
	fx.Captured = from.Captured
}

func (w *World) addPart(e *Entity, fx *Effect) {
	part := partOf(fx)
	if i := w.partIndex(e, fx); i >= 0 {
		part = e.Parts[i]
		part.copyNumbers(fx)
		w.lengthen(&part, fx)
		e.Parts = slices.Delete(e.Parts, i, i+1)
	}
	e.Parts = append(e.Parts, part)
}

// takeNumbers lets an application or a part supply a stack's source and numbers.
func (w *World) takeNumbers(e *Entity, stack, from *Effect) {
	if stack.Level != from.Level && len(w.Rules.Effects[stack.Def].Abilities) > 0 {
		w.grantsChanged(e)
	}
	stack.copyNumbers(from)
	w.trackEffect(e, stack)
	w.effectChanged(e, stack)
	w.touchLive(e)
}

// lengthen counts an application in a stack or a part, and moves its end as the policy says.
func (w *World) lengthen(stack, fx *Effect) {
	policy := &w.Rules.Effects[fx.Def].Stacking
	stack.Stacks = min(stack.Stacks+1, policy.Limit)
	switch {
	case fx.End == 0:
	case policy.Duration == rules.KeepDuration:
		stack.Length = fx.Length
	case policy.Duration == rules.ExtendDuration:
		extended := max(stack.End, w.Tick) + fx.Length
		stack.End = min(extended, w.Tick+rules.MaxTicks)
		stack.Length = fx.Length
	case fx.End >= stack.End: // a refresh never shortens
		stack.End, stack.Length = fx.End, fx.Length
	}
}

// shrink leaves a stack so many stacks, and no more shield than those give.
func (w *World) shrink(e *Entity, stack *Effect, stacks int) {
	stack.Stacks = stacks
	w.stacksChanged(e, stack)
	stack.Shield = min(stack.Shield, stack.StackShield.Mul(Value(stacks)*one))
	w.effectChanged(e, stack)
	w.touch(e)
}

// renew starts a stack's time again with so many stacks. Its oldest parts lose the rest.
func (w *World) renew(e *Entity, stack *Effect, stacks int) {
	stack.End += stack.Length
	w.shrink(e, stack, stacks)
	for i := len(e.Parts) - 1; i >= 0; i-- {
		if part := &e.Parts[i]; w.sameStack(stack, part) {
			part.End = stack.End
			part.Stacks = min(part.Stacks, stacks)
			stacks -= part.Stacks
		}
	}
	w.withdrawParts(e, stack, func(part *Effect) bool { return part.Stacks == 0 })
}

// withdraw removes those of e's effects, and of the parts of its stacks, that go.
func (w *World) withdraw(e *Entity, goes func(*Effect) bool) {
	for i := range e.Effects {
		switch fx := &e.Effects[i]; {
		case fx.Gone:
		case w.shared(e, fx):
			w.withdrawParts(e, fx, goes)
		case goes(fx):
			w.removeEffect(e, fx)
		}
	}
}

// withdrawParts leaves a stack as its other parts would have made it.
func (w *World) withdrawParts(e *Entity, stack *Effect, goes func(*Effect) bool) {
	before := len(e.Parts)
	e.Parts = sweep(e.Parts, func(part *Effect) bool { return w.sameStack(stack, part) && goes(part) })
	if len(e.Parts) == before {
		return
	}
	var newest *Effect
	var parts, stacks int
	var end Tick
	for i := range e.Parts {
		if part := &e.Parts[i]; w.sameStack(stack, part) {
			newest = part
			parts++
			stacks += newest.Stacks
			end = max(end, newest.End)
		}
	}
	if parts == 0 {
		w.removeEffect(e, stack)
		return
	}
	w.takeNumbers(e, stack, newest)
	w.shrink(e, stack, min(stacks, stack.Stacks))
	if end < stack.End {
		stack.End = max(end, w.Tick+1)
		stack.Length = newest.Length
	}
	if parts == 1 {
		w.dropParts(e, stack)
	}
}

func (w *World) dropParts(e *Entity, stack *Effect) {
	e.Parts = sweep(e.Parts, func(part *Effect) bool { return w.sameStack(stack, part) })
}
