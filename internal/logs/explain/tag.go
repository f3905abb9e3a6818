package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// unmet tells each part of a requirement that e fails. The tags of the ability that runs under own do not count.
func (t *tracer) unmet(e *core.Entity, q rules.Requirement, own core.Activation) (why []*node) {
	for _, tag := range q.All {
		if len(t.givers(e, tag, own)) == 0 {
			why = append(why, draft(Check, "%s lacked %s", t.who(e.ID), t.tag(tag)).about(e.ID, t.tag(tag)))
		}
	}
	return append(why, t.owned(e, q.Not, own)...)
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
	if mustLive && e.Dead && !slices.Contains(f.Require.All, rules.TagDead) {
		return "was dead"
	}
	withoutName := func(step *node) string { return strings.TrimPrefix(step.Text, t.who(e.ID)+" ") }
	return list(t.unmet(e, f.Require, core.Activation{}), " and ", withoutName)
}
