package rules

import (
	"fmt"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// Format is the version that new rules are written in. Logs hold rules for good, so every earlier one is read too.
	Format = 2
	// MaxEntries bounds every table and list.
	MaxEntries = 1 << 16
	MaxName    = 255 // bytes
	// MaxEncoded bounds the compiled rules, which every client downloads.
	MaxEncoded = 4 << 20
	// MaxAttributes is lower than MaxEntries because every unit and entity has a slot for each.
	MaxAttributes = 1 << 10
	// MaxScenes is lower too, because each loaded scene adds to every question about walls.
	MaxScenes = 1 << 12
	// maxTagDepth is the most parts that a dotted name has room for.
	maxTagDepth = (MaxName + 1) / 2
)

// Encode returns the rules in binary form. It fails if an index or number is out of range.
func Encode(r *Rules) ([]byte, error) {
	c := codec{Coder: new(bin.Coder), r: r}
	c.rules()
	return c.Bytes(), c.Finish()
}

// Decode reads, checks and links rules that Encode wrote.
func Decode(data []byte) (*Rules, error) {
	if len(data) > MaxEncoded {
		return nil, fmt.Errorf("rules of %d bytes are over the limit of %d", len(data), MaxEncoded)
	}
	c := codec{Coder: new(bin.Coder).Read(data), r: new(Rules)}
	c.rules()
	if err := c.Finish(); err != nil {
		return nil, fmt.Errorf("malformed rules: %w", err)
	}
	return c.r, c.r.Link()
}

type codec struct {
	*bin.Coder
	r        *Rules
	promised int // bytes that the tables sized so far must take

	requirements []*Requirement // coded so far
}

func each[T any](list []T, code func(*T)) {
	for i := range list {
		code(&list[i])
	}
}

func all[T any](code func(*T), fields ...*T) {
	for _, field := range fields {
		code(field)
	}
}

func list[T any](c *codec, entries *[]T, limit int, code func(*T)) {
	each(bin.List(c.Coder, entries, limit), code)
}

// sized codes the size of a table whose entries come later and take at least
// entryBytes each. They are large in memory, so a byte each is not proof enough.
func sized[T any](c *codec, table *[]T, entryBytes int) {
	n := c.Count(len(*table), MaxEntries)
	if !c.Reading() {
		return
	}
	c.promised += n * entryBytes
	if c.promised > len(c.Bytes()) {
		c.Failf("the data is too short for its tables")
		return
	}
	*table = append(*table, make([]T, n)...)
}

func (c *codec) rules() {
	r := c.r
	bin.Index(c.Coder, &c.r.Format, MaxEntries)
	if c.r.Format < 1 || c.r.Format > Format {
		c.Failf("their format is version %d, and this program reads up to version %d: update gasmirror", c.r.Format, Format)
	}
	bin.Range(c.Coder, &r.TickRate, 1, MaxTickRate)
	c.ticks(&r.InputBuffer)
	c.ticks(&r.MaxRewind)
	list(c, &r.Cues, MaxEntries, c.name)
	list(c, &r.Teams, MaxEntries, c.name)
	if c.r.Format >= 2 {
		list(c, &r.CallerValues, MaxEntries, c.name)
	} else {
		list(c, &r.CallerValues, MaxCallerValues, c.name) // its state has a bit for each
	}
	list(c, &r.Calculations, MaxEntries, c.name)
	list(c, &r.CustomAbilities, MaxEntries, c.name)
	list(c, &r.Tables, MaxEntries, c.table)
	c.scenes()
	c.tagTable()

	// The tables refer to each other, so all their sizes come first.
	sized(c, &r.Attributes, 6)
	if len(r.Attributes) > MaxAttributes {
		c.Failf("there are %d attributes, over the limit of %d", len(r.Attributes), MaxAttributes)
	}
	sized(c, &r.Effects, 32)
	sized(c, &r.Abilities, 24)
	sized(c, &r.Objects, 16)
	sized(c, &r.Units, 7)
	sized(c, &r.Actions, 9)
	bin.Range(c.Coder, &r.Speed, None, AttrID(len(r.Attributes)-1))
	bin.Range(c.Coder, &r.Life, None, AttrID(len(r.Attributes)-1))
	list(c, &r.Restore, MaxEntries, c.attr)
	each(r.Attributes, c.attribute)
	each(r.Effects, c.effect)
	each(r.Abilities, c.ability)
	each(r.Objects, c.object)
	each(r.Units, c.unit)
	each(r.Actions, c.action)
	c.appendices(c.brains, c.match, c.moments, c.tail, c.conditions)
	c.checkPlaces()

	hasFirstNames := len(r.Cues) > 0 && len(r.Teams) > 0 && len(r.CallerValues) > 0 && len(r.Scenes) > 0
	if !hasFirstNames || len(r.Tags) <= int(TagRespawn) || len(r.Actions) < len(r.Effects) {
		c.Failf("a built-in entry is missing")
	}
}

