// Package whatif compares a log's run with the run of the same inputs under other rules.
package whatif

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/replay/internal/cause"
	"github.com/gasmirror/gasmirror/replay/internal/text"
	"github.com/gasmirror/gasmirror/replay/internal/timeline"
)

// Verdicts describes the clients' requests that the two runs answered differently.
type Verdicts struct {
	Compared int `json:"compared"`
	Changed  int `json:"changed"`
	// Kinds counts all of them, the commonest first. First lists only the earliest.
	Kinds []Counted `json:"kinds"`
	First []Changed `json:"first"`
}

// Flip is an ability with its two verdicts, each "accepted" or a reason.
type Flip struct {
	Ability  string `json:"ability"`
	Original string `json:"original"`
	Changed  string `json:"changed"`
}

type Counted struct {
	Flip
	Count int `json:"count"`
}

// Changed is one request, at the tick of its original verdict.
type Changed struct {
	Tick    core.Tick     `json:"tick"`
	Seconds json.Number   `json:"seconds"`
	GUID    uuid.UUID     `json:"guid"`
	Entity  core.EntityID `json:"entity"`
	Player  string        `json:"player"`
	Flip
}

// Comparison follows two worlds that step together.
type Comparison struct {
	// Parting stays nil for as long as they agree.
	Parting *Parting

	names    timeline.Names
	list     int
	verdicts Verdicts
	kinds    map[Flip]int
	// alone holds the verdicts that only the original, or only the other run, has given so far.
	alone [2]map[core.Activation]core.Event
}

// New returns a comparison that lists up to a number of changed verdicts.
func New(names timeline.Names, list int) *Comparison {
	return &Comparison{names: names, list: list, kinds: map[Flip]int{}, alone: [2]map[core.Activation]core.Event{{}, {}}}
}

// Add takes both worlds after a tick.
func (c *Comparison) Add(original, changed *core.World) {
	if c.Parting == nil {
		a, b := firstOnlyIn(original, changed, c.names), firstOnlyIn(changed, original, c.names)
		if a == nil && b == nil {
			a, b = firstAstray(original, changed, c.names)
		}
		if a != nil || b != nil {
			c.Parting = &Parting{original.Tick, text.Clock(original.Rules.TickRate).Seconds(original.Tick), a, b}
		}
	}
	for side, w := range [...]*core.World{original, changed} {
		for i := range w.Events {
			ev := &w.Events[i]
			if !ev.IsVerdict() || !ev.Key.Requested() {
				continue
			}
			first, both := c.alone[1-side][ev.Key.Activation]
			delete(c.alone[1-side], ev.Key.Activation)
			switch {
			case !both:
				c.alone[side][ev.Key.Activation] = *ev
			case side == 0:
				c.compare(original, ev, first.Reason)
			default:
				c.compare(original, &first, ev.Reason)
			}
		}
		if w.Tick%cause.SweepEvery == 0 { // the other run skipped these
			oldest := w.Tick - core.Tick(w.Rules.TickRate) - max(original.Rules.InputBuffer, changed.Rules.InputBuffer)
			maps.DeleteFunc(c.alone[side], func(_ core.Activation, ev core.Event) bool { return ev.Tick < oldest })
		}
	}
}

func verdictName(reason core.Reason) string {
	if reason == core.OK {
		return "accepted"
	}
	return gas.Reason(reason).String()
}

func (c *Comparison) compare(w *core.World, was *core.Event, now core.Reason) {
	v := &c.verdicts
	v.Compared++
	if was.Reason == now {
		return
	}
	flip := Flip{w.Rules.Abilities[was.Def].Name, verdictName(was.Reason), verdictName(now)}
	c.kinds[flip]++
	v.Changed++
	if len(v.First) < c.list {
		seconds := text.Clock(w.Rules.TickRate).Seconds(was.Tick)
		v.First = append(v.First, Changed{was.Tick, seconds, was.GUID, was.Entity, c.names(was.Entity), flip})
	}
}

// Verdicts sums up what has been added.
func (c *Comparison) Verdicts() Verdicts {
	v := c.verdicts
	v.First, v.Kinds = append([]Changed{}, v.First...), []Counted{}
	for flip, n := range c.kinds {
		v.Kinds = append(v.Kinds, Counted{flip, n})
	}
	slices.SortFunc(v.Kinds, func(a, b Counted) int {
		return cmp.Or(b.Count-a.Count, cmp.Compare(a.Ability, b.Ability), cmp.Compare(a.Original, b.Original), cmp.Compare(a.Changed, b.Changed))
	})
	return v
}

// Parting is the first tick whose events differ, with the first event that only each run has, if any.
// If a motor takes an entity elsewhere before that, it has the two places instead.
type Parting struct {
	Tick     core.Tick      `json:"tick"`
	Seconds  json.Number    `json:"seconds"`
	Original *timeline.Line `json:"original"`
	Changed  *timeline.Line `json:"changed"`
}

// happening is an event without the indexes, which differ between two games.
type happening struct {
	kind          core.EventKind
	entity, other core.EntityID
	name          string
	reason        core.Reason
	value         core.Value
	position      core.Vec
}

func happeningOf(w *core.World, ev *core.Event) happening {
	return happening{ev.Kind, ev.Entity, ev.Other, ev.Name(w.Rules), ev.Reason, ev.Value, ev.Position}
}

// firstAstray returns the two places of the first entity that a motor has taken different ways, if there is one. No event says that.
func firstAstray(original, changed *core.World, names timeline.Names) (a, b *timeline.Line) {
	for _, e := range slices.Concat(original.Walkers, changed.Walkers) {
		was, now := original.Entity(e.ID), changed.Entity(e.ID)
		if was != nil && now != nil && was.Position.Dist(now.Position) >= astray {
			return new(timeline.Place(original, names, was)), new(timeline.Place(changed, names, now))
		}
	}
	return nil, nil
}

// astray is the least distance that shows in a line, which has hundredths.
const astray = attributes.One / 50

// firstOnlyIn returns nil if the other world had all the events of the last tick too, in whatever order.
func firstOnlyIn(w, other *core.World, names timeline.Names) *timeline.Line {
	others := map[happening]int{}
	for i := range other.Events {
		others[happeningOf(other, &other.Events[i])]++
	}
	for i := range w.Events {
		h := happeningOf(w, &w.Events[i])
		others[h]--
		if others[h] < 0 {
			return new(timeline.DescribeIn(w, names, &w.Events[i]))
		}
	}
	return nil
}
