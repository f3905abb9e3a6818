package codec

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// The fields of an effect, as bits of a mask. Those that change most come first.
const (
	fieldKey = 1 << iota
	fieldStacks
	fieldEnd
	fieldNext
	fieldMagnitudes
	fieldFlags
	fieldShield
	fieldExecutions
	fieldLength
	fieldStart
	fieldLevel
	fieldValues
	fieldOrigin
	fieldLag
	fieldStackShield
	fieldStay
	allFields = 1<<iota - 1
)

func effectMask(a, b *core.Effect) int {
	return maskIf(fieldKey, a.Key != b.Key) |
		maskIf(fieldStacks, a.Stacks != b.Stacks) |
		maskIf(fieldEnd, a.End != b.End) |
		maskIf(fieldNext, a.Next != b.Next) |
		maskIf(fieldMagnitudes, a.Magnitudes != b.Magnitudes) |
		maskIf(fieldFlags, a.Inhibited != b.Inhibited || a.Tied != b.Tied) |
		maskIf(fieldShield, a.Shield != b.Shield) |
		maskIf(fieldExecutions, a.Executions != b.Executions) |
		maskIf(fieldLength, a.Length != b.Length) |
		maskIf(fieldStart, a.Start != b.Start) |
		maskIf(fieldLevel, a.Level != b.Level) |
		maskIf(fieldValues, a.Values != b.Values) |
		maskIf(fieldOrigin, a.Origin != b.Origin) |
		maskIf(fieldStay, a.Stay != b.Stay) |
		maskIf(fieldLag, a.Lag != b.Lag) |
		maskIf(fieldStackShield, a.StackShield != b.StackShield)
}

func maskIf(bit int, set bool) int {
	if set {
		return bit
	}
	return 0
}

// effectFields codes a mask, which a reader ignores, and the fields that it names.
func (c *Codec) effectFields(fx *core.Effect, mask int) {
	known := allFields
	if c.version() < 2 {
		known = fieldLag - 1
	}
	mask &= known
	bin.Range(&c.Coder, &mask, 0, known)
	for ; mask != 0; mask &= mask - 1 {
		switch lowest := mask & -mask; lowest {
		case fieldKey:
			c.key(&fx.Key)
		case fieldStacks:
			bin.Range(&c.Coder, &fx.Stacks, 1, rules.MaxStacks)
		case fieldEnd:
			c.future(&fx.End)
		case fieldNext:
			c.beat(&fx.Next, c.rules().Effects[fx.Def].Period)
		case fieldMagnitudes:
			for i := range c.rules().Effects[fx.Def].Modifiers {
				c.Value(&fx.Magnitudes[i])
			}
		case fieldFlags:
			c.Flags(&fx.Inhibited, &fx.Tied)
		case fieldShield:
			c.Value(&fx.Shield)
		case fieldExecutions:
			bin.Uint(&c.Coder, &fx.Executions)
		case fieldLength:
			c.Tick(&fx.Length)
		case fieldStart:
			c.past(&fx.Start)
		case fieldLevel:
			c.level(&fx.Level)
		case fieldValues:
			c.keptValues(&fx.Values)
		case fieldOrigin:
			bin.Uint(&c.Coder, &fx.Origin)
		case fieldStay:
			bin.Uint(&c.Coder, &fx.Stay)
		case fieldLag:
			bin.Range(&c.Coder, &fx.Lag, 0, attributes.One-1)
		case fieldStackShield:
			c.Value(&fx.StackShield)
		}
	}
}

// parts codes all the parts of an entity's shared stacks.
func (c *Codec) parts(e *core.Entity) {
	for i := range bin.List(&c.Coder, &e.Parts, maxList) {
		part := &e.Parts[i]
		bin.Index(&c.Coder, &part.Def, len(c.rules().Effects))
		if c.Err() != nil {
			return
		}
		blank := core.Effect{Def: part.Def, Key: core.Key{Target: e.ID}, Level: 1, Stacks: 1}
		if c.Reading() {
			*part = blank
		}
		// A part's end may have passed, which future cannot say.
		c.effectFields(part, effectMask(&blank, part)&^fieldEnd)
		c.Tick(&part.End)
		c.team(&part.Team)
	}
}

func (c *Codec) readEffect(e *core.Entity, effects *cursor[core.Effect], index int) {
	if index == effects.len() {
		var def rules.EffectID
		bin.Index(&c.Coder, &def, len(c.rules().Effects))
		if c.Err() != nil {
			return
		}
		effects.list = append(effects.list, c.usualEffect(e, def))
	}
	c.effectFields(effects.at(index), 0)
}

// usualEffect is an effect as applied now, as far as the rules' constants say.
// Only what differs from it has to travel.
func (c *Codec) usualEffect(e *core.Entity, id rules.EffectID) core.Effect {
	w := c.World
	def := &w.Rules.Effects[id]
	fx := core.Effect{Def: id, Key: core.Key{Target: e.ID}, Level: 1, Stacks: 1, Start: w.Tick}
	if length, ok := def.Duration.Const(); ok && def.Lifetime == rules.Timed {
		fx.Length = min(max(core.Tick(length.Ceil().Int()), 1), rules.MaxTicks)
		fx.End = w.Tick + fx.Length
	}
	if def.Period > 0 {
		fx.Next, fx.Lag = def.Period.After(w.Tick, 0)
	}
	for i, m := range def.Modifiers {
		if w.Has(e, m.Attr) {
			fx.Magnitudes[i], _ = m.Magnitude.Const()
		}
	}
	return fx
}

// Imply makes the change to e that an event suggests. Both ends do so before
// the patch, which then holds only what the guess missed: usually nothing.
func (c *Codec) Imply(e *core.Entity, ev *core.Event) {
	def := &c.rules().Effects[ev.Def]
	measured := ev.Measured && c.World.Has(e, ev.Attr)
	if def.Lifetime == rules.Instant || ev.Kind == core.EffectExecuted {
		if measured {
			e.Attrs[ev.Attr].Base = e.Attrs[ev.Attr].Base.Add(ev.Value)
		}
		return
	}
	fx := c.usualEffect(e, rules.EffectID(ev.Def))
	fx.Key, fx.Tied = ev.Key, c.rules().Actions[ev.Key.Action].Tied
	fx.Origin = c.World.OriginOf(&fx)
	if measured {
		fx.Magnitudes[0] = ev.Value
	}
	if c.World.StackOf(e, &fx) == nil {
		e.Effects = core.AppendTight(e.Effects, fx)
	}
}