func (c *codec) name(s *string)  { c.String(s, MaxName) }
func (c *codec) ticks(t *Tick)   { bin.Range(c.Coder, t, 0, MaxTicks) }
func (c *codec) attr(id *AttrID) { bin.Index(c.Coder, id, len(c.r.Attributes)) }
func (c *codec) tag(id *TagID)   { bin.Index(c.Coder, id, len(c.r.Tags)) }
func (c *codec) cue(id *CueID)   { bin.Index(c.Coder, id, len(c.r.Cues)) }
func (c *codec) caller(i *int)   { bin.Index(c.Coder, i, len(c.r.CallerValues)) }

func (c *codec) tags(tags *[]TagID) { list(c, tags, MaxEntries, c.tag) }

func (c *codec) actions(ids *[]ActionID) {
	list(c, ids, MaxEntries, func(id *ActionID) { bin.Index(c.Coder, id, len(c.r.Actions)) })
}

func (c *codec) period(p *Period) {
	if c.r.Format >= 2 {
		c.Value((*Value)(p))
	} else {
		whole := Tick(Value(*p).Int())
		c.ticks(&whole)
		if c.Reading() {
			*p = Every(whole)
		}
	}
	if *p != 0 && (*p < MinPeriod || *p > Every(MaxTicks)) {
		c.Failf("a period of %v ticks is out of range", Value(*p))
	}
}

func (c *codec) height(v *Value) {
	c.Value(v)
	if v.Abs() > space.Limit {
		c.Failf("a height of %v is out of range", *v)
	}
}

func (c *codec) table(t *[]Value) {
	list(c, t, MaxLevel, c.Value)
	if len(*t) == 0 {
		c.Failf("a level table is empty")
	}
}

func (c *codec) tagTable() {
	for i := range bin.List(c.Coder, &c.r.Tags, MaxEntries) {
		c.name(&c.r.Tags[i].Name)
		bin.Range(c.Coder, &c.r.Tags[i].Parent, None, TagID(i-1))
		depth := 0
		for tag := TagID(i); tag != None && c.Err() == nil; tag = c.r.Tags[tag].Parent {
			depth++
		}
		if depth > maxTagDepth {
			c.Failf("a tag is nested more than %d deep", maxTagDepth)
		}
	}
}

func (c *codec) scenes() {
	if c.r.Format >= 2 {
		list(c, &c.r.Scenes, MaxScenes, c.scene)
		return
	}
	if c.Reading() {
		c.r.Scenes = []Scene{{Ground: -space.Limit, HasGround: true}}
	}
	list(c, &c.r.Scenes[0].Walls, MaxEntries, c.wall)
}

func (c *codec) scene(s *Scene) {
	c.name(&s.Name)
	list(c, &s.Walls, MaxEntries, c.wall)
	hasLevel, hasOnMesh := !s.LevelHash.IsZero(), len(s.OnMesh) > 0
	c.Flags(&s.HasGround, &hasLevel, &hasOnMesh)
	if s.HasGround {
		c.height(&s.Ground)
	}
	if hasLevel {
		c.Raw(s.LevelHash[:])
	}
	if hasOnMesh {
		least := 0
		list(c, &s.OnMesh, len(s.Walls), func(i *int) {
			bin.Range(c.Coder, i, least, len(s.Walls)-1)
			least = *i + 1
		})
	}
}

func (c *codec) wall(w *space.Wall) {
	bin.Range(c.Coder, &w.Kind, 0, space.CapsuleWall)
	for _, v := range []*space.Vec{&w.Center, &w.Size, &w.Rotation} {
		all(c.Value, &v.X, &v.Y, &v.Z)
	}
	all(c.Value, &w.Radius, &w.Height)
}

func (c *codec) shape(s *space.Shape) {
	bin.Range(c.Coder, &s.Kind, 0, space.Ray)
	all(c.Value, &s.Radius, &s.Angle, &s.Length, &s.Width, &s.Height)
}

func (c *codec) filter(f *Filter) {
	bin.Range(c.Coder, &f.Relations, 0, Anyone)
	c.requirement(&f.Require)
}

func (c *codec) grant(g *Grant) {
	bin.Index(c.Coder, &g.Ability, len(c.r.Abilities))
	bin.Range(c.Coder, &g.Level, 0, MaxLevel)
}

