package explain

import (
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// maxDepth keeps a chain of effects that renew each other from nesting without end.
const maxDepth = 32

// node is a step while its story is being written. A nil node swallows all that is added to it.
type node struct {
	Step
	story  *story // nil once it has been left out
	parent *node
	kids   []*node
	depth  int

	constant bool // a formula that is a bare number

	// These bound the children that come again and again.
	repeats int
	latest  []*node
	omitted *node
}

// limits bound a story. Of the steps that repeat under one parent, the first and last few stay.
type limits struct {
	steps, first, last int
}

func (n *node) live() bool { return n != nil && n.story != nil }

func (n *node) add(kind Kind, format string, args ...any) *node {
	if !n.live() {
		return nil
	}
	s := n.story
	if s.size >= s.limits.steps {
		s.full = true
		return nil
	}
	if n.depth >= maxDepth {
		n = s.root
	}
	kid := &node{Step: Step{Kind: kind, Tick: int64(s.world.Tick), Text: fmt.Sprintf(format, args...)}}
	n.adopt(kid)
	return kid
}

// adopt appends a tree that belongs to no story.
func (n *node) adopt(kid *node) {
	if !n.live() {
		return
	}
	n.over(kid)
	kid.walk(func(k *node) {
		k.story, k.depth = n.story, k.parent.depth+1
		n.story.size++
	})
}

// attach adopts drafts while there is room.
func (n *node) attach(drafts ...*node) {
	for _, kid := range drafts {
		if n.live() && n.story.size >= n.story.limits.steps {
			n.story.full = true
			return
		}
		n.adopt(kid)
	}
}

// draft makes a step that may never be attached. It takes the tick of its parent.
func draft(kind Kind, format string, args ...any) *node {
	return &node{Step: Step{Kind: kind, Text: fmt.Sprintf(format, args...)}}
}

// over puts drafts under a draft.
func (n *node) over(kids ...*node) *node {
	for _, kid := range kids {
		kid.parent, n.kids = n, append(n.kids, kid)
	}
	return n
}

// repeat is add for a step that may come any number of times.
func (n *node) repeat(kind Kind, format string, args ...any) *node {
	if !n.live() {
		return nil
	}
	if len(n.latest) == n.story.limits.last {
		n.leaveOut(n.latest[0])
		n.latest = slices.Delete(n.latest, 0, 1)
	}
	kid := n.add(kind, format, args...)
	n.repeats++
	if kid != nil && kid.parent == n && n.repeats > n.story.limits.first {
		n.latest = append(n.latest, kid)
	}
	return kid
}

func (n *node) leaveOut(kid *node) {
	i := slices.Index(n.kids, kid)
	kid.walk(func(k *node) {
		k.story = nil
		n.story.size--
	})
	if n.omitted == nil {
		n.omitted = &node{Step: Step{Kind: Omitted, Tick: kid.Tick}, story: n.story, parent: n}
		n.kids[i] = n.omitted
		n.story.size++
	} else {
		n.kids = slices.Delete(n.kids, i, i+1)
	}
	steps := n.omitted.Numbers["steps"].Int() + 1
	n.omitted.with("steps", whole(steps))
	n.omitted.say("left out: %s like these, through tick %d, which the totals include", count(steps, "step"), kid.Tick)
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, kid := range n.kids {
		kid.walk(visit)
	}
}

func (n *node) say(format string, args ...any) *node {
	if n != nil {
		n.Text = fmt.Sprintf(format, args...)
	}
	return n
}

func (n *node) as(kind Kind) *node {
	if n != nil {
		n.Kind = kind
	}
	return n
}

func (n *node) about(entity core.EntityID, name string) *node {
	if n != nil {
		n.Entity, n.Name = uint32(entity), name
	}
	return n
}

func (n *node) linking(guid uuid.UUID) *node {
	if n != nil {
		n.GUID = guid
	}
	return n
}

func (n *node) with(name string, v core.Value) *node {
	if n != nil {
		if n.Numbers == nil {
			n.Numbers = map[string]core.Value{}
		}
		n.Numbers[name] = v
	}
	return n
}

// steps copies n's children, which then share nothing with the story. tick is n's, and self the story's GUID.
func (n *node) steps(tick int64, self uuid.UUID) (steps []*Step) {
	for _, kid := range n.kids {
		step := kid.Step
		step.Numbers = maps.Clone(kid.Numbers)
		step.Steps = kid.steps(max(kid.Tick, tick), self)
		if step.Tick == tick {
			step.Tick = 0
		}
		if step.GUID == self {
			step.GUID = uuid.Nil
		}
		steps = append(steps, &step)
	}
	return steps
}
