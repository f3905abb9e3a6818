package explain

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const (
	// nearMiss is how far outside a shape or a projectile's path a body is still worth a word.
	nearMiss  = 5 * attributes.One
	maxMisses = 8
)

// miss is a body that was not hit. Its gap is 0 if it was touched.
type miss struct {
	entity core.EntityID
	gap    core.Value
	fit    bool // the filter would have taken it
	text   string
	tick   core.Tick
	seen   *space.Vec // where a shape looked for it
}

// gap returns by how much a body must grow to be touched, up to most. Asking the
// engine's own test again and again keeps a second geometry out of this package.
func gap(most core.Value, touches func(extra core.Value) bool) (core.Value, bool) {
	if !touches(most) {
		return 0, false
	}
	return core.Value(sort.Search(int(most), func(extra int) bool { return touches(core.Value(extra)) })), true
}

func (t *tracer) searched(s *span, q *core.Searched) {
	_, shaping := s.of.(core.Shaping)
	_, sweeping := s.of.(core.Sweeping)
	byRule := (shaping || sweeping) && q.Source == s.by.Entity // Go code searches too
	if !byRule || !s.at.live() {
		return
	}
	s.story.hit = s.story.hit || len(q.Found) > 0
	s.at.say("%s: %s", shapeOf(q), count(len(q.Found), "hit")).with("hits", whole(len(q.Found)))
	// The viewer draws the shape from these.
	s.at.with("x", q.Center.X).with("z", q.Center.Z).with("dirX", q.Dir.X).with("dirZ", q.Dir.Z)
	for name, size := range map[string]core.Value{"radius": q.Shape.Radius, "angle": q.Shape.Angle, "length": q.Shape.Length, "width": q.Shape.Width} {
		if size != 0 {
			s.at.with(name, size)
		}
	}
	for _, id := range q.Found {
		e := t.w.Entity(id)
		at := t.w.Seen(q.Source, q.Rewound, e)
		s.at.add(Hit, "%s was inside, %s", t.who(id), t.standing(e, at)).about(id, "").with("x", at.X).with("z", at.Z)
	}
	var misses []miss
	for _, e := range t.w.Around(nil, q.Center, q.Shape.Reach().Add(nearMiss)) {
		if m, ok := t.outside(q, e); ok {
			misses = append(misses, m)
		}
	}
	t.tellMisses(s.spot, misses, len(q.Found) == 0)
}

func (t *tracer) outside(q *core.Searched, e *core.Entity) (m miss, worthTelling bool) {
	if slices.Contains(q.Found, e.ID) {
		return m, false
	}
	at := t.w.Seen(q.Source, q.Rewound, e)
	by, near := gap(nearMiss, func(extra core.Value) bool {
		return t.w.Scenery.Touches(q.Shape, q.Center, q.Dir, at, t.w.Radius(e).Add(extra))
	})
	if !near {
		return m, false
	}
	unfit := t.unfit(q.Source, q.Team, e, &q.Filter, true)
	m = miss{entity: e.ID, gap: by, fit: unfit == "", tick: t.w.Tick, seen: &at}
	switch {
	case unfit != "" && (by > 0 || e.ID == q.Source):
		return m, false
	case unfit != "":
		m.text = "was inside, but " + unfit
	case by > 0:
		m.text = fmt.Sprintf("was %s outside, %s", length(by), t.standing(e, at))
	case q.Seeks() && t.w.HiddenFrom(q.Source, q.Team, e):
		m.text = "was inside, but " + t.hidden(e)
	case !q.ThroughWalls && !t.w.TerrainBetween(t.w.Entity(q.Source), nil, e).Sees(q.Center, at):
		m.text = "was inside, but behind " + t.wall(q.Center, at, q.Source, e.ID)
	default:
		m.text = fmt.Sprintf("was inside, but it takes only the nearest %d", q.Limit)
	}
	return m, true
}

