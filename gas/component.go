package gas

import (
	"iter"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// AbilitySystemComponent reads one entity of a [View]. It is a small handle
// that may be kept. While the entity does not exist, and for what a client is
// not sent or a name that the game lacks, its methods give zero values.
type AbilitySystemComponent core.Handle

// read gives the zero value for an entity that does not exist.
func read[T any](c AbilitySystemComponent, get func(*core.World, *core.Entity) T) (zero T) {
	if w, e := core.Handle(c).Open(); e != nil {
		return get(w, e)
	}
	return zero
}

// ID returns the entity's id.
func (c AbilitySystemComponent) ID() EntityID { return core.Handle(c).ID() }

// Exists reports whether the entity is in the view now.
func (c AbilitySystemComponent) Exists() bool {
	return read(c, func(*core.World, *core.Entity) bool { return true })
}

// Unit returns the name of its kind.
func (c AbilitySystemComponent) Unit() string {
	return read(c, func(w *core.World, e *core.Entity) string { return w.Rules.Units[e.Unit].Name })
}

// Team returns its team, which is empty for none.
func (c AbilitySystemComponent) Team() string {
	return read(c, func(w *core.World, e *core.Entity) string { return w.Rules.Teams[e.Team] })
}

// Summoner returns the entity that this one serves, or 0. A client may not have that entity in view.
func (c AbilitySystemComponent) Summoner() EntityID {
	return read(c, func(_ *core.World, e *core.Entity) EntityID { return e.Summoner })
}

// RelationTo says how other stands to this entity.
func (c AbilitySystemComponent) RelationTo(other EntityID) Relation {
	return read(c, func(w *core.World, e *core.Entity) Relation {
		if o := w.Entity(other); o != nil {
			return Relation(core.Relation(e.ID, e.Team, o))
		}
		return 0
	})
}

// Position returns where it is.
func (c AbilitySystemComponent) Position() Vec {
	return read(c, func(_ *core.World, e *core.Entity) Vec { return Vec(e.Position) })
}

// Facing returns the unit vector that it looks along.
func (c AbilitySystemComponent) Facing() Vec {
	return read(c, func(_ *core.World, e *core.Entity) Vec { return Vec(e.Facing) })
}

// Speed returns how many units a second its owner may move it.
func (c AbilitySystemComponent) Speed() attributes.Value { return read(c, (*core.World).Speed) }

// Radius returns the radius of its body.
func (c AbilitySystemComponent) Radius() attributes.Value { return read(c, (*core.World).Radius) }

// Motion is a dash or knockback: a straight move at even speed.
type Motion struct {
	From, To   Vec
	Start, End Tick
}

// Motion returns the dash or knockback under way. End is 0 if there is none.
func (c AbilitySystemComponent) Motion() Motion {
	return read(c, func(_ *core.World, e *core.Entity) Motion {
		return Motion{From: Vec(e.Motion.From), To: Vec(e.Motion.To), Start: e.Motion.Start, End: e.Motion.End}
	})
}

// Dead reports whether the server has declared it dead.
func (c AbilitySystemComponent) Dead() bool {
	return read(c, func(_ *core.World, e *core.Entity) bool { return e.Dead })
}

// RespawnTick returns when a dead entity comes back, or 0.
func (c AbilitySystemComponent) RespawnTick() Tick {
	return read(c, func(_ *core.World, e *core.Entity) Tick { return e.RespawnAt })
}

func (c AbilitySystemComponent) attribute(name string) (core.Attr, bool) {
	if w, e := core.Handle(c).Open(); e != nil {
		id, ok := w.Rules.AttrByName[name]
		has := ok && w.Rules.Units[e.Unit].Has[id]
		if has && (w.Has(e, id) || w.Frozen(id)) {
			return e.Attrs[id], true
		}
	}
	return core.Attr{}, false
}

// HasAttribute reports whether it has the attribute, and this view may know it.
func (c AbilitySystemComponent) HasAttribute(name string) bool {
	_, ok := c.attribute(name)
	return ok
}

// Current returns an attribute's value with its modifiers, which is what game rules read.
func (c AbilitySystemComponent) Current(attribute string) attributes.Value {
	a, _ := c.attribute(attribute)
	return a.Current
}

// Base returns an attribute's lasting value.
func (c AbilitySystemComponent) Base(attribute string) attributes.Value {
	a, _ := c.attribute(attribute)
	return a.Base
}

// HasTag reports whether it owns the tag or one of its descendants.
func (c AbilitySystemComponent) HasTag(tag string) bool { return c.TagCount(tag) > 0 }

// TagCount returns how many times it owns the tag and its descendants.
func (c AbilitySystemComponent) TagCount(tag string) int {
	return read(c, func(w *core.World, e *core.Entity) int {
		if id, ok := w.Rules.TagByName[tag]; ok {
			return int(e.Tags[id])
		}
		return 0
	})
}

// Tags yields the tags that it owns, ancestors included, with their counts.
func (c AbilitySystemComponent) Tags() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		w, e := core.Handle(c).Open()
		for i := 0; e != nil && i < len(e.Tags); i++ {
			if e.Tags[i] > 0 && !yield(w.Rules.Tags[i].Name, int(e.Tags[i])) {
				return
			}
		}
	}
}

