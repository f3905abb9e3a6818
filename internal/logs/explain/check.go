package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

func check(format string, args ...any) []*node { return []*node{draft(Check, format, args...)} }

func joined(steps []*node) string {
	return list(steps, "; ", func(step *node) string { return step.Text })
}

// failure puts into words the check that has just failed in s. The engine has
// said which, so this only looks up the facts behind it.
func (t *tracer) failure(s *span, e *core.Entity, ability rules.AbilityID, reason core.Reason) (why []*node) {
	def, who := &t.w.Rules.Abilities[ability], t.who(e.ID)
	aimed := "the point"
	if s.aim.Target != 0 {
		aimed = t.who(s.aim.Target)
	}
	switch reason {
	case core.NotGranted:
		return check("%s does not have %s", who, def.Name)
	case core.NotAllowed:
		d, _ := s.of.(core.Deciding)
		return check("%s %s", def.Name, forbidden(def, d.Stop))
	case core.NotActive:
		return t.nothingToStop(e, ability)
	case core.AlreadyActive:
		return []*node{t.running(e, &e.Running[e.RunningIndex(ability)], "")}
	case core.Blocked:
		for i := range e.Running {
			run := &e.Running[i]
			if blocks := t.matching(t.w.Rules.Abilities[run.Ability].Blocks, def.Tags); !run.Gone && len(blocks) > 0 {
				why = append(why, t.running(e, run, ", and blocks "+t.tags(blocks)))
			}
		}
		return why
	case core.SourceTags:
		if e.Dead && !def.WhileDead {
			return check("%s was dead", who)
		}
		why = t.unmet(e, rules.Requirement{All: def.Require.All, Not: slices.Concat(def.InterruptedBy, def.Require.Not)}, s.by)
		if len(why) == 0 {
			return t.unmetOwn(e, def)
		}
		return why
	case core.OnCooldown, core.NoCharges:
		d, deciding := s.of.(core.Deciding)
		return t.waits(e, ability, deciding && d.From == core.FromQueue)
	case core.Cost:
		return []*node{t.shortfall(s, e, def).over(s.costs...)}
	case core.BadTarget:
		return check("%s", t.badTarget(s, e, def))
	case core.OutOfRange:
		by := t.distance(s.aim).Sub(s.reach.Range)
		step := draft(Check, "%s was %s beyond a range of %v", aimed, length(by), s.reach.Range)
		return []*node{step.about(s.aim.Target, "").with("by", by).with("range", s.reach.Range).over(t.between(s.aim)).over(s.ranged...)}
	case core.NoLineOfSight:
		step := draft(Check, "%s was behind %s", aimed, t.wall(s.aim.From, s.aim.To, e.ID, s.aim.Target))
		return []*node{step.about(s.aim.Target, "").over(t.between(s.aim))}
	case core.TargetTags:
		if target := t.w.Entity(s.aim.Target); target != nil {
			why = t.unmet(target, def.Target.Filter.Require, core.Activation{})
			if def.Target.Usable {
				why = append(why, t.unmet(target, t.w.UseOf(target).Filter.Require, core.Activation{})...)
			}
		}
		if len(why) == 0 {
			return t.unmetOwn(e, def)
		}
		return why
	case core.MissingValue, core.DividedByZero:
		return s.failed
	case core.Declined:
		return check("the Check of the Go ability %s said no", t.w.Rules.CustomAbilities[def.Custom])
	}
	return check("%s", gas.Reason(reason).Error())
}

func forbidden(def *rules.Ability, stop bool) string {
	switch {
	case def.StartedBy == rules.ByGrant:
		return "is a passive, which nobody starts or stops"
	case stop:
		return "is not cancellable"
	case def.StartedBy == rules.ByTrigger:
		return "is started by its trigger, not by a client"
	}
	return "may only be started by the server"
}

func (t *tracer) running(e *core.Entity, run *core.Running, more string) *node {
	name := t.w.Rules.Abilities[run.Ability].Name
	return draft(Check, "%s had been running for %s%s%s", name, t.time(t.w.Tick-run.Start), t.left(run.End), more).
		about(e.ID, name).linking(e.Prefix.GUID(run.Seq))
}

// left says how long is left until an optional end.
func (t *tracer) left(end core.Tick) string {
	if end == 0 {
		return ""
	}
	return fmt.Sprintf(", with %s left", t.time(end-t.w.Tick))
}

