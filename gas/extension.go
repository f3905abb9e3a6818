package gas

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

// Extensions are a game's Go code, under the names that its files use.
//
// They run inside [World.Step], on the server only, and every room shares them.
// To keep a world deterministic they must use only what they are handed: no
// clock, float, map order or variable of their own that outlives the call.
// What they are handed is valid only during the call.
type Extensions struct {
	Calculations map[string]func(*Context) attributes.Value
	Abilities    map[string]CustomAbility
}

// CustomAbility adds Go code to an ability, whose data (cost, cooldown,
// effects) still applies and is still predicted. Any function may be nil.
type CustomAbility struct {
	// Check runs after the usual checks. False refuses the request as Declined.
	Check func(*Context) bool
	// Commit and Pulse run after the ability's own effects.
	Commit, Pulse func(*Activation)
	End           func(*Activation, Reason)
}

func (x Extensions) bind(r *rules.Rules) (bound core.Extensions, err error) {
	for _, name := range r.Calculations {
		calculate := x.Calculations[name]
		if calculate == nil {
			err = errors.Join(err, fmt.Errorf("the game needs the Go calculation %q, which this program lacks", name))
		}
		bound.Calculations = append(bound.Calculations, func(c *core.Call) attributes.Value { return calculate((*Context)(c)) })
	}
	for _, name := range r.CustomAbilities {
		custom, ok := x.Abilities[name]
		if !ok {
			err = errors.Join(err, fmt.Errorf("the game needs the Go ability %q, which this program lacks", name))
		}
		bound.Abilities = append(bound.Abilities, custom.bind())
	}
	return bound, err
}

func (a CustomAbility) bind() (bound core.Custom) {
	if a.Check != nil {
		bound.Check = func(c *core.Call) bool { return a.Check((*Context)(c)) }
	}
	if a.Commit != nil {
		bound.Commit = func(c *core.Call) { a.Commit((*Activation)(c)) }
	}
	if a.Pulse != nil {
		bound.Pulse = func(c *core.Call) { a.Pulse((*Activation)(c)) }
	}
	if a.End != nil {
		bound.End = func(c *core.Call, reason core.Reason) { a.End((*Activation)(c), Reason(reason)) }
	}
	return bound
}

// Context is what Go code may read of the calculation or activation in hand.
type Context core.Call

func (c *Context) call() *core.Call { return (*core.Call)(c) }

// View returns the world as it is at this point of the tick.
func (c *Context) View() *View { return (*View)(c.call().World().Seal()) }

// GUID names the activation.
func (c *Context) GUID() uuid.UUID { return c.call().World().GUID(c.call().Activation()) }

// Source returns the caster or the effect's source, which may no longer exist.
func (c *Context) Source() AbilitySystemComponent {
	return c.View().Entity(c.call().Activation().Entity)
}

// Target returns the effect's target or the ability's first, if there is one.
func (c *Context) Target() AbilitySystemComponent { return c.View().Entity(c.call().Target()) }

// Targets returns the entities that the ability was aimed at.
func (c *Context) Targets() []EntityID { return slices.Clone(c.call().Targets()) }

// Aim returns the point or entity's position that was aimed at, or else the caster's position.
func (c *Context) Aim() Vec { return Vec(c.call().Aim()) }

// Direction returns the unit vector that the ability was aimed along, or else the caster's facing.
func (c *Context) Direction() Vec { return Vec(c.call().Direction()) }

// Level returns the level of the ability or effect.
func (c *Context) Level() int { return c.call().Level() }

// Value returns a caller value, if it was supplied. Where an action would pass on more than 8, it leaves out
// the inherited ones that no formula further on reads.
func (c *Context) Value(name string) (attributes.Value, bool) {
	index := slices.Index(c.call().World().Rules.CallerValues, name)
	if index < 0 {
		return 0, false
	}
	v, supplied := c.call().Values().Get(index)
	return v.Value, supplied
}

// Random rolls from low to high inclusive, in whole steps if both are whole.
func (c *Context) Random(low, high attributes.Value) attributes.Value {
	return c.call().Random(low, high)
}

// Activation lets a custom ability act. Unlike the inputs of a [World], its changes happen at once.
type Activation core.Call

func (a *Activation) call() *core.Call { return (*core.Call)(a) }

// Context returns the reading side.
func (a *Activation) Context() *Context { return (*Context)(a) }

// act calls do with an entity, unless err is set or there is no such entity.
func (a *Activation) act(id EntityID, err error, do func(*core.Entity)) error {
	e := a.call().World().Entity(id)
	if err == nil && e == nil {
		return errNoEntity(id)
	}
	if err == nil {
		do(e)
	}
	return err
}

// Apply applies an effect from the caster. If the target refuses it, the error is the [Reason].
func (a *Activation) Apply(app Application) error {
	effect, values, err := app.resolve(a.call().World())
	reason := core.OK
	err = a.act(app.Target, err, func(e *core.Entity) { reason = a.call().Apply(effect, e, app.Level, values) })
	if reason != core.OK {
		return Reason(reason)
	}
	return err
}

// RemoveEffect removes every instance of an effect from an entity.
func (a *Activation) RemoveEffect(id EntityID, effect string) error {
	def, err := core.Lookup(a.call().World().Rules.EffectByName, "effect", effect)
	return a.act(id, err, func(e *core.Entity) { a.call().RemoveEffect(def, e) })
}

// Signal sends an entity a gameplay event from the caster.
func (a *Activation) Signal(id EntityID, tag string, magnitude attributes.Value) error {
	def, err := core.Lookup(a.call().World().Rules.TagByName, "tag", tag)
	return a.act(id, err, func(e *core.Entity) { a.call().Signal(def, e, magnitude) })
}

// Teleport puts an entity somewhere.
func (a *Activation) Teleport(id EntityID, position Vec) error {
	to := core.Pose{Position: space.Vec(position)}
	return a.act(id, to.Check(), func(e *core.Entity) { a.call().Teleport(e, to.Position) })
}

// Remember keeps a value on an entity, where it is saved and checksummed with the world.
func (a *Activation) Remember(id EntityID, name string, value attributes.Value) error {
	if len(name) > codec.MaxMemoName || !utf8.ValidString(name) {
		return fmt.Errorf("a remembered value needs a name of at most %d bytes of UTF-8", codec.MaxMemoName)
	}
	return a.act(id, nil, func(e *core.Entity) { a.call().Remember(e, name, value) })
}
