package explain

import (
	"cmp"
	"io"
	"iter"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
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
