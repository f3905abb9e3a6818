package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/cooldowns"
)

type Ability struct {
	Name string
	Kind Kind

	Tags            []TagID // descriptive
	Owned           []TagID // the owner has these while it runs
	Cancels, Blocks []TagID
	InterruptedBy   []TagID // it is cancelled when its owner has one of these
	Require         Requirement

	WhileDead     bool
	ServerOnly    bool // clients may not start it
	Unpredicted   bool
	Uncancellable bool // clients may not stop it

	// These bear on a motor while it runs.
	SpeedLoss    Value // the share of its owner's speed that it takes
	CancelOnMove bool

	Cost      []Cost
	Cooldowns []Cooldown
	Tolerance cooldowns.Tolerance
	Charges   int     // 0 uses none
	Refill    Program // in ticks
	ChargeTag TagID   // what a CooldownChange matches; set when Charges is

	ChargesFormula Program // see size.go

	Hold     Hold
	Recovery Program // in ticks; optional

	// Duration is the cast time or the channel's length, in ticks. A channel
	// with none runs until it is stopped.
	Duration Program
	// Channels, toggles and passives pulse when Period is set.
	Period       Period
	PulseOnStart bool
	PulseCost    []Cost

	Target  Targeting
	Inputs  []Input
	Trigger Trigger // if it is StartedBy one

	// OnFinish runs when a channel reaches its full length.
	OnCommit, OnPulse, OnFinish []ActionID
	Custom                      int32 // in CustomAbilities, or None
	Scripted                    bool  // it has Go code, which is all that a client is told of that

	Cue, LoopCue CueID

	// Set by Link.
	Plan
	Spatial bool // its requests carry a place
	Dashes  bool // one of its own actions is a dash
}

// Requestable reports whether a client may start the ability.
func (a *Ability) Requestable() bool { return a.StartedBy == ByRequest && !a.ServerOnly }

// Formulas returns all of the ability's own.
func (a *Ability) Formulas() []Program {
	all := []Program{a.Target.RangeFormula, a.ChargesFormula, a.Refill}
	all = append(all, a.Require.When, a.Target.Filter.Require.When)
	for _, phase := range a.Phases {
		all = append(all, phase.Length)
	}
	for _, line := range slices.Concat(a.Cost, a.PulseCost) {
		all = append(all, line.Amount)
	}
	for _, cooldown := range a.Cooldowns {
		all = append(all, cooldown.Duration)
	}
	return all
}

// Cost takes Amount from the owner's base value.
type Cost struct {
	Attr   AttrID
	Amount Program
}

// Cooldown is shared by all abilities that name its tag, which the owner has while it runs.
type Cooldown struct {
	Tag      TagID
	Duration Program // in ticks
}

// Input is a caller value that a client may supply, clamped to its bounds.
type Input struct {
	Index    int
	Min, Max Value
}

type TriggerKind uint8

const (
	OnSignal TriggerKind = iota
	OnTagGained
	OnTagLost
	OnCondition
)

// Trigger starts an ability. One that targets an entity is aimed at the other
// party of the event, or at the source of the change.
type Trigger struct {
	On  TriggerKind
	Tag TagID

	// OnCondition fires as When becomes true, and again after a run that lowers Excess and leaves When true.
	When, Excess Program
	Far          Far // set by Link
}

type TargetKind uint8

const (
	TargetSelf TargetKind = iota
	TargetEntity
	TargetEntities
	TargetPoint
	TargetDirection
)

type Targeting struct {
	Kind         TargetKind
	Max          int     // TargetEntities: 1 to MaxTargets
	Range        Value   // to the edge of a body; 0 is unlimited
	RangeFormula Program // see size.go
	LineOfSight  bool
	Filter       Filter

	// Set by Link.
	Chosen bool // by whoever asks, and not by a trigger
	Usable bool // the ability uses it, so it must offer that
}

// Relations is a set of ways in which an entity stands to a source.
type Relations uint8

const (
	Self Relations = 1 << iota
	Ally
	Enemy

	Anyone = Self | Ally | Enemy
)

// Filter picks entities. The dead pass only if Require.All names TagDead.
type Filter struct {
	Relations Relations
	Require   Requirement
	// OrDead lets the dead pass beside the living. Only Action.Searched sets it.
	OrDead bool
}
