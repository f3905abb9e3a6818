package explain

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// Collector writes explanations while a log plays. It keeps only those that are
// still running, each of bounded size. One goroutine uses it.
type Collector struct {
	tracer
	limits  limits
	search  *search // nil for all activations
	stories map[core.Activation]*story
	touched map[*story]bool // since the last frame
	opened  int
}

// NewCollector returns a collector of every activation.
func NewCollector() *Collector { return newCollector(limits{steps: 1500, first: 8, last: 4}) }

func newCollector(l limits) *Collector {
	c := &Collector{limits: l, stories: map[core.Activation]*story{}, touched: map[*story]bool{}}
	c.tracer = tracer{book: c, blows: map[core.EntityID]spot{}, rebased: map[slot]bool{}, verdicts: map[core.Activation]core.Reason{}}
	c.casters = map[caster]*Thought{}
	return c
}

// Open opens the log to explain. Each of its frames must then be given to Frame.
func (c *Collector) Open(log io.Reader, options playback.Options) (*playback.Player, error) {
	options.Tracer = &c.tracer
	p, err := playback.Open(log, options)
	if err == nil {
		c.name = p.Name
	}
	return p, err
}

// Frame ends a tick, and returns the explanations that it completed, oldest first.
func (c *Collector) Frame(f *playback.Frame) (finished []*Explanation) {
	c.w = f.World
	c.recorded(f)
	c.endTick()
	c.noteCasts(f)
	// State that was loaded or put right changes with no event, so all stories are looked at now and then.
	if f.Loaded || f.Gap || int(f.Tick)%c.w.Rules.TickRate == 0 {
		for _, s := range inOrder(maps.Values(c.stories)) {
			if f.Gap {
				c.touch(s).root.repeat(Omitted, "the log has a gap before this tick, so what happened in it is unknown")
			} else if !s.lives() {
				c.touch(s)
			}
		}
	}
	for _, s := range inOrder(maps.Keys(c.touched)) {
		s.head.Recomputed = s.head.Recomputed || f.Recomputed
		if !s.lives() {
			delete(c.stories, s.activation)
			finished = append(finished, s.explanation(false))
		}
	}
	clear(c.touched)
	if c.search != nil && len(finished) > 0 {
		c.search.finished = finished[0]
	}
	return finished
}

// Running returns copies of the unfinished explanations that have changed since the last call.
func (c *Collector) Running() (running []*Explanation) {
	for _, s := range inOrder(maps.Values(c.stories)) {
		if s.changed {
			s.changed = false
			running = append(running, s.explanation(true))
		}
	}
	return running
}

func inOrder(stories iter.Seq[*story]) []*story {
	return slices.SortedFunc(stories, func(a, b *story) int { return cmp.Compare(a.order, b.order) })
}

// open returns the story of an activation that begins now, or nil if it is not wanted.
func (c *Collector) open(a core.Activation) *story {
	if s := c.stories[a]; s != nil {
		return c.touch(s)
	}
	guid := c.w.GUID(a)
	if guid == uuid.Nil || c.search != nil && !c.search.takes(guid) {
		return nil
	}
	c.opened++
	s := &story{
		activation: a, world: c.w, order: c.opened, limits: c.limits,
		effects: map[core.Key]*node{}, objects: map[uint32]*flight{}, paid: map[string]core.Value{},
		head: Explanation{GUID: guid, Entity: uint32(a.Entity), Player: c.who(a.Entity), Tick: int64(c.w.Tick), TickRate: c.w.Rules.TickRate},
	}
	s.root, c.stories[a] = &node{story: s}, s
	return c.touch(s)
}

// resume is open for an activation that must have begun earlier, perhaps before the first tick read.
func (c *Collector) resume(a core.Activation) *story {
	known := c.stories[a] != nil
	s := c.open(a)
	if s == nil || known {
		return s
	}
	s.root.add(Omitted, "it began before the part of the log that was read, or in a gap")
	if a.Requested() {
		s.head.Origin = byClient
	}
	for _, e := range c.w.Entities {
		for i := range e.Effects {
			if fx := &e.Effects[i]; !fx.Gone && fx.Key.Activation == a {
				c.instance(s, fx.Key, fx.Def)
			}
		}
		for i := range e.Running {
			if run := &e.Running[i]; e.ID == a.Entity && run.Seq == a.Seq {
				s.head.Ability = c.w.Rules.Abilities[run.Ability].Name
			}
		}
	}
	for _, o := range c.w.Objects {
		if !o.Gone && o.Key.Activation == a {
			c.flight(s, o)
		}
	}
	return s
}

func (c *Collector) touch(s *story) *story {
	s.changed = true
	c.touched[s] = true
	return s
}

const (
	guidDigits = 32
	// maxMatches is how many GUIDs an error lists.
	maxMatches = 5
)

