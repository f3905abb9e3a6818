package rules

import "github.com/gasmirror/gasmirror/attributes"

type Lifetime uint8

const (
	Instant Lifetime = iota
	Timed
	Infinite
)

// Resume says what the period does when an effect stops being inhibited.
type Resume uint8

const (
	KeepPhase Resume = iota
	ResetPhase
	ExecuteAndReset
)

type Effect struct {
	Name           string
	Tags           []TagID // descriptive
	Lifetime       Lifetime
	Duration       Program // in ticks; Timed only
	Period         Period
	ExecuteOnApply bool
	Resume         Resume
	KeepOnDeath    bool

	Chance    Program // empty always applies
	Modifiers []Modifier
	Grants    []TagID // an instant effect announces these as gameplay events
	Abilities []Grant

	Application, Ongoing, Removal Requirement

	Dispels       []TagID
	ImmuneTo      []TagID // effects, by granted or descriptive tag
	ImmuneSources []TagID // effects whose source owns one of these
	Stacking      Stacking

	// Taunt binds its carrier's requests to its source. Stealth hides its carrier from enemies, unless it has one with Reveal.
	Taunt, Stealth, Reveal bool

	Guard     *Handling // optional: against the projectiles that reach its carrier
	Shield    Shield
	Critical  Critical
	Lifesteal Lifesteal
	// Cooldowns and Signals happen at each execution, or at application for a
	// lasting effect with no period.
	Cooldowns []CooldownChange
	Signals   []Signal

	// These run with the effect's source and target: after an accepted
	// application, when its time runs out, and on an application at the stack limit.
	OnApply, OnExpire, OnOverflow []ActionID

	Cue, PeriodCue, LoopCue CueID

	// Set by Link.
	Order    []int    // Modifiers in running order: bounds first
	Captures []AttrID // in format 1, the source attributes that its state holds
	Live     bool     // some magnitude is live
	Opaque   bool     // clients cannot compute its executions

	// See follow.go.
	Conditioned bool    // its ongoing or removeWhen asks a formula
	Reads       []Instr // of the formulas that it follows
	Far         Far
	Followed    bool // some formula follows its stacks
}

// Contributes reports whether the modifiers act on current values rather than on base.
func (e *Effect) Contributes() bool { return e.Lifetime != Instant && e.Period == 0 }

// KeepsValues reports whether a formula may read caller values after the application.
func (e *Effect) KeepsValues() bool {
	hasSideFormulas := len(e.Cooldowns) > 0 || len(e.Lifesteal.Share) > 0
	return e.Follows() || len(e.OnExpire) > 0 || e.Period > 0 && hasSideFormulas
}

// Formulas returns all of the effect's own.
func (e *Effect) Formulas() []Program {
	all := []Program{e.Duration, e.Chance, e.Shield.Amount, e.Critical.Chance, e.Critical.Multiplier, e.Lifesteal.Share}
	all = append(all, e.Application.When, e.Ongoing.When, e.Removal.When)
	for _, m := range e.Modifiers {
		all = append(all, m.Magnitude)
	}
	for _, change := range e.Cooldowns {
		all = append(all, change.Ticks, change.Share)
	}
	return all
}

type Modifier struct {
	Attr      AttrID
	Op        attributes.Op
	Magnitude Program
	// Live follows later changes. A live Go calculation needs a period.
	Live bool
}

type (
	StackGroup    uint8
	StackDuration uint8
	StackExpiry   uint8
)

const (
	NoStacking StackGroup = iota
	BySource
	ByTarget
)

const (
	RefreshDuration StackDuration = iota
	KeepDuration
	ExtendDuration
)

const (
	ClearAll StackExpiry = iota
	DropOne
	RestartOnly
)

type Stacking struct {
	Group         StackGroup
	Limit         int // 1 to MaxStacks when grouped
	Duration      StackDuration
	KeepPeriod    bool
	Expiry        StackExpiry
	RefuseAtLimit bool
}

// Shield makes a lasting effect soak up what effects subtract from an
// attribute; it ends when used up. An empty Amount is no shield.
type Shield struct {
	Amount Program
	Attr   AttrID
	Only   []TagID // descriptive tags of the effects that it stops; empty is all
}

// Critical multiplies an application's add modifiers. An empty Chance never does.
type Critical struct {
	Chance, Multiplier Program
	Cue                CueID
}

// Lifesteal gives the source a share of what an execution took from the
// target's first modified attribute. An empty Share gives none.
type Lifesteal struct {
	Share Program
	Attr  AttrID
}

// CooldownChange shortens the target's running cooldowns and charge refills
// whose tag matches: by Ticks, plus Share of what remains. Either may be empty.
type CooldownChange struct {
	Tag          TagID
	Ticks, Share Program
}

// Signal sends a gameplay event whose magnitude is the size of the execution's change.
type Signal struct {
	Tag      TagID
	ToSource bool
}
