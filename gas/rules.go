package gas

import (
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Tick is a time, or a length of time, in steps of a World.
type Tick = cooldowns.Tick

// Rules is a game's compiled rules, as package ruleset loads them or as a
// client receives them. Any goroutine may use them.
//
// The rules of a [View] answer questions about walls for those that stand in it at the time. Those that package ruleset
// loads belong to no world, so they know of no door, and in a game of several scenes they panic at such a question.
type Rules rules.Sealed

func (r *Rules) tables() *rules.Rules { return (*rules.Sealed)(r).Full() }

// TickRate returns the ticks in a second.
func (r *Rules) TickRate() int { return r.tables().TickRate }

// Duration converts ticks to time.
func (r *Rules) Duration(ticks Tick) time.Duration {
	rate := Tick(r.TickRate())
	return time.Duration(ticks/rate)*time.Second + time.Duration(ticks%rate)*time.Second/time.Duration(rate)
}

// Visibility says which clients are sent an attribute.
type Visibility uint8

// The visibilities.
const (
	VisibleToEveryone = Visibility(rules.Everyone)
	VisibleToOwner    = Visibility(rules.OwnerOnly)
	VisibleToServer   = Visibility(rules.ServerOnly)
	VisibleToOthers   = Visibility(rules.SkipOwner)
	// VisibleInitially sends everyone the value when the entity comes into view, and never a change.
	VisibleInitially = Visibility(rules.InitialOnly)
)

// AttributeInfo describes an attribute of the game.
type AttributeInfo struct {
	Name       string
	Visibility Visibility
}

// Attributes lists the game's attributes.
func (r *Rules) Attributes() []AttributeInfo {
	list := make([]AttributeInfo, len(r.tables().Attributes))
	for i, a := range r.tables().Attributes {
		list[i] = AttributeInfo{Name: a.Name, Visibility: Visibility(a.Visibility)}
	}
	return list
}

// AbilityKind says how an ability starts and how long it runs.
type AbilityKind uint8

// The kinds of ability.
const (
	Instant   = AbilityKind(rules.KindInstant)
	Cast      = AbilityKind(rules.KindCast)
	Channel   = AbilityKind(rules.KindChannel)
	Passive   = AbilityKind(rules.KindPassive)
	Toggle    = AbilityKind(rules.KindToggle)
	Triggered = AbilityKind(rules.KindTriggered)
)

// TargetKind says which part of a [Target] an ability uses.
type TargetKind uint8

// The kinds of target.
const (
	TargetSelf      = TargetKind(rules.TargetSelf)
	TargetEntity    = TargetKind(rules.TargetEntity)
	TargetEntities  = TargetKind(rules.TargetEntities)
	TargetPoint     = TargetKind(rules.TargetPoint)
	TargetDirection = TargetKind(rules.TargetDirection)
)

// Relation is a set of ways in which one entity stands to another.
type Relation uint8

// The relations. An entity with no team is the enemy of all others.
const (
	Self  = Relation(rules.Self)
	Ally  = Relation(rules.Ally)
	Enemy = Relation(rules.Enemy)
)

// AbilityInfo is what a user interface or a bot needs to know to use an ability.
type AbilityInfo struct {
	Name string
	Kind AbilityKind
	// Requestable reports whether a client may start it.
	Requestable bool
	// Predicted reports whether a client shows it before the server answers.
	Predicted bool

	Target     TargetKind
	Relations  Relation // that a target entity may have to the caster
	MaxTargets int
	// Range is measured to the edge of a body. 0 is unlimited.
	// Where it or MaxCharges varies, this is the most that it can be, and [Ability] has the value now.
	Range       attributes.Value
	LineOfSight bool
	MaxCharges  int
	// CancelOnMove says that its owner must stand still while it runs.
	CancelOnMove bool
	// Holds says that a press starts it and a release aims it.
	Holds bool
}

// Ability describes an ability of the game.
func (r *Rules) Ability(name string) (AbilityInfo, bool) {
	id, ok := r.tables().AbilityByName[name]
	if !ok {
		return AbilityInfo{}, false
	}
	a := &r.tables().Abilities[id]
	return AbilityInfo{
		Name:         a.Name,
		Kind:         AbilityKind(a.Kind),
		Requestable:  a.Requestable(),
		Predicted:    !a.Unpredicted && !slices.Concat(a.Hold.Max, a.Duration, a.Target.RangeFormula, a.ChargesFormula, a.Require.When, a.Target.Filter.Require.When).Uses(rules.OpHidden),
		Target:       TargetKind(a.Target.Kind),
		Relations:    Relation(a.Target.Filter.Relations),
		MaxTargets:   max(a.Target.Max, 1),
		Range:        a.Target.Range,
		LineOfSight:  a.Target.LineOfSight,
		MaxCharges:   a.Charges,
		CancelOnMove: a.CancelOnMove,
		Holds:        a.Holds(),
	}, true
}