// matching returns the queries that one of the tags answers.
func (t *tracer) matching(queries, tags []rules.TagID) []rules.TagID {
	unanswered := func(query rules.TagID) bool { return !t.w.Rules.AnyIs(tags, []rules.TagID{query}) }
	return slices.DeleteFunc(slices.Clone(queries), unanswered)
}

// waits tells the cooldowns and charges that hold an ability back.
func (t *tracer) waits(e *core.Entity, ability rules.AbilityID, mayWait bool) (why []*node) {
	def, now := &t.w.Rules.Abilities[ability], t.w.Tick
	tell := func(what, name string, left, wait core.Tick) {
		if wait <= 0 {
			return
		}
		step := draft(Check, "%s %s left; it may run %s early", what, t.ticks(left), t.time(left-wait))
		if mayWait {
			step.say("%s and wait %s in the input buffer", step.Text, t.time(t.w.Rules.InputBuffer)).with("buffer", whole(t.w.Rules.InputBuffer))
		}
		why = append(why, step.about(e.ID, name).with("left", whole(left)).with("wait", whole(wait)))
	}
	for _, line := range def.Cooldowns {
		cd := e.CooldownOf(line.Tag)
		tell(t.tag(line.Tag)+" had", t.tag(line.Tag), cd.Remaining(now), cd.Wait(now, def.Tolerance))
	}
	if def.Charges > 0 {
		c := e.ChargesOf(ability)
		stock := t.w.StockOf(e, ability)
		if stock == 0 {
			return append(why, draft(Check, "the formula for its most charges gives 0").about(e.ID, def.Name))
		}
		wait := c.Wait(now, stock, def.Tolerance)
		tell(fmt.Sprintf("it had 0 of %s, and the next had", count(stock, "charge")), def.Name, wait+def.Tolerance.Of(c.Length), wait)
	}
	return why
}

func (t *tracer) shortfall(s *span, e *core.Entity, def *rules.Ability) *node {
	if s.short == nil && s.unpriced {
		return draft(Check, "its cost needs a caller value that was not supplied")
	}
	if s.short == nil {
		cost := def.Cost
		if _, pulsing := s.of.(core.Pulsing); pulsing {
			cost = def.PulseCost
		}
		attr := t.attr(cost[len(s.costs)-1].Attr)
		return draft(Check, "it costs %s, which %s does not have at all", attr, t.who(e.ID)).about(e.ID, attr)
	}
	attr, have := t.attr(s.short.Attr), e.Attrs[s.short.Attr]
	text := fmt.Sprintf("needs %v %s and had %v", s.short.Need, attr, have.Base)
	if s.short.Floor != 0 {
		text += fmt.Sprintf(", which may not fall below %v", s.short.Floor)
	}
	if have.Current != have.Base {
		text += fmt.Sprintf(" (costs take from the base, not from the current %v)", have.Current)
	}
	return draft(Check, "%s", text).about(e.ID, attr).with("need", s.short.Need).with("had", have.Base)
}

func (t *tracer) badTarget(s *span, e *core.Entity, def *rules.Ability) string {
	d, deciding := s.of.(core.Deciding)
	named := d.Target
	if !deciding {
		named = e.RunningSeq(s.by.Seq).Target
	}
	target, most := t.w.Entity(s.aim.Target), max(def.Target.Max, 1)
	switch {
	case def.Target.Kind == rules.TargetDirection && named.Vec.IsZero():
		return "the direction was zero"
	case def.Target.Kind == rules.TargetDirection, def.Target.Kind == rules.TargetPoint:
		return core.ErrOutOfBounds.Error()
	case named.Count == 0, named.Count <= most && s.aim.Target == 0:
		return "it needs a target, and named none"
	case named.Count > most:
		return fmt.Sprintf("it named %d targets, and takes at most %d", named.Count, most)
	case target == nil:
		return t.who(s.aim.Target) + " was not in the room"
	}
	if why := t.unfit(e.ID, e.Team, target, &rules.Filter{Relations: def.Target.Filter.Relations}, false); why != "" {
		return t.who(target.ID) + " " + why
	}
	if why := t.unusable(e, target); def.Target.Usable && why != "" {
		return t.who(target.ID) + " " + why
	}
	if target.Dead && !def.Target.Usable && !slices.Contains(def.Target.Filter.Require.All, rules.TagDead) {
		return t.who(target.ID) + " was dead"
	}
	if def.Target.Chosen && !t.w.MayChoose(e, target) {
		return t.unchoosable(e, target)
	}
	return t.who(target.ID) + " was named twice"
}