// tellMisses tells the nearest misses. If nobody was hit, the best of them goes into the summary.
func (t *tracer) tellMisses(s spot, misses []miss, nobodyHit bool) {
	slices.SortFunc(misses, func(a, b miss) int {
		fitFirst := cmp.Compare(rules.Truth(b.fit), rules.Truth(a.fit))
		return cmp.Or(cmp.Compare(a.gap, b.gap), fitFirst, cmp.Compare(a.entity, b.entity))
	})
	for _, m := range first(misses, maxMisses) {
		step := s.at.add(Miss, "%s %s", t.who(m.entity), m.text).about(m.entity, "").with("by", m.gap)
		if m.seen != nil {
			step.with("x", m.seen.X).with("z", m.seen.Z)
		}
		if step != nil && m.tick != t.w.Tick {
			step.say("%s, at tick %d", step.Text, m.tick)
		}
	}
	if len(misses) > maxMisses {
		s.at.add(Omitted, "left out: %d more who were missed by as much or more", len(misses)-maxMisses)
	}
	if !nobodyHit {
		return
	}
	summary := "hit nobody"
	if len(misses) == 0 {
		s.at.add(Miss, "nobody that it could take was within %v of it", nearMiss)
	} else {
		best := misses[max(slices.IndexFunc(misses, func(m miss) bool { return m.fit }), 0)]
		summary += ": " + t.who(best.entity) + " " + best.text
	}
	s.story.miss = cmp.Or(s.story.miss, summary)
}

func shapeOf(q *core.Searched) string {
	s, place := q.Shape, fmt.Sprintf("from %s along %s", point(q.Center), point(q.Dir))
	switch s.Kind {
	case space.Cone:
		return fmt.Sprintf("a cone of %v degrees and radius %v %s", s.Angle, s.Radius, place)
	case space.Box:
		return fmt.Sprintf("a box %v long, %v wide and %v high %s", s.Length, s.Width, s.Height, place)
	case space.Ray:
		return fmt.Sprintf("a ray of length %v and radius %v %s", s.Length, s.Radius, place)
	}
	return fmt.Sprintf("a sphere of radius %v at %s", s.Radius, point(q.Center))
}

func (t *tracer) skipped(s *span, f core.Skipped) {
	action := &t.w.Rules.Actions[f.Action]
	what := map[rules.ActionKind]string{
		rules.RunGroup: "group of actions", rules.Dash: "dash", rules.Knockback: "knockback",
		rules.HandleObjects: "change to objects", rules.Remember: "place to remember", rules.ReturnTo: "return",
	}[action.Kind]
	switch action.Kind {
	case rules.ApplyEffect:
		what = t.w.Rules.Effects[action.Effect].Name
	case rules.CreateObject:
		what = t.w.Rules.Objects[action.Object].Name
	case rules.SpawnUnits:
		what = t.w.Rules.Units[action.Spawn.Unit].Name
	case rules.Despawn:
		what = "despawn"
	case rules.SendSignal:
		what = t.tag(action.Tag)
	}
	why, steps := t.whySkipped(s, f)
	if len(action.Else) > 0 {
		why += ", so its else runs"
	}
	s.at.add(Miss, "no %s for %s, who %s", what, t.who(f.Entity.ID), why).about(f.Entity.ID, what).attach(steps...)
}

func (t *tracer) pushed(s *span, p core.Pushed) {
	from := p.Entity.Position
	text := fmt.Sprintf("moved %s by %s, from %s to %s", t.who(p.Entity.ID), length(from.Dist(p.To)), point(from), point(p.To))
	if p.Length > 0 {
		text += ", over " + t.time(p.Length)
	}
	if short := p.To.Sub(from.Add(p.Offset)).Flat().Len(); short >= attributes.One/100 {
		text += fmt.Sprintf(": %s short, because of %s", length(short), t.obstacle(p.Entity, from.Add(p.Offset)))
	}
	s.story.highlight("moved %s", t.who(p.Entity.ID))
	s.at.add(Place, "%s", text).about(p.Entity.ID, "")
}
