package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// MaxBrainRules bounds the rules of one brain, with those in its groups.
	MaxBrainRules = 256
	MaxRoute      = 1024 // points
	// MaxConditionText bounds the bytes that are kept of a condition as it was written.
	MaxConditionText = 1024
)

// The gameplay events that a brain sends its entity. Only a game with brains has these tags.
const (
	EventEngaged    = "Event.Brain.Engaged"
	EventDisengaged = "Event.Brain.Disengaged"
	EventLeashed    = "Event.Brain.Leashed"
	EventHome       = "Event.Brain.Home"
)

// Brain is how NPCs decide. The server runs it between steps, so the engine never reads one, and clients get none.
type Brain struct {
	Name  string
	Units []UnitID // that have it

	NoticeRange Value // to the edge of a body; 0 notices nobody
	NoticeSight bool
	NoticeWhen  Program
	CallAllies  Value
	Leash       Value // 0 for none
	Forget      Tick

	// Rules are in order of priority. A group is followed by its own.
	Rules []BrainRule
}

// Deed is what a brain's rule does.
type Deed uint8

const (
	Group Deed = iota
	Cast
	Chase
	KeepAway
	Flee
	Follow
	Seek // goes to the nearest that has Tag
	GoTo // goes to Route[0]
	Patrol
	Wander
	Stand
)

// Whom says whom a brain's rule is about.
type Whom uint8

const (
	OnEnemy Whom = iota
	OnAnyEnemy
	OnAlly
	OnSelf
	OnSummoner
)

func (w Whom) String() string {
	return [...]string{"its enemy", "any enemy", "an ally", "itself", "its summoner"}[w]
}

type BrainRule struct {
	Deed     Deed
	On       Whom
	When     Program
	WhenText string
	// End is the index of the first rule after this one that is not in its group.
	End int

	Ability AbilityID // Cast
	Tag     TagID     // Seek
	// Distance is to the edge of a body. A Cast with 0 takes it from the ability.
	Distance Value
	Route    []space.Vec
	Once     bool // Patrol: it ends at the last point
	// Wait is how long a Patrol or Wander stays at each place, or a Cast holds its ability. With 0, that holds to the full.
	Wait Tick
}

// Moves reports whether the rule can do nothing without a motor.
func (r *BrainRule) Moves() bool { return r.Deed != Group && r.Deed != Cast && r.Deed != Stand }

// NeedsEnemy reports whether a rule can act only in a fight.
func (b *Brain) NeedsEnemy(index int) bool {
	idles := func(r BrainRule) bool {
		aboutEnemy := r.Deed >= Cast && r.Deed <= Flee && r.On <= OnAnyEnemy
		return r.Deed != Group && !aboutEnemy
	}
	return !slices.ContainsFunc(b.Rules[index:b.Rules[index].End], idles)
}

// BrainOf returns a unit's brain, or nil.
func (r *Rules) BrainOf(unit UnitID) *Brain {
	for i := range r.Brains {
		if slices.Contains(r.Brains[i].Units, unit) {
			return &r.Brains[i]
		}
	}
	return nil
}

// brains codes the last part of the rules. With none it takes no bytes, so a client need not know of it.
func (c *codec) brains() {
	present := len(c.r.Brains) > 0 || c.Reading() && c.r.Format >= 2 && c.More()
	if !present {
		return
	}
	list(c, &c.r.Brains, MaxEntries, c.brain)
	if len(c.r.Brains) == 0 {
		c.Failf("an empty list of brains follows the rules")
	}
}

func (c *codec) brain(b *Brain) {
	c.name(&b.Name)
	list(c, &b.Units, len(c.r.Units), func(id *UnitID) { bin.Index(c.Coder, id, len(c.r.Units)) })
	all(c.height, &b.NoticeRange, &b.CallAllies, &b.Leash)
	c.Flags(&b.NoticeSight)
	c.program(&b.NoticeWhen)
	c.ticks(&b.Forget)
	for i := range bin.List(c.Coder, &b.Rules, MaxBrainRules) {
		c.brainRule(&b.Rules[i])
		bin.Range(c.Coder, &b.Rules[i].End, i+1, len(b.Rules))
	}
}

func (c *codec) brainRule(r *BrainRule) {
	bin.Range(c.Coder, &r.Deed, 0, Stand)
	bin.Range(c.Coder, &r.On, 0, OnSummoner)
	c.program(&r.When)
	c.String(&r.WhenText, MaxConditionText)
	c.height(&r.Distance)
	list(c, &r.Route, MaxRoute, func(at *space.Vec) { all(c.height, &at.X, &at.Y, &at.Z) })
	c.Flags(&r.Once)
	c.ticks(&r.Wait)
	switch r.Deed {
	case Cast:
		bin.Index(c.Coder, &r.Ability, len(c.r.Abilities))
	case Seek:
		c.tag(&r.Tag)
	case GoTo:
		if len(r.Route) != 1 {
			c.Failf("a rule goes to %d places", len(r.Route))
		}
	}
}
