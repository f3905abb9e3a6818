package codec

import (
	"errors"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// A patch is a list of steps. Each starts with argument<<4 | step<<1 | last.
const (
	stepAttribute = iota
	stepCooldown
	stepCharges
	stepSetEffect
	stepRemoveEffect
	stepSetRunning
	stepRemoveRunning
	stepPart
)

// The arguments of stepPart.
const (
	partPosition = iota
	partFacing
	partMotion
	partLife
	partGrants
	partIdentity
	partStacks
	partDirection
	partLook
	partPath
	partSteered
	partPlaces
)

func (c *Codec) step(step, argument int) {
	c.lastOp = len(c.Bytes())
	head := uint64(argument<<4 | step<<1)
	c.Uvarint(&head)
}

// WritePatch writes the steps that turn from into to, and reports whether there were any.
func (c *Codec) WritePatch(from, to *core.Entity) bool { return c.writePatch(from, to, forClient) }

// A reach is how much a patch must hold.
type reach uint8

const (
	forClient  reach = iota
	forLog           // also the pose of a carried entity
	everything       // also what a blank entity cannot be assumed to have
)

func (c *Codec) writePatch(from, to *core.Entity, reach reach) bool {
	whole := reach == everything
	start := len(c.Bytes())
	warped := from.Motion != to.Motion || from.Warps != to.Warps ||
		!slices.Equal(from.Course, to.Course) || !slices.Equal(from.Contacts, to.Contacts)
	moved, turned := from.Position != to.Position, from.Facing != to.Facing
	if reach == forClient && (from.Carried || to.Carried) {
		// The receiver has its own idea of the pose, so there is nothing to compare with.
		// A transform carries nothing for the dead, not even the step on which they fell.
		moved = warped || from.Carried != to.Carried || from.Dead != to.Dead
		turned = moved
	}
	for part, differs := range [...]bool{
		partPosition:  moved,
		partFacing:    turned,
		partMotion:    warped,
		partLife:      from.Dead != to.Dead || from.RespawnAt != to.RespawnAt,
		partGrants:    !slices.Equal(from.Grants, to.Grants),
		partIdentity:  whole || identitiesDiffer(from, to),
		partStacks:    !slices.Equal(from.Parts, to.Parts) && c.version() >= 2,
		partDirection: from.Walk.Direction != to.Walk.Direction,
		partLook:      from.Walk.Look != to.Walk.Look,
		partPath:      !from.Walk.SamePath(&to.Walk),
		partPlaces:    !slices.Equal(from.Places, to.Places),
		partSteered:   from.Steered != to.Steered,
	} {
		if differs {
			c.step(stepPart, part)
			c.part(to, part)
		}
	}
	for id := range to.Attrs {
		// The difference wraps around, so it always fits.
		change := to.Attrs[id].Base - from.Attrs[id].Base
		if change != 0 && (whole || !c.World.Frozen(rules.AttrID(id))) {
			c.step(stepAttribute, id)
			c.Value(&change)
		}
	}
	c.writeCooldowns(from, to)
	c.writeEffects(from, to)
	c.writeRunning(from, to)
	if len(c.Bytes()) == start {
		return false
	}
	c.Bytes()[c.lastOp] |= 1
	return true
}

func identitiesDiffer(a, b *core.Entity) bool {
	return a.Team != b.Team || a.Prefix != b.Prefix || a.Carried != b.Carried || a.Summoner != b.Summoner
}

func (c *Codec) writeCooldowns(from, to *core.Entity) {
	for _, old := range from.Cooldowns {
		if _, kept := to.CooldownIndex(old.Tag); !kept {
			c.step(stepCooldown, int(old.Tag))
			c.cooldown(&core.Cooldown{})
		}
	}
	for i := range to.Cooldowns {
		if cd := &to.Cooldowns[i]; cd.Cooldown != from.CooldownOf(cd.Tag) {
			c.step(stepCooldown, int(cd.Tag))
			c.cooldown(cd)
		}
	}
	for _, old := range from.Charges {
		if _, kept := to.ChargesIndex(old.Ability); !kept {
			c.step(stepCharges, int(old.Ability))
			c.charges(&core.Charges{})
		}
	}
	for i := range to.Charges {
		if charges := &to.Charges[i]; charges.Charges != from.ChargesOf(charges.Ability) {
			c.step(stepCharges, int(charges.Ability))
			c.charges(charges)
		}
	}
}

// Both lists keep their order and grow only at the end, so one pass pairs them up.

func (c *Codec) writeEffects(from, to *core.Entity) {
	kept := 0
	for i := range from.Effects {
		old := &from.Effects[i]
		if kept == len(to.Effects) || !c.sameEffect(old, &to.Effects[kept]) {
			c.step(stepRemoveEffect, kept)
			continue
		}
		if fx := &to.Effects[kept]; *old != *fx {
			c.step(stepSetEffect, kept)
			c.effectFields(fx, effectMask(old, fx))
		}
		kept++
	}
	for ; kept < len(to.Effects); kept++ {
		fx := &to.Effects[kept]
		c.step(stepSetEffect, kept)
		bin.Index(&c.Coder, &fx.Def, len(c.rules().Effects))
		usual := c.usualEffect(to, fx.Def)
		c.effectFields(fx, effectMask(&usual, fx))
	}
}

func (c *Codec) sameEffect(a, b *core.Effect) bool {
	if a.Def != b.Def || a.Start != b.Start {
		return false
	}
	return a.Key == b.Key || c.World.EffectIdentity(a) == c.World.EffectIdentity(b)
}

func (c *Codec) writeRunning(from, to *core.Entity) {
	kept := 0
	for i := range from.Running {
		old := &from.Running[i]
		if kept == len(to.Running) || !sameRun(*old, &to.Running[kept]) {
			c.step(stepRemoveRunning, kept)
			continue
		}
		if run := &to.Running[kept]; *old != *run {
			c.step(stepSetRunning, kept)
			c.progress(run)
		}
		kept++
	}
	for ; kept < len(to.Running); kept++ {
		c.step(stepSetRunning, kept)
		c.running(&to.Running[kept])
	}
}

// sameRun reports whether a and b differ in nothing but their progress.
func sameRun(a core.Running, b *core.Running) bool {
	a.Phase, a.End, a.Next, a.Pulses = b.Phase, b.End, b.Next, b.Pulses
	return a == *b
}

// ReadPatch applies a patch to e. The caller then rebuilds e's derived fields.
func (c *Codec) ReadPatch(e *core.Entity) {
	effects, running := cursor[core.Effect]{list: e.Effects}, cursor[core.Running]{list: e.Running}
	for last := false; !last && c.Err() == nil; {
		var head int
		bin.Index(&c.Coder, &head, maxList<<4)
		last = head&1 != 0
		step, argument := head>>1&7, head>>4
		if c.Err() == nil {
			c.readStep(e, &effects, &running, step, argument)
		}
	}
	e.Effects, e.Running = effects.finish(), running.finish()
}

func (c *Codec) readStep(e *core.Entity, effects *cursor[core.Effect], running *cursor[core.Running], step, arg int) {
	r := c.rules()
	limit := [...]int{
		stepAttribute: len(r.Attributes), stepCooldown: len(r.Tags), stepCharges: len(r.Abilities),
		stepSetEffect: effects.len() + 1, stepRemoveEffect: effects.len(),
		stepSetRunning: running.len() + 1, stepRemoveRunning: running.len(),
		stepPart: partPlaces + 1,
	}[step]
	if arg >= limit {
		c.Failf("step %d of entity %d names entry %d of %d", step, e.ID, arg, limit)
		return
	}
	switch step {
	case stepAttribute:
		var change core.Value
		c.Value(&change)
		e.Attrs[arg].Base += change
	case stepCooldown:
		cd := core.Cooldown{Tag: rules.TagID(arg)}
		c.cooldown(&cd)
		i, held := e.CooldownIndex(cd.Tag)
		e.Cooldowns = put(e.Cooldowns, i, held, cd, cd.End != 0)
	case stepCharges:
		charges := core.Charges{Ability: rules.AbilityID(arg)}
		c.charges(&charges)
		i, held := e.ChargesIndex(charges.Ability)
		e.Charges = put(e.Charges, i, held, charges, charges.Spent != 0)
	case stepSetEffect:
		c.readEffect(e, effects, arg)
	case stepRemoveEffect:
		c.Fail(effects.remove(arg))
	case stepSetRunning:
		if arg < running.len() {
			c.progress(running.at(arg))
			break
		}
		var run core.Running
		c.running(&run)
		if c.Err() == nil {
			running.list = append(running.list, run)
		}
	case stepRemoveRunning:
		c.Fail(running.remove(arg))
	case stepPart:
		c.part(e, arg)
	}
}

// cursor edits a list while a patch is read. Removals leave one gap that only
// moves forward, so any number of them cost a single pass over the list.
type cursor[T any] struct {
	list      []T
	kept, gap int // the gap starts after the first kept entries
}

func (c *cursor[T]) len() int { return len(c.list) - c.gap }

func (c *cursor[T]) at(i int) *T {
	if i >= c.kept {
		i += c.gap
	}
	return &c.list[i]
}

func (c *cursor[T]) remove(i int) error {
	if i < c.kept {
		return errors.New("a patch's removals are out of order")
	}
	copy(c.list[c.kept:i], c.list[c.kept+c.gap:])
	c.kept, c.gap = i, c.gap+1
	return nil
}

func (c *cursor[T]) finish() []T { return slices.Delete(c.list, c.kept, c.kept+c.gap) }

// put sets, inserts or deletes the entry of a sorted list.
func put[T any](list []T, i int, held bool, entry T, keep bool) []T {
	if held {
		list = slices.Delete(list, i, i+1)
	}
	if keep {
		list = slices.Insert(list, i, entry)
	}
	return list
}

func (c *Codec) part(e *core.Entity, part int) {
	switch part {
	case partPosition:
		c.vec(&e.Position)
	case partFacing:
		c.vec(&e.Facing)
	case partMotion:
		c.motion(e)
	case partPlaces:
		c.places(e)
	case partLife:
		c.Flags(&e.Dead)
		c.future(&e.RespawnAt)
	case partGrants:
		for i := range bin.List(&c.Coder, &e.Grants, len(c.rules().Abilities)) {
			c.ability(&e.Grants[i].Ability)
			c.level(&e.Grants[i].Level)
			if i > 0 && e.Grants[i].Ability <= e.Grants[i-1].Ability {
				c.Failf("the abilities of entity %d are out of order", e.ID)
			}
		}
	case partIdentity:
		c.identity(e)
	case partStacks:
		c.parts(e)
	default:
		c.walkPart(e, part)
	}
}

func (c *Codec) identity(e *core.Entity) {
	c.team(&e.Team)
	c.Raw(e.Prefix[:])
	summoned := e.Summoner != 0
	c.Flags(&e.Carried, &summoned)
	if summoned {
		c.ID(&e.Summoner)
	} else if c.Reading() {
		e.Summoner = 0
	}
}

func (c *Codec) cooldown(cd *core.Cooldown) {
	c.future(&cd.End)
	if cd.End != 0 {
		c.Tick(&cd.Length)
	}
}

func (c *Codec) charges(charges *core.Charges) {
	bin.Index(&c.Coder, &charges.Spent, int(rules.MaxTicks-1))
	if charges.Spent != 0 {
		c.future(&charges.Next)
		c.Tick(&charges.Length)
	}
}

func (c *Codec) running(run *core.Running) {
	c.ability(&run.Ability)
	c.Seq(&run.Seq)
	c.level(&run.Level)
	c.past(&run.Start)
	c.target(&run.Target, run.Ability)
	c.keptValues(&run.Values)
	if c.Err() == nil && c.rules().Abilities[run.Ability].Holds() {
		c.Flags(&run.Released)
	}
	c.progress(run)
}

func (c *Codec) progress(run *core.Running) {
	c.future(&run.End)
	if c.Err() != nil {
		return // its ability may be unknown
	}
	def := &c.rules().Abilities[run.Ability]
	if def.LastWait > 0 {
		bin.Range(&c.Coder, &run.Phase, 0, def.LastWait)
	}
	c.beat(&run.Next, def.Period)
	if run.Next != 0 {
		bin.Uint(&c.Coder, &run.Pulses)
	} else if c.Reading() {
		run.Pulses = 0
	}
}

// WriteEntity writes all of e that a patch can carry.
func (c *Codec) WriteEntity(e *core.Entity) {
	c.entityHead(e)
	blank := core.Entity{Attrs: c.blankAttrs}
	c.World.SetBlank(&blank, e.ID, e.Unit, e.Owned)
	c.blankAttrs = blank.Attrs
	c.writePatch(&blank, e, everything)
}

// ReadEntity returns nil on an error.
func (c *Codec) ReadEntity() *core.Entity {
	var head core.Entity
	c.entityHead(&head)
	if c.Err() != nil {
		return nil
	}
	e := c.World.Blank(head.ID, head.Unit, head.Owned)
	e.Private.LastSeq = head.Private.LastSeq
	c.ReadPatch(e)
	if c.Err() != nil {
		return nil
	}
	return e
}

func (c *Codec) entityHead(e *core.Entity) {
	c.ID(&e.ID)
	if e.ID == 0 {
		c.Failf("an entity has the id 0")
	}
	bin.Index(&c.Coder, &e.Unit, len(c.rules().Units))
	// A new owner counts on from the last, so that no GUID comes twice.
	c.Flags(&e.Owned)
	if e.Owned {
		bin.Range(&c.Coder, &e.Private.LastSeq, 0, core.ServerSeq/2)
	}
}
