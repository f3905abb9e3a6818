// Package rules holds a game's compiled rules: plain tables that refer to each
// other by index. They are immutable once linked, so rooms share them.
package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/cooldowns"
)

type (
	Value = attributes.Value
	Tick  = cooldowns.Tick
)

// Indexes into the tables of Rules. Optional references hold None.
type (
	AttrID    int32
	TagID     int32
	EffectID  int32
	AbilityID int32
	ActionID  int32
	ObjectID  int32
	UnitID    int32
	SceneID   int32
	// CueID 0 is no cue.
	CueID int32
	// TeamID 0 is no team: an enemy of everyone else.
	TeamID int32
)

const None = -1

// These bounds let the running state use inline arrays, which copy without allocating.
const (
	MaxModifiers    = 12 // per effect
	MaxLiveCaptures = 4  // source attributes that an effect keeps in format 1
	MaxCallerValues = 8  // that one effect, ability, projectile or area holds
	MaxTargets      = 8  // entities in one request
	MaxCosts        = 8  // lines in one cost
	MaxStacks       = 65535
	MaxLevel        = 65535
	MaxTickRate     = 240
	// MaxTicks bounds every length of time, so that sums of ticks cannot overflow.
	MaxTicks Tick = 1 << 31
)

// Tags that every game has, at these indexes.
const (
	TagDead    TagID = 1
	TagDeath   TagID = 3
	TagKill    TagID = 4
	TagRespawn TagID = 5
)

// CallerMagnitude is the caller value that carries a gameplay event's payload.
const CallerMagnitude = 0

// Rules is one game. Start from New, fill the tables, then call Link.
type Rules struct {
	// Format is the version of their binary form, and of that of the state which runs under them.
	// It is older than [Format] only for the rules of an old log.
	Format int

	TickRate    int
	InputBuffer Tick
	MaxRewind   Tick
	Speed       AttrID   // units a second that an owner may move; optional
	Life        AttrID   // an entity dies when this reaches 0; optional
	Restore     []AttrID // set to their starting values on respawn

	Attributes []Attribute
	Tags       []Tag
	Effects    []Effect
	Abilities  []Ability
	Objects    []Object
	Units      []Unit
	// Actions[i] for i < len(Effects) is Direct(i); authored actions follow.
	Actions []Action
	// Scenes is never empty. A world begins with the first.
	Scenes []Scene
	Match  *Match // optional
	Brains []Brain

	Tables          [][]Value // per-level values, none empty
	Cues            []string
	Teams           []string
	CallerValues    []string
	Places          []string // that entities remember
	Calculations    []string // Go calculations that formulas name
	CustomAbilities []string // Go abilities that abilities name

	Linked
}

// New returns rules that hold only what every game has.
func New() *Rules {
	return &Rules{
		Format: Format,
		Speed:  None,
		Life:   None,
		Tags: []Tag{
			{"State", None}, {"State.Dead", 0},
			{"Event", None}, {"Event.Death", 2}, {"Event.Kill", 2}, {"Event.Respawn", 2},
		},
		Scenes:       []Scene{{}},
		Cues:         []string{""},
		Teams:        []string{""},
		CallerValues: []string{"Magnitude"},
	}
}

// Visibility says who is sent an attribute.
type Visibility uint8

const (
	Everyone Visibility = iota
	OwnerOnly
	ServerOnly
	SkipOwner
	// InitialOnly sends everyone the value in snapshots, and never a change.
	InitialOnly
)

type Attribute struct {
	Name       string
	Visibility Visibility
	// Min and Max hold the constant bounds; MinValue and MaxValue for none.
	Bounds attributes.Bounds
	// MinOf and MaxOf are attributes whose current values bound this one. Each
	// must be known wherever it is, since clients compute current values themselves.
	MinOf, MaxOf []AttrID

	// Set by Link.
	IsBound  bool
	Followed bool // some formula follows it
}

// Tag is a dotted name. Its parent comes earlier in the table.
type Tag struct {
	Name   string
	Parent TagID
}

// Unit is a kind of entity.
type Unit struct {
	Name       string
	Attributes []Start // the attributes that it has
	Tags       []TagID
	Abilities  []Grant
	Effects    []EffectID // applied when it spawns
	Radius     Value      // of its body
	Jump       Value      // how high its owner may take it above its footing
	Fly        bool       // its owner may take it to any height, and keep it there
	Respawn    Tick       // 0 stays dead
	Corpse     Tick       // from its death to its removal; 0 is unset
	// Carried says that a NetworkTransform carries its place, so our messages need not.
	Carried bool
	// Motor says that the server moves it, by its steering.
	Motor   bool
	Barrier *Barrier // optional
	Use     *Use     // optional
	// Bodiless says that no shape, projectile, dash or aim finds it.
	Bodiless bool

	// Set by Link.
	Has   []bool // by attribute
	Fixed bool   // it has a wall and no speed, so only Go code moves it
}

type Start struct {
	Attr  AttrID `state:"key"`
	Value Value  `fact:""`
}

// Grant gives an ability. In an effect, level 0 stands for the effect's level.
type Grant struct {
	Ability AbilityID `state:"key"`
	Level   int
}

// Is reports whether tag is query or one of its descendants.
func (r *Rules) Is(tag, query TagID) bool {
	for ; tag != None; tag = r.Tags[tag].Parent {
		if tag == query {
			return true
		}
	}
	return false
}

// AnyIs reports whether one of tags matches one of queries.
func (r *Rules) AnyIs(tags, queries []TagID) bool {
	for _, query := range queries {
		if slices.ContainsFunc(tags, func(tag TagID) bool { return r.Is(tag, query) }) {
			return true
		}
	}
	return false
}
