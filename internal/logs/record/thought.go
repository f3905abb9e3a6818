package record

import (
	"iter"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// Activity is what a brain is doing.
type Activity uint8

const (
	// Asleep is how each begins, so a keyframe leaves those out.
	Asleep Activity = iota
	// Acting walks by a rule, Casting asks for a rule's ability in the next tick, and Staying is where a rule wants it.
	Acting
	Casting
	Staying
	// Waiting has no rule that can act.
	Waiting
	GoingHome
	Leashed
	// The brain decides nothing in these.
	Resting // outside play
	Owned
	Paused // by Go code
	Dead
)

// Why says why a rule did not act.
type Why uint8

const (
	NoEnemy    Why = iota
	Nobody         // whom it could be about
	Unmet          // its condition
	Refused        // the ability, for a Reason
	OutOfReach     // and it cannot walk there now
	Unreachable
	Immobile
	Content // it is as near or as far as the rule wants
	Cornered
	Running // its ability
	Busy    // with another ability
	Held    // in place, by a rule above
)

// Pass is a rule that was passed over.
type Pass struct {
	Rule   int
	Why    Why
	Reason core.Reason
	Target core.EntityID
}

// Thought is what a brain decided after a tick. It holds until the next. The values that conditions read are not in it,
// since the tick's state has them.
type Thought struct {
	Entity   core.EntityID
	Activity Activity
	// Rule and Target count if HasRule.
	Rule   int
	Target core.EntityID

	Enemy   core.EntityID
	Threat  core.Value // of the enemy, in whole numbers
	Taunted bool
	Passed  []Pass
}

// SameDoing reports whether two differ at most in their reasons. Each cast is new.
func (t *Thought) SameDoing(other *Thought) bool {
	same := t.Activity == other.Activity && t.Rule == other.Rule && t.Target == other.Target && t.Enemy == other.Enemy
	return same && t.Activity != Casting
}

// Same overlooks the threat, which changes with each blow.
func (t *Thought) Same(other *Thought) bool {
	return t.SameDoing(other) && t.Taunted == other.Taunted && slices.Equal(t.Passed, other.Passed)
}

func (t *Thought) HasRule() bool { return t.Activity >= Acting && t.Activity <= Staying }

func (t *Thought) code(c *codec.Codec) {
	c.ID(&t.Entity)
	bin.Range(&c.Coder, &t.Activity, 0, Dead)
	if t.HasRule() {
		bin.Index(&c.Coder, &t.Rule, rules.MaxBrainRules)
		c.ID(&t.Target)
	}
	c.ID(&t.Enemy)
	if t.Enemy != 0 {
		c.Value(&t.Threat)
		c.Flags(&t.Taunted)
	}
	for i := range bin.List(&c.Coder, &t.Passed, rules.MaxBrainRules) {
		pass := &t.Passed[i]
		bin.Index(&c.Coder, &pass.Rule, rules.MaxBrainRules)
		bin.Range(&c.Coder, &pass.Why, 0, Held)
		if pass.Why == Refused {
			bin.Range(&c.Coder, &pass.Reason, 0, core.LastReason)
		}
		if pass.Why != NoEnemy {
			c.ID(&pass.Target)
		}
	}
}

// Thinker has a room's brains.
type Thinker interface {
	// Changed yields the thoughts that are new since the last tick, and Standing all that are not the first of a brain.
	Changed() iter.Seq[*Thought]
	Standing() iter.Seq[*Thought]
}

func (r *Recorder) writeThoughts(which func(Thinker) iter.Seq[*Thought]) {
	if r.Thinker == nil {
		return
	}
	for t := range which(r.Thinker) {
		t.code(&r.codec)
	}
	r.sealAny(typeThoughts)
}

func (r *Reader) readThoughts() {
	c, e := &r.codec, &r.entry
	for c.More() && len(e.Thoughts) <= maxPerEntry {
		var t Thought
		t.code(c)
		e.Thoughts = append(e.Thoughts, t)
	}
}

// followThoughts takes in those of a complete entry. It drops any that name a rule which their entity's brain lacks.
func (r *Reader) followThoughts() {
	e, w := &r.entry, r.World()
	if e.Kind == Keyframe {
		clear(r.thoughts)
	}
	e.Thoughts = slices.DeleteFunc(e.Thoughts, func(t Thought) bool { return !t.fits(w) })
	for _, t := range e.Thoughts {
		r.thoughts[t.Entity] = t
	}
}

func (t *Thought) fits(w *core.World) bool {
	e := w.Entity(t.Entity)
	if e == nil {
		return false
	}
	brain := w.Rules.BrainOf(e.Unit)
	lacks := func(pass Pass) bool { return pass.Rule >= len(brain.Rules) }
	return brain != nil && t.Rule < len(brain.Rules) && !slices.ContainsFunc(t.Passed, lacks)
}

// Thought returns the latest of an entity that has a brain.
func (r *Reader) Thought(id core.EntityID) Thought {
	t := r.thoughts[id]
	t.Entity = id
	return t
}
