package explain

import (
	"cmp"
	"fmt"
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

	hidden     string // why a target that was named counts as none
	refusal    string
	highlights []string
	cut        bool // there were more highlights
	hit        bool
	miss       string // the first time that it hit nobody
	paid       map[string]core.Value

	touched, changed bool // since the last frame; since it was last handed out
}

// lives reports whether anything of the activation is left in the world, and forgets what is not.
func (s *story) lives() bool {
	w := s.world
	for key := range s.effects {
		if e := w.Entity(key.Target); e == nil || effectOf(e, key) == nil {
			delete(s.effects, key)
		}
	}
	for id := range s.objects {
		if _, ok := w.ObjectIndex(id); !ok {
			delete(s.objects, id)
		}
	}
	if len(s.effects)+len(s.objects) > 0 {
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
	for i := range e.Effects {
		if fx := &e.Effects[i]; !fx.Gone && fx.Key == key {
			return fx
		}
	}
	return nil
}

func (s *story) top() *node {
	if s == nil {
		return nil
	}
	return s.root
}

// highlight offers a few words to the summary.
func (s *story) highlight(format string, args ...any) {
	if s == nil {
		return
	}
	switch text := fmt.Sprintf(format, args...); {
	case slices.Contains(s.highlights, text):
	case len(s.highlights) == maxHighlights:
		s.cut = true
	default:
		s.highlights = append(s.highlights, text)
	}
}

func (s *story) missed(text string) { s.miss = cmp.Or(s.miss, text) }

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
	cut := s.cut
	for _, t := range s.head.Totals {
		change := t.Gained.Sub(t.Lost)
		if t.Entity == s.head.Entity {
			change = change.Add(s.paid[t.Attribute]) // a cost is not worth a mention
		}
		switch {
		case change == 0:
		case len(parts) == maxHighlights:
			cut = true
		default:
			parts = append(parts, fmt.Sprintf("%s's %s %s", t.Player, t.Attribute, signed(change)))
		}
	}
	if s.miss != "" && !s.hit {
		parts = append(parts, s.miss)
	}
	parts = append(parts, s.highlights...)
	if cut {
		parts = append(parts, "and more")
	}
	if len(parts) == 0 && s.head.Verdict == "" && s.head.Origin == byClient {
		return "no verdict"
	}
	return cmp.Or(strings.Join(parts, "; "), "changed nothing")
}
