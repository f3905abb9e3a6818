package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
)

const (
	maxTotals     = 64
	maxHighlights = 6
)

// story is an explanation in the making. The methods of a nil story do nothing.
type story struct {
	head       Explanation
	activation core.Activation
	world      *core.World
	order      int // among the stories of its collector

	root   *node
	limits limits
	size   int
	full   bool

	// What it has in the world, each with its step, which may be nil.
	effects map[core.Key]*node
	objects map[uint32]*flight
	movers  []core.EntityID // that it has set moving

	hidden     string // why a target that was named counts as none
	refusal    string
	highlights []string // at most one more than the summary shows
	hit        bool
	miss       string // the first time that it hit nobody
	paid       map[string]core.Value

	changed bool // since it was last handed out
}

// lives reports whether anything of the activation is left in the world, and forgets what is not.
func (s *story) lives() bool {
	w := s.world
	maps.DeleteFunc(s.effects, func(key core.Key, _ *node) bool {
		e := w.Entity(key.Target)
		return e == nil || effectOf(e, key) == nil
	})
	maps.DeleteFunc(s.objects, func(id uint32, _ *flight) bool {
		_, exists := w.ObjectIndex(id)
		return !exists
	})
	s.movers = slices.DeleteFunc(s.movers, func(id core.EntityID) bool {
		e := w.Entity(id)
		return e == nil || len(e.Course) == 0 || e.Course[0].Key.Activation != s.activation
	})
	if len(s.effects)+len(s.objects)+len(s.movers) > 0 {
		return true
	}
	e := w.Entity(s.activation.Entity)
	if e == nil {
		return false
	}
	queued := slices.ContainsFunc(e.Private.Queue, func(r core.Request) bool { return r.Activation == s.activation })
	return queued || buffered(e, s.activation) || e.RunningSeq(s.activation.Seq) != nil
}

func buffered(e *core.Entity, a core.Activation) bool {
	return e.Private.BufferedUntil != 0 && e.Private.Buffered.Activation == a
}

func effectOf(e *core.Entity, key core.Key) *core.Effect {
	return core.Find(e.Effects, func(fx *core.Effect) bool { return !fx.Gone && fx.Key == key })
}

func (s *story) top() *node {
	if s == nil {
		return nil
	}
	return s.root
}

// highlight offers a few words to the summary.
func (s *story) highlight(format string, args ...any) {
	if s == nil || len(s.highlights) > maxHighlights {
		return
	}
	if text := fmt.Sprintf(format, args...); !slices.Contains(s.highlights, text) {
		s.highlights = append(s.highlights, text)
	}
}

func (s *story) total(entity core.EntityID, player, attribute string, change core.Value) {
	if s == nil || change == 0 {
		return
	}
	find := func() int {
		return slices.IndexFunc(s.head.Totals, func(t Total) bool { return t.Entity == uint32(entity) && t.Attribute == attribute })
	}
	if find() < 0 && len(s.head.Totals) >= maxTotals {
		entity, player = 0, "others"
	}
	if find() < 0 {
		s.head.Totals = append(s.head.Totals, Total{Entity: uint32(entity), Player: player, Attribute: attribute})
	}
	t := &s.head.Totals[find()]
	t.Lost = t.Lost.Add(max(change.Neg(), 0))
	t.Gained = t.Gained.Add(max(change, 0))
}

func (s *story) explanation(running bool) *Explanation {
	x := s.head
	x.Running = running
	x.Totals = slices.Clone(x.Totals)
	x.Summary = s.summary()
	x.Steps = append([]*Step{}, s.root.steps(0, x.GUID)...)
	if s.full {
		text := fmt.Sprintf("left out: whatever did not fit in %d steps, which the totals include", s.limits.steps)
		x.Steps = append(x.Steps, &Step{Kind: Omitted, Text: text})
	}
	return &x
}

func (s *story) summary() string {
	if s.hidden != "" && s.head.Reason == gas.BadTarget.String() {
		return s.hidden
	}
	if s.head.Verdict == refused {
		return s.refusal
	}
	var parts []string
	for _, t := range s.head.Totals {
		change := t.Gained.Sub(t.Lost)
		if t.Entity == s.head.Entity {
			change = change.Add(s.paid[t.Attribute]) // a cost is not worth a mention
		}
		if change != 0 {
			parts = append(parts, fmt.Sprintf("%s's %s %s", t.Player, t.Attribute, signed(change)))
		}
	}
	cut := max(len(parts), len(s.highlights)) > maxHighlights
	parts = first(parts, maxHighlights)
	if s.miss != "" && !s.hit {
		parts = append(parts, s.miss)
	}
	parts = append(parts, first(s.highlights, maxHighlights)...)
	if cut {
		parts = append(parts, "and more")
	}
	if len(parts) == 0 && s.head.Verdict == "" && s.head.Origin == byClient {
		return "no verdict"
	}
	return cmp.Or(strings.Join(parts, "; "), "changed nothing")
}