// distance is what a range is held against: to a point, or to the edge of a body or its wall.
func (t *tracer) distance(aim core.Aimed) core.Value {
	distance := aim.From.Dist(aim.To)
	e := t.w.Entity(aim.Target)
	if e != nil {
		distance = distance.Sub(t.w.Radius(e))
	}
	if edge, stands := t.w.EdgeOf(e, aim.From); stands {
		return min(distance, aim.From.Dist(edge))
	}
	return distance
}

func (t *tracer) between(aim core.Aimed) *node {
	e := t.w.Entity(aim.Target)
	if e == nil {
		return draft(Place, "from %s to %s is %s", point(aim.From), point(aim.To), length(t.distance(aim)))
	}
	return draft(Place, "from %s to the edge of %s, %s, is %s", point(aim.From), t.who(e.ID), t.standing(e, aim.To), length(max(t.distance(aim), 0)))
}

// standing says where e counted as standing.
func (t *tracer) standing(e *core.Entity, seen core.Vec) string {
	if seen == e.Position {
		return "at " + point(seen)
	}
	return fmt.Sprintf("rewound to %s from %s", point(seen), point(e.Position))
}

// inReach tells how near the last target of an accepted request was.
func (t *tracer) inReach(s *span) []*node {
	if s.reach.Range == 0 {
		return nil
	}
	step := t.between(s.aim)
	return []*node{step.say("%s, within a range of %v", step.Text, s.reach.Range).over(s.ranged...)}
}

// wall names the first wall on a way, by its place in its scene's list or by whose it is. Those of some entities do not count.
func (t *tracer) wall(from, to core.Vec, ends ...core.EntityID) string {
	origin := from
	isOwn := func(b *core.Barrier) bool {
		if b.Entity == 0 {
			return b.Position == origin
		}
		return slices.Contains(ends, b.Entity)
	}
	from, to = t.w.Terrain.Eye(from), t.w.Terrain.Eye(to)
	return t.firstWall(isOwn, func(wall *space.Walls) (core.Value, bool) { return wall.Cast(from, to) })
}

// obstacle names the first wall that e's body meets on its way to a place.
func (t *tracer) obstacle(e *core.Entity, to core.Vec) string {
	isOwn := func(b *core.Barrier) bool { return b.Entity == e.ID }
	return t.firstWall(isOwn, func(wall *space.Walls) (core.Value, bool) {
		end := wall.Travel(e.Position, to, t.w.Radius(e))
		return e.Position.Dist(end), end != to
	})
}

func (t *tracer) firstWall(isOwn func(*core.Barrier) bool, meet func(*space.Walls) (distance core.Value, hit bool)) string {
	name, found, nearest := "a wall", false, core.Value(0)
	if t.w.Terrain.HasLevel() {
		name = "the level"
	}
	try := func(walls *space.Walls, named func() string) {
		if distance, hit := meet(walls); hit && (!found || distance < nearest) {
			name, found, nearest = named(), true, distance
		}
	}
	for _, id := range t.w.Scenes.IDs() {
		scene := &t.w.Rules.Scenes[id]
		for i := range scene.Walls {
			try(space.NewWalls(scene.Walls[i:i+1]), func() string { return wallName(scene, i) })
		}
		if scene.Level != nil {
			try(scene.Level.Walls(), func() string { return "the level's solids" })
		}
	}
	for i := range t.w.Standing {
		if b := &t.w.Standing[i]; !isOwn(b) {
			try(space.Index(b.Wall), func() string { return t.barrierName(b) })
		}
	}
	try(t.w.Terrain.Floors, func() string { return "the level's ground" })
	return name
}

func (t *tracer) barrierName(b *core.Barrier) string {
	if b.Entity != 0 {
		return fmt.Sprintf("%s (a wall at %s)", t.who(b.Entity), point(b.Position))
	}
	return fmt.Sprintf("%s's %s (a wall at %s)", t.who(t.object(b.Object).Key.Entity), t.w.Rules.Objects[b.Def].Name, point(b.Position))
}