// Effect is a lasting effect on an entity.
type Effect struct {
	// ID stays the same through stacking, and when the server's effect takes the place of a predicted one.
	ID     uint64
	Name   string
	GUID   uuid.UUID // of the newest application; zero if its source is gone or unseen
	Source EntityID
	Level  int
	Stacks int
	// End is 0 for an infinite effect, and NextExecution for one with no period.
	Start, End, NextExecution Tick
	Inhibited                 bool
	// Magnitude is that of its first modifier, for one stack.
	Magnitude attributes.Value
	// Shield is how much it can still absorb.
	Shield attributes.Value
}

// Effects yields its lasting effects, oldest first.
func (c AbilitySystemComponent) Effects() iter.Seq[Effect] {
	return func(yield func(Effect) bool) {
		w, e := core.Handle(c).Open()
		for i := 0; e != nil && i < len(e.Effects); i++ {
			if fx := &e.Effects[i]; !fx.Gone && !yield(Effect{
				ID: w.EffectIdentity(fx), Name: w.Rules.Effects[fx.Def].Name, GUID: w.GUID(fx.Key.Activation),
				Source: fx.Key.Entity, Level: fx.Level, Stacks: fx.Stacks, Start: fx.Start, End: fx.End,
				NextExecution: fx.Next, Inhibited: fx.Inhibited, Magnitude: fx.Magnitudes[0], Shield: fx.Shield,
			}) {
				return
			}
		}
	}
}

// Effect returns the oldest instance of an effect.
func (c AbilitySystemComponent) Effect(name string) (Effect, bool) {
	for fx := range c.Effects() {
		if fx.Name == name {
			return fx, true
		}
	}
	return Effect{}, false
}

// Ability is an ability that an entity has. Only the server and the owner know these.
type Ability struct {
	Name    string
	Level   int
	Running bool
	// CooldownEnd is the tick at which the last of its cooldowns ends, or 0.
	CooldownEnd, CooldownLength Tick
	// Charges is how many are in stock, and NextCharge when one returns, or 0.
	Charges    int
	NextCharge Tick
	// MaxCharges and Range are those of [AbilityInfo], as its level and the entity's attributes make them now.
	MaxCharges int
	Range      attributes.Value
}

func abilityOf(w *core.World, e *core.Entity, id rules.AbilityID) Ability {
	def := &w.Rules.Abilities[id]
	charges, stock := e.ChargesOf(id), w.StockOf(e, id)
	a := Ability{
		Name: def.Name, Level: w.Level(e, id), Running: e.RunningIndex(id) >= 0,
		Charges: charges.Available(stock), NextCharge: charges.Next, MaxCharges: stock, Range: w.RangeOf(e, id, nil),
	}
	for _, use := range def.Cooldowns {
		if cd := e.CooldownOf(use.Tag); cd.End > a.CooldownEnd {
			a.CooldownEnd, a.CooldownLength = cd.End, cd.Length
		}
	}
	return a
}

// Abilities yields the abilities that it has, by grant or from an effect.
func (c AbilitySystemComponent) Abilities() iter.Seq[Ability] {
	return func(yield func(Ability) bool) {
		w, e := core.Handle(c).Open()
		if e == nil || !w.KnowsAbilities(e) {
			return
		}
		for id := w.NextAbility(e, rules.None); id != rules.None; id = w.NextAbility(e, id) {
			if !yield(abilityOf(w, e, id)) {
				return
			}
		}
	}
}

// Ability returns one of its abilities.
func (c AbilitySystemComponent) Ability(name string) (Ability, bool) {
	if w, e := core.Handle(c).Open(); e != nil && w.KnowsAbilities(e) {
		if id, ok := w.Rules.AbilityByName[name]; ok && w.Level(e, id) > 0 {
			return abilityOf(w, e, id), true
		}
	}
	return Ability{}, false
}

// Running is a cast, channel, toggle or passive in progress.
type Running struct {
	Name string
	GUID uuid.UUID
	// Start and End are those of its present phase. End is 0 for one that runs until it is stopped.
	Start, End Tick
	Target     EntityID // the first, if it targets entities
	Aim        Vec      // its point or direction
	// Holding says that it waits for its release, and Recovering that it has done its work.
	Holding, Recovering bool
}

// Running yields the abilities in progress, oldest first.
func (c AbilitySystemComponent) Running() iter.Seq[Running] {
	return func(yield func(Running) bool) {
		w, e := core.Handle(c).Open()
		for i := 0; e != nil && i < len(e.Running); i++ {
			if run := &e.Running[i]; !run.Gone && !yield(Running{
				Name: w.Rules.Abilities[run.Ability].Name, GUID: e.Prefix.GUID(run.Seq), Start: run.Start, End: run.End,
				Target: run.Target.Entities[0], Aim: Vec(run.Target.Vec), Holding: w.Holding(run), Recovering: w.PhaseOf(run).Recovers,
			}) {
				return
			}
		}
	}
}

// Recall returns what [Activation.Remember] stored on it. Clients are not sent these values.
func (c AbilitySystemComponent) Recall(name string) attributes.Value {
	return read(c, func(_ *core.World, e *core.Entity) attributes.Value { return e.Private.Recall(name) })
}
