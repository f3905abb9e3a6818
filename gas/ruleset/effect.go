package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// lifetime takes an effect whose duration cannot be told for a timed one, which rules out the fewest keys.
func lifetime(effect *node) rules.Lifetime {
	switch {
	case effect.lacks("duration"):
		return rules.Instant
	case strings.EqualFold(effect.get("duration").word(), "infinite"):
		return rules.Infinite
	}
	return rules.Timed
}

func (l *loader) compileEffect(id int, n *node) {
	e := &l.rules.Effects[id]
	l.forbidInEffect(e.Lifetime, n)
	if e.Lifetime == rules.Timed {
		e.Duration = l.timing(n.get("duration"), 1)
	}
	e.Period = l.period(n.get("period"))
	e.ExecuteOnApply = n.get("executeOnApply").on()
	e.KeepOnDeath = n.get("keepOnDeath").on()
	e.Taunt = n.get("taunt").on()
	e.Stealth = n.get("stealth").on()
	e.Reveal = n.get("reveal").on()
	e.Resume = rules.Resume(n.get("afterInhibition").whole())
	e.Chance = l.magnitude(n.get("chanceToApply"), share)
	e.Modifiers = collect(n.get("modifiers"), l.compileModifier)
	e.Abilities = l.compileGrants(n.get("abilities"), 0)
	e.Stacking = compileStacking(n.get("stacking"))
	l.effectTags(e, n)
	l.effectCombat(e, n)
	e.Cooldowns = collect(n.get("cooldowns"), l.compileReduction)
	e.Signals = collect(n.get("events"), func(event *node) rules.Signal {
		return rules.Signal{Tag: l.tag(event.get("event")), ToSource: event.get("to").word() == "source"}
	})
	const untied = "in an effect's actions"
	e.OnApply = l.compileActions(n.get("onApply"), setting{cause: id, untied: untied})
	e.OnOverflow = l.compileActions(n.get("onOverflow"), setting{cause: id, untied: untied})
	e.OnExpire = l.compileActions(n.get("onExpire"), setting{cause: rules.None, untied: untied})
	e.Cue = l.cue(n.get("cue"))
	e.PeriodCue = l.cue(n.get("periodCue"))
	e.LoopCue = l.cue(n.get("loopCue"))
	if e.Lifetime != rules.Instant {
		l.checkOwnTags(e, n)
		l.checkLive(e, n)
		l.checkLater(e, n)
	}
}

// forbidInEffect reports the keys that do nothing in this kind of effect.
func (l *loader) forbidInEffect(life rules.Lifetime, n *node) {
	if life == rules.Instant {
		l.forbid(n, "makes no sense in an instant effect; give the effect a duration",
			"period", "executeOnApply", "afterInhibition", "keepOnDeath", "abilities", "ongoing", "immunity",
			"stacking", "shield", "onExpire", "onOverflow", "periodCue", "loopCue", "taunt", "stealth", "reveal")
		return
	}
	if n.get("reveal").on() && n.get("stealth").on() {
		l.forbid(n, "does nothing in an effect that also reveals", "stealth")
	}
	if n.lacks("period") {
		l.forbid(n, "makes no sense in a lasting effect with no period", "executeOnApply", "afterInhibition", "periodCue", "lifesteal")
		l.forbid(n.get("stacking"), "makes no sense in the stacking of an effect with no period", "period")
	}
	if life == rules.Infinite {
		l.forbid(n, "makes no sense in an infinite effect", "onExpire")
		l.forbid(n.get("stacking"), "makes no sense in the stacking of an infinite effect", "duration", "expiry")
	}
	if n.lacks("stacking") {
		l.forbid(n, "makes no sense in an effect with no stacking", "onOverflow")
	}
}

func (l *loader) effectTags(e *rules.Effect, n *node) {
	e.Tags = l.tagList(n.get("tags"))
	e.Grants = l.tagList(n.get("grants"))
	e.Dispels = l.tagList(n.get("dispels"))
	e.Application = admitDead(l.compileRequirement(n.get("require")))
	e.Ongoing = l.compileRequirement(n.get("ongoing"))
	e.Removal = l.compileRequirement(n.get("removeWhen"))
	e.ImmuneTo = l.tagList(n.get("immunity").get("effects"))
	e.ImmuneSources = l.tagList(n.get("immunity").get("sources"))
}