// search picks the activations whose GUID begins or ends with some digits, and tells the first.
type search struct {
	pattern, digits string
	matches         []uuid.UUID
	finished        *Explanation
	// stray is a request that never reached the world. A client chooses its GUID, so any real match goes first.
	stray *Explanation
}

// NewFinder returns a collector of one activation, named by its GUID or by the
// start or end of that. Its limits on size are far wider.
func NewFinder(pattern string) (*Collector, error) {
	digits := strings.ToLower(strings.ReplaceAll(strings.Trim(pattern, "{} "), "-", ""))
	if digits == "" || len(digits) > guidDigits || strings.Trim(digits, "0123456789abcdef") != "" {
		return nil, fmt.Errorf("%q is not a GUID, nor the start or end of one", pattern)
	}
	c := newCollector(limits{steps: 20000, first: 60, last: 20})
	c.search = &search{pattern: pattern, digits: digits}
	return c, nil
}

func (s *search) fits(guid uuid.UUID) bool {
	digits := hex.EncodeToString(guid[:])
	return strings.HasPrefix(digits, s.digits) || strings.HasSuffix(digits, s.digits)
}

func (s *search) takes(guid uuid.UUID) bool {
	if !s.fits(guid) {
		return false
	}
	if len(s.matches) > maxMatches || slices.Contains(s.matches, guid) {
		return guid == s.matches[0] && s.finished == nil
	}
	s.matches = append(s.matches, guid)
	return len(s.matches) == 1
}

// Done reports whether the rest of the log could not change a finder's answer.
// Part of a GUID may always match a later one too.
func (c *Collector) Done() bool {
	s := c.search
	if s == nil {
		return false
	}
	found := len(s.digits) == guidDigits && s.finished != nil
	return found || len(s.matches) > maxMatches
}

// Found returns a finder's explanation as it stands. It fails unless exactly one activation matched.
func (c *Collector) Found() (*Explanation, error) {
	s := c.search
	if len(s.matches) > 1 {
		return nil, fmt.Errorf("%q matches several activations, such as %s", s.pattern, list(first(s.matches, maxMatches), ", ", uuid.UUID.String))
	}
	found := s.finished
	for _, running := range c.stories {
		found = cmp.Or(found, running.explanation(true))
	}
	if found = cmp.Or(found, s.stray); found == nil {
		return nil, fmt.Errorf("no activation in the log matches %q", s.pattern)
	}
	return found, nil
}

// recorded adds what the log knows of a tick and running it again cannot show.
func (c *Collector) recorded(f *playback.Frame) {
	for i := range f.Notes {
		switch note := &f.Notes[i]; note.Kind {
		case record.Unseen:
			if s := c.stories[note.Request.Activation]; s != nil {
				s.hidden = fmt.Sprintf("the client named %s, but a target that is hidden from a client counts as none", c.targets(&note.Request.Target))
				s.root.add(Check, "%s", s.hidden)
			}
		case record.Stray:
			c.stray(note.Entity, &note.Request)
		}
	}
	for i := range f.Verdicts {
		ev := &f.Verdicts[i]
		if reason, given := c.verdicts[ev.Key.Activation]; f.Recomputed && (!given || reason != ev.Reason) {
			c.overrule(ev)
		}
	}
}

// overrule lets the room's own verdict stand where this engine gave another, or none.
func (c *Collector) overrule(ev *core.Event) {
	s := c.open(ev.Key.Activation)
	if s == nil {
		return
	}
	s.decide(ev, c.w.Rules.Abilities[ev.Def].Name)
	s.refusal = gas.Reason(ev.Reason).Error() + ", as recorded"
	s.head.Totals = nil
	s.highlight("accepted as recorded, but not when run again")
	s.root.add(Kind(s.head.Verdict), "the room's own verdict was %s, which running it again did not give", verdictOf(ev.Reason))
}

func (c *Collector) stray(sender core.EntityID, r *core.Request) {
	guid := c.w.GUID(core.Activation{Entity: cmp.Or(sender, r.Entity), Seq: r.Seq})
	if c.search == nil || c.search.stray != nil || !c.search.fits(guid) {
		return
	}
	tick := int64(c.w.Tick)
	why := fmt.Sprintf("it was for %s, whom its client does not own", c.target(r.Entity))
	c.search.stray = &Explanation{
		GUID: guid, Entity: uint32(sender), Player: c.target(sender), Ability: c.w.Rules.Abilities[r.Ability].Name, Origin: byClient,
		Tick: tick, TickRate: c.w.Rules.TickRate, Verdict: refused, Reason: gas.NotAllowed.String(), Summary: why,
		Steps: []*Step{{Kind: Refused, Tick: tick, Text: verdictOf(core.NotAllowed), Steps: []*Step{{Kind: Check, Text: why}}}},
	}
}
