package rules

import "github.com/gasmirror/gasmirror/internal/engine/space"

type ActionKind uint8

const (
	// ApplyEffect applies Effect to each recipient.
	ApplyEffect ActionKind = iota
	// CreateObject launches a projectile at, or places an area on, each
	// recipient; with ToTarget and no target entity, one along or at the aim.
	CreateObject
	// Dash moves the source along its aim, no further than an aimed point or entity.
	Dash
	// Knockback moves each recipient away from the origin; a negative Distance pulls.
	Knockback
	// SendSignal sends each recipient the gameplay event Tag with the caller value Magnitude.
	SendSignal
	// SpawnUnits runs Spawn at each recipient; with ToTarget and no target entity, at the aim.
	SpawnUnits
	// Despawn removes each recipient that is no player.
	Despawn
	// GrantAbility changes the level at which each recipient has been granted an ability.
	GrantAbility
	// HandleObjects removes, detonates or reflects objects, those in Shape if it is ToShape.
	HandleObjects
	// Remember has each recipient remember where it stands as Place, and ReturnTo takes it back there.
	Remember
	ReturnTo
	// RunGroup runs Do with each recipient as the target; with ToTarget and no target entity, once.
	RunGroup
	// UseThing runs the Use of each recipient. Its Do lists the actions of every unit's, as what it may lead to.
	UseThing

	actionKinds // how many there are
)

// Recipients says whom an action acts on.
type Recipients uint8

const (
	// ToTarget is the request's entities, the entity that an object hit, or an
	// effect's carrier. An ability that targets self has its owner as target.
	ToTarget Recipients = iota
	ToSelf
	ToShape
	// ToSubject is the action's Subject, if there is one.
	ToSubject
	// ToSummons and ToEveryone are the source's summons and all entities, wherever they are.
	ToSummons
	ToEveryone
)

// Action is one step of an ability, object or effect. Its index is part of the
// key of what it causes, so each authored step has an Action of its own.
type Action struct {
	Kind    ActionKind
	To      Recipients
	Subject Subject // ToSubject only
	Filter  Filter  // recipients that fail it are skipped
	Chance  Program // empty always runs
	// Do is a RunGroup's. Else runs for each recipient that fails the filter or the chance.
	Do, Else     []ActionID
	branchDashes bool // set by Link

	// ToShape only. The shape stands at the origin (the source, or the object)
	// and points along the aim.
	Shape        space.Shape
	AtAim        bool // stand at the aimed point or first target instead
	Limit        int  // the nearest so many; 0 is all
	ThroughWalls bool

	Values []Assignment // caller values, evaluated against each recipient
	// Keeps are the inherited caller values that are read further on. If Values do not fit beside all that are
	// inherited, the others are dropped.
	Keeps []int
	Level int // 0 inherits

	Effect EffectID // ApplyEffect
	Tied   bool     // ApplyEffect, and CreateObject of an area: removed when the running ability ends
	Object ObjectID // CreateObject
	Yaw    Value    // CreateObject, Dash: degrees added to the aim
	Tag    TagID    // SendSignal
	Spawn  *Spawn   // SpawnUnits

	Distance Value // Dash, Knockback
	Duration Tick  // Dash, Knockback; 0 is a blink

	Course     *Course   // Dash, Knockback; optional
	Chain      *Chain    // optional
	TiedToStay bool      // ApplyEffect: removed when the entity that entered an area leaves it
	Handling   *Handling // HandleObjects
	Place      PlaceID   // Remember, ReturnTo

	Grant GrantChange // GrantAbility

	// Formulas for Shape and Limit, and for Distance, Duration, Level and Grant. See size.go.
	VaryingShape, Varying []Varying
}

// Spatial reports whether what the action does depends on where anyone is.
func (a *Action) Spatial() bool {
	keepsPlace := a.Kind == Remember || a.Kind == ReturnTo
	return keepsPlace || a.Chain != nil || a.To == ToShape || a.TakesPlace() || a.Kind == Dash || a.Kind == Knockback
}

// TakesPlace reports whether it needs only a place, and so can do without a recipient.
func (a *Action) TakesPlace() bool { return a.Kind == CreateObject || a.Kind == SpawnUnits }

// OnSource reports whether its only recipient is its source.
func (a *Action) OnSource() bool { return a.Kind == Dash || a.Kind == HandleObjects || a.To == ToSelf }

type Assignment struct {
	Index int // in CallerValues
	Value Program
}

// Direct is the action that applies an effect from outside any ability.
func Direct(effect EffectID) Action {
	return Action{Kind: ApplyEffect, Effect: effect, Filter: Filter{Relations: Anyone}}
}

// Object is a projectile or a ground area.
type Object struct {
	Name     string
	Area     bool
	Lifetime Tick // at least 1
	Filter   Filter

	// Projectiles.
	Speed        Value // units a second
	Range        Value // where its last tick's flight ends; 0 if it has only a lifetime
	Radius       Value
	Offset       Value // how far ahead of the origin it starts
	MaxHits      int   // at least 1
	Homing       bool  // steers to its target and hits nothing else
	Turn         Value // degrees a second
	TurnGain     Value // added to Turn per second of age; with both 0 it turns at once
	ThroughWalls bool  // also areas: reach entities behind walls

	// Areas.
	Shape        space.Shape
	Period       Period // 0 never pulses
	PulseOnStart bool
	Barrier      *Barrier // optional

	// Formulas for Lifetime, Speed, Range, Radius and Shape. See size.go.
	Varying []Varying

	Chain *Chain    // optional, for a projectile
	Watch *Watch    // optional, for an area, whose MaxHits then bounds its entries unless it is 0
	Guard *Handling // optional, for an area

	// OnHit runs for each entity hit, or inside at a pulse. OnEnd runs with no
	// target where the object ends.
	OnHit, OnEnd []ActionID

	LoopCue, HitCue, EndCue CueID

	Captures []AttrID // source attributes that it carries from its launch; set by Link
}