func (c *codec) attribute(a *Attribute) {
	c.name(&a.Name)
	bin.Range(c.Coder, &a.Visibility, 0, InitialOnly)
	all(c.Value, &a.Bounds.Min, &a.Bounds.Max)
	list(c, &a.MinOf, MaxEntries, c.attr)
	list(c, &a.MaxOf, MaxEntries, c.attr)
}

func (c *codec) unit(u *Unit) {
	c.name(&u.Name)
	list(c, &u.Attributes, MaxEntries, func(s *Start) {
		c.attr(&s.Attr)
		c.Value(&s.Value)
	})
	c.tags(&u.Tags)
	list(c, &u.Abilities, MaxEntries, c.grant)
	list(c, &u.Effects, MaxEntries, func(id *EffectID) { bin.Index(c.Coder, id, len(c.r.Effects)) })
	c.Value(&u.Radius)
	c.ticks(&u.Respawn)
	c.Flags(&u.Carried)
	hasWall, hasCorpse, hasUse := u.Barrier != nil, u.Corpse > 0, u.Use != nil
	if c.r.Format >= 2 {
		c.height(&u.Jump)
		c.Flags(&u.Fly, &u.Motor, &hasWall, &u.Bodiless, &hasCorpse, &hasUse)
	} else if c.Reading() {
		u.Fly = true
	}
	c.barrier(&u.Barrier, hasWall)
	if hasCorpse {
		c.ticks(&u.Corpse)
	}
	if hasUse {
		optional(c, &u.Use, c.use)
	}
}

func (c *codec) effect(e *Effect) {
	c.name(&e.Name)
	bin.Range(c.Coder, &e.Lifetime, 0, Infinite)
	bin.Range(c.Coder, &e.Resume, 0, ExecuteAndReset)
	c.Flags(&e.ExecuteOnApply, &e.KeepOnDeath, &e.Stacking.KeepPeriod, &e.Stacking.RefuseAtLimit, &e.Taunt, &e.Stealth, &e.Reveal)
	c.period(&e.Period)
	all(c.program, &e.Duration, &e.Chance, &e.Shield.Amount, &e.Critical.Chance, &e.Critical.Multiplier, &e.Lifesteal.Share)
	list(c, &e.Modifiers, MaxModifiers, func(m *Modifier) {
		c.attr(&m.Attr)
		bin.Range(c.Coder, &m.Op, 0, attributes.Override)
		c.Flags(&m.Live)
		c.program(&m.Magnitude)
	})
	all(c.tags, &e.Tags, &e.Grants, &e.Dispels, &e.ImmuneTo, &e.ImmuneSources)
	list(c, &e.Abilities, MaxEntries, c.grant)
	all(c.requirement, &e.Application, &e.Ongoing, &e.Removal)
	bin.Range(c.Coder, &e.Stacking.Group, 0, ByTarget)
	if e.Stacking.Group != NoStacking {
		bin.Range(c.Coder, &e.Stacking.Limit, 1, MaxStacks)
		bin.Range(c.Coder, &e.Stacking.Duration, 0, ExtendDuration)
		bin.Range(c.Coder, &e.Stacking.Expiry, 0, RestartOnly)
	}
	if len(e.Shield.Amount) > 0 {
		c.attr(&e.Shield.Attr)
		c.tags(&e.Shield.Only)
	}
	if len(e.Lifesteal.Share) > 0 {
		c.attr(&e.Lifesteal.Attr)
	}
	list(c, &e.Cooldowns, MaxEntries, func(change *CooldownChange) {
		c.tag(&change.Tag)
		all(c.program, &change.Ticks, &change.Share)
	})
	list(c, &e.Signals, MaxEntries, func(s *Signal) {
		c.tag(&s.Tag)
		c.Flags(&s.ToSource)
	})
	all(c.actions, &e.OnApply, &e.OnExpire, &e.OnOverflow)
	all(c.cue, &e.Cue, &e.PeriodCue, &e.LoopCue, &e.Critical.Cue)
}

func (c *codec) cost(line *Cost) {
	c.attr(&line.Attr)
	c.program(&line.Amount)
}