func wallName(scene *rules.Scene, i int) string {
	name, wall := fmt.Sprintf("wall %d", i+1), &scene.Walls[i]
	if scene.Name != "" {
		name += " of the scene " + scene.Name
	}
	kind := map[space.WallKind]string{space.BoxWall: "box", space.SphereWall: "sphere", space.CapsuleWall: "capsule"}[wall.Kind]
	return fmt.Sprintf("%s (the %s at %s)", name, kind, point(wall.Center))
}

// unmet tells each part of a requirement that e fails. The tags of the ability that runs under own do not count.
func (t *tracer) unmet(e *core.Entity, q rules.Requirement, own core.Activation) (why []*node) {
	for _, tag := range q.All {
		if len(t.givers(e, tag, own)) == 0 {
			why = append(why, draft(Check, "%s lacked %s", t.who(e.ID), t.tag(tag)).about(e.ID, t.tag(tag)))
		}
	}
	if why = append(why, t.owned(e, q.Not, own)...); len(why) > 0 {
		return why
	}
	return t.answered(q.When, e, false)
}

// owned tells which of the tags e has, and what gave them.
func (t *tracer) owned(e *core.Entity, tags []rules.TagID, own core.Activation) (why []*node) {
	for i, tag := range tags {
		if slices.Contains(tags[:i], tag) {
			continue
		}
		for _, giver := range t.givers(e, tag, own) {
			why = append(why, giver.say("%s had %s from %s", t.who(e.ID), t.tag(tag), giver.Text).about(e.ID, t.tag(tag)))
		}
	}
	return why
}

// givers returns a draft for each thing that gives e a tag.
func (t *tracer) givers(e *core.Entity, tag rules.TagID, own core.Activation) (givers []*node) {
	r, query := t.w.Rules, []rules.TagID{tag}
	if r.AnyIs(r.Units[e.Unit].Tags, query) {
		givers = append(givers, draft(Check, "the unit %s", r.Units[e.Unit].Name))
	}
	if e.Dead && r.Is(rules.TagDead, tag) {
		givers = append(givers, draft(Check, "being dead"))
	}
	for i := range e.Effects {
		if fx := &e.Effects[i]; fx.Active() && r.AnyIs(r.Effects[fx.Def].Grants, query) {
			givers = append(givers, draft(Check, "%s%s", t.effectName(fx), t.left(fx.End)).linking(t.guid(fx.Key.Activation)))
		}
	}
	for i := range e.Running {
		run := &e.Running[i]
		def := &r.Abilities[run.Ability]
		itself := own.Entity == e.ID && own.Seq == run.Seq
		if !run.Gone && !itself && r.AnyIs(def.Owned, query) {
			givers = append(givers, draft(Check, "running %s%s", def.Name, t.left(run.End)).linking(e.Prefix.GUID(run.Seq)))
		}
	}
	for _, cd := range e.Cooldowns {
		if r.Is(cd.Tag, tag) {
			givers = append(givers, draft(Check, "a cooldown%s", t.left(cd.End)))
		}
	}
	return givers
}

func (t *tracer) effectName(fx *core.Effect) string {
	return t.who(fx.Key.Entity) + "'s " + t.w.Rules.Effects[fx.Def].Name
}

var relationNames = []struct {
	relation  rules.Relations
	one, many string
}{
	{rules.Self, "the caster", "the caster"},
	{rules.Ally, "an ally", "allies"},
	{rules.Enemy, "an enemy", "enemies"},
}

// unfit says why a filter passes e over, as in "was dead", or returns "".
func (t *tracer) unfit(source core.EntityID, team rules.TeamID, e *core.Entity, f *rules.Filter, mustLive bool) string {
	if relation := core.Relation(source, team, e); f.Relations&relation == 0 {
		is, takes := "", []string{}
		for _, name := range relationNames {
			if name.relation == relation {
				is = name.one
			} else if f.Relations&name.relation != 0 {
				takes = append(takes, name.many)
			}
		}
		return fmt.Sprintf("is %s, and it takes only %s", is, strings.Join(takes, " and "))
	}
	if mustLive && e.Dead && !f.OrDead && !slices.Contains(f.Require.All, rules.TagDead) {
		return "was dead"
	}
	withoutName := func(step *node) string { return strings.TrimPrefix(step.Text, t.who(e.ID)+" ") }
	return list(t.unmet(e, f.Require, core.Activation{}), " and ", withoutName)
}