func (l *loader) effectCombat(e *rules.Effect, n *node) {
	if shield := n.get("shield"); shield.is(mapNode) {
		e.Shield = rules.Shield{
			Amount: l.magnitude(shield.get("amount"), notNegative),
			Attr:   l.attribute(shield.get("attribute")),
			Only:   l.tagList(shield.get("against")),
		}
	}
	critical := n.get("critical")
	e.Critical = rules.Critical{
		Chance:     l.magnitude(critical.get("chance"), share),
		Multiplier: l.magnitude(critical.get("multiplier"), notNegative),
		Cue:        l.cue(critical.get("cue")),
	}
	if lifesteal := n.get("lifesteal"); lifesteal.is(mapNode) {
		e.Lifesteal = rules.Lifesteal{
			Share: l.magnitude(lifesteal.get("share"), notNegative),
			Attr:  l.attribute(lifesteal.get("attribute")),
		}
	}
	if n.lacks("modifiers") {
		l.forbid(n, "makes no sense in an effect with no modifiers", "critical", "lifesteal")
	}
}

func (l *loader) compileModifier(n *node) rules.Modifier {
	m := rules.Modifier{Attr: l.attribute(n.get("attribute")), Live: n.get("capture").word() == "live"}
	if i := slices.IndexFunc(operations, n.has); i >= 0 {
		m.Op = attributes.Op(i)
		limits := anyNumber
		switch m.Op {
		case attributes.Multiply:
			limits = notNegative
		case attributes.Divide:
			limits = positive
		}
		m.Magnitude = l.magnitude(n.get(operations[i]), limits)
	}
	return m
}

func compileStacking(n *node) rules.Stacking {
	if !n.is(mapNode) {
		return rules.Stacking{}
	}
	return rules.Stacking{
		Group:         rules.BySource + rules.StackGroup(n.get("by").whole()),
		Limit:         n.get("limit").whole(),
		Duration:      rules.StackDuration(n.get("duration").whole()),
		KeepPeriod:    n.get("period").word() == "keep",
		Expiry:        rules.StackExpiry(n.get("expiry").whole()),
		RefuseAtLimit: n.get("atLimit").word() == "refuse",
	}
}

func (l *loader) compileReduction(n *node) rules.CooldownChange {
	if n.lacks("reduce") && n.lacks("reduceShare") {
		l.fault(n, `%s needs the key "reduce" or "reduceShare"`, n.key)
	}
	return rules.CooldownChange{
		Tag:   l.tag(n.get("tag")),
		Ticks: l.timing(n.get("reduce"), 0),
		Share: l.magnitude(n.get("reduceShare"), share),
	}
}

func (l *loader) compileRequirement(n *node) rules.Requirement {
	q := rules.Requirement{All: l.tagList(n.get("all")), Not: l.tagList(n.get("none")), When: l.condition(n.get("when"))}
	if tag, ok := l.firstMatch(q.All, q.Not); ok {
		l.fault(n, "%s can never be met: it both needs and forbids %s", n.key, l.rules.Tags[tag].Name)
	}
	return q
}

// firstMatch returns the first of tags that satisfies one of queries.
func (l *loader) firstMatch(tags, queries []rules.TagID) (rules.TagID, bool) {
	wanted := map[rules.TagID]bool{}
	for _, query := range queries {
		wanted[query] = true
	}
	for _, tag := range tags {
		for t := tag; t != rules.None; t = l.rules.Tags[t].Parent {
			if wanted[t] {
				return tag, true
			}
		}
	}
	return rules.None, false
}

// checkOwnTags finds lasting effects that switch themselves off.
func (l *loader) checkOwnTags(e *rules.Effect, n *node) {
	if tag, ok := l.firstMatch(e.Grants, e.Ongoing.Not); ok {
		l.fault(n.get("ongoing"), "effect %s forbids %s, which it grants, so it would inhibit itself", e.Name, l.rules.Tags[tag].Name)
	}
	removal := n.get("removeWhen")
	if removal.has("when") || len(e.Removal.All) == 0 || len(e.Removal.All) < len(removal.get("all").entries()) || !removal.get("none").idle() {
		return
	}
	for i := range e.Removal.All {
		if !l.rules.AnyIs(e.Grants, e.Removal.All[i:i+1]) {
			return
		}
	}
	l.fault(removal, "effect %s is removed by %s, which it grants", e.Name, l.rules.Tags[e.Removal.All[0]].Name)
}

// checkLive checks the magnitudes that follow attributes, and notes what they follow on the target.
func (l *loader) checkLive(e *rules.Effect, n *node) {
	contributes := n.lacks("period")
	for i, m := range e.Modifiers {
		if !m.Live {
			continue
		}
		at := n.get("modifiers").items[i]
		if contributes && m.Magnitude.Uses(rules.OpCalc) {
			l.fault(at, "a live calculation needs a period: nothing else says when to run it again")
		}
		for _, in := range m.Magnitude {
			if in.Op == rules.OpAttr && in.Of == rules.Target && contributes && m.Attr != rules.None {
				l.dependencies.add(int(m.Attr), int(in.Arg), at)
			}
		}
	}
}