func (c *codec) ability(a *Ability) {
	c.name(&a.Name)
	bin.Range(c.Coder, &a.Kind, 0, KindTriggered)
	c.Flags(&a.WhileDead, &a.ServerOnly, &a.Unpredicted, &a.Uncancellable, &a.PulseOnStart, &a.Target.LineOfSight)
	all(c.tags, &a.Tags, &a.Owned, &a.Cancels, &a.Blocks, &a.InterruptedBy)
	c.requirement(&a.Require)
	list(c, &a.Cost, MaxCosts, c.cost)
	list(c, &a.PulseCost, MaxCosts, c.cost)
	list(c, &a.Cooldowns, MaxCosts, func(cd *Cooldown) {
		c.tag(&cd.Tag)
		c.program(&cd.Duration)
	})
	c.ticks(&a.Tolerance.Ticks)
	c.Value(&a.Tolerance.Share)
	bin.Range(c.Coder, &a.Charges, 0, MaxStacks)
	if a.Charges > 0 {
		c.tag(&a.ChargeTag)
		c.program(&a.Refill)
	}
	c.program(&a.Duration)
	c.period(&a.Period)
	bin.Range(c.Coder, &a.Target.Kind, 0, TargetDirection)
	if a.Target.Kind == TargetEntities {
		bin.Range(c.Coder, &a.Target.Max, 1, MaxTargets)
	}
	c.Value(&a.Target.Range)
	c.filter(&a.Target.Filter)
	list(c, &a.Inputs, MaxCallerValues, func(in *Input) {
		c.caller(&in.Index)
		all(c.Value, &in.Min, &in.Max)
	})
	if PlanOf(a).StartedBy == ByTrigger {
		c.trigger(&a.Trigger)
	}
	all(c.actions, &a.OnCommit, &a.OnPulse, &a.OnFinish)
	bin.Range(c.Coder, &a.Custom, None, int32(len(c.r.CustomAbilities)-1))
	all(c.cue, &a.Cue, &a.LoopCue)
	changesSpeed := a.SpeedLoss != 0
	if c.r.Format >= 2 {
		c.Flags(&a.Scripted, &a.CancelOnMove, &changesSpeed)
	}
	if changesSpeed {
		c.Value(&a.SpeedLoss)
	}
}

func (c *codec) action(a *Action) {
	bin.Range(c.Coder, &a.Kind, 0, actionKinds-1)
	bin.Range(c.Coder, &a.To, 0, ToEveryone)
	if a.To == ToSubject {
		c.subject(&a.Subject)
	}
	c.Flags(&a.AtAim, &a.ThroughWalls, &a.Tied, &a.TiedToStay)
	c.filter(&a.Filter)
	if a.To == ToShape {
		c.shape(&a.Shape)
		bin.Range(c.Coder, &a.Limit, 0, MaxEntries)
	}
	list(c, &a.Values, MaxCallerValues, func(v *Assignment) {
		c.caller(&v.Index)
		c.program(&v.Value)
	})
	if mayOverflow := len(c.r.CallerValues) > MaxCallerValues; mayOverflow && len(a.Values) > 0 {
		list(c, &a.Keeps, MaxCallerValues-len(a.Values), c.caller)
	}
	bin.Range(c.Coder, &a.Level, 0, MaxLevel)
	switch a.Kind {
	case ApplyEffect:
		bin.Index(c.Coder, &a.Effect, len(c.r.Effects))
	case CreateObject:
		bin.Index(c.Coder, &a.Object, len(c.r.Objects))
		c.Value(&a.Yaw)
	case Dash, Knockback:
		all(c.Value, &a.Yaw, &a.Distance)
		c.ticks(&a.Duration)
	case SpawnUnits:
		c.spawn(a)
	case GrantAbility:
		c.grantChange(&a.Grant)
	case HandleObjects:
		optional(c, &a.Handling, c.handling)
	case Remember, ReturnTo:
		bin.Index(c.Coder, &a.Place, MaxEntries) // the names come later
	case SendSignal:
		c.tag(&a.Tag)
	}
}

func (c *codec) object(o *Object) {
	c.name(&o.Name)
	hasWall, hasWatch := o.Barrier != nil, o.Watch != nil
	c.Flags(&o.Area, &o.Homing, &o.ThroughWalls, &o.PulseOnStart, &hasWall, &hasWatch)
	bin.Range(c.Coder, &o.Lifetime, 1, MaxTicks)
	c.filter(&o.Filter)
	if o.Area {
		c.shape(&o.Shape)
		c.period(&o.Period)
		c.barrier(&o.Barrier, hasWall)
		if hasWatch {
			c.watch(o)
		}
	} else {
		all(c.Value, &o.Speed, &o.Radius, &o.Offset, &o.Turn, &o.TurnGain)
		bin.Range(c.Coder, &o.MaxHits, 1, MaxEntries)
		if c.r.Format >= 2 {
			c.Value(&o.Range)
		}
	}
	all(c.actions, &o.OnHit, &o.OnEnd)
	all(c.cue, &o.LoopCue, &o.HitCue, &o.EndCue)
}
