package ruleset

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/cooldowns"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

const cooldownPrefix = "Cooldown."

// kindKeys lists the keys that only some kinds of ability have a use for.
var kindKeys = []struct {
	keys  []string
	kinds []rules.Kind
}{
	{keys: []string{"castTime"}, kinds: []rules.Kind{rules.KindCast}},
	{keys: []string{"duration", "onFinish"}, kinds: []rules.Kind{rules.KindChannel}},
	{keys: []string{"moveSpeed", "cancelOnMove"}, kinds: []rules.Kind{rules.KindCast, rules.KindChannel, rules.KindToggle}},
	{keys: []string{"hold"}, kinds: []rules.Kind{rules.KindInstant, rules.KindCast, rules.KindChannel}},
	{keys: []string{"trigger"}, kinds: []rules.Kind{rules.KindTriggered}},
	{keys: []string{"pulse"}, kinds: []rules.Kind{rules.KindChannel, rules.KindPassive, rules.KindToggle}},
	{
		keys:  []string{"interruptedBy", "loopCue"},
		kinds: []rules.Kind{rules.KindCast, rules.KindChannel, rules.KindPassive, rules.KindToggle},
	},
}

func (l *loader) compileAbility(n *node) rules.Ability {
	kind, sure := abilityKind(n)
	if sure {
		l.checkKind(kind, n)
	}
	a := rules.Ability{
		Name:          n.key,
		Kind:          kind,
		Tags:          l.tagList(n.get("tags")),
		Owned:         l.tagList(n.get("ownedTags")),
		Cancels:       l.tagList(n.get("cancels")),
		Blocks:        l.tagList(n.get("blocks")),
		InterruptedBy: l.tagList(n.get("interruptedBy")),
		Require:       l.compileRequirement(n.get("require")),
		WhileDead:     n.get("whileDead").on(),
		ServerOnly:    n.get("serverOnly").on(),
		Unpredicted:   !n.get("predict").on(),
		Uncancellable: !n.get("cancellable").on(),
		SpeedLoss:     speedLoss(n.get("moveSpeed")),
		CancelOnMove:  n.get("cancelOnMove").on(),
		Cost:          l.compileCost(n.get("cost")),
		Target:        l.compileTarget(n.get("target")),
		Inputs:        collect(n.get("inputs"), l.compileInput),
		Trigger:       l.compileTrigger(n.get("trigger")),
		Custom:        rules.None,
		Cue:           l.cue(n.get("cue")),
		LoopCue:       l.cue(n.get("loopCue")),
	}
	if custom := n.get("custom"); custom.is(scalarNode) {
		a.Custom = int32(l.intern(l.customs, custom, custom.text))
	}
	if tag, ok := l.firstMatch(a.Owned, a.InterruptedBy); ok {
		l.fault(n.get("interruptedBy"), "ability %s is interrupted by %s, which it owns", a.Name, l.rules.Tags[tag].Name)
	}
	l.compileTriggerCondition(&a, n.get("trigger"))
	admitVictim(&a)
	l.abilityTimes(&a, n)
	a.Plan = rules.PlanOf(&a)
	l.abilityActions(&a, n, sure)
	return a
}

// abilityKind returns the kind, and false if a fault leaves it in doubt.
func abilityKind(n *node) (kind rules.Kind, sure bool) {
	switch {
	case n.has("kind"):
		return rules.Kind(n.get("kind").whole()), n.get("kind").is(scalarNode)
	case n.has("castTime"):
		kind = rules.KindCast
	case n.has("trigger"):
		kind = rules.KindTriggered
	}
	return kind, n.lacks("kind")
}

func (l *loader) checkKind(kind rules.Kind, n *node) {
	for _, use := range kindKeys {
		if slices.Contains(use.kinds, kind) {
			continue
		}
		keys := slices.DeleteFunc(slices.Clone(use.keys), func(key string) bool { return lastsFor(n, key) })
		fitting := mapped(use.kinds, func(k rules.Kind) string { return abilityKinds[k] })
		l.forbid(n, fmt.Sprintf("makes no sense in an ability of kind %s; it needs kind %s", abilityKinds[kind], choices(fitting)), keys...)
	}
	switch {
	case kind == rules.KindPassive:
		const why = "makes no sense in a passive ability, which nobody requests"
		l.forbid(n, why, "cost", "cooldown", "tolerance", "charges", "inputs", "recovery")
		if n.get("target").get("kind").word() != "self" {
			l.forbid(n, why, "target")
		}
	case kind == rules.KindCast && n.lacks("castTime"):
		l.fault(n, `%s is a cast, so it needs the key "castTime"`, n.key)
	case kind == rules.KindTriggered && n.lacks("trigger"):
		l.fault(n, `%s is triggered, so it needs the key "trigger"`, n.key)
	case kind == rules.KindChannel && n.lacks("duration"):
		l.forbid(n, "never runs in a channel with no duration", "onFinish")
	}
}

func (l *loader) abilityTimes(a *rules.Ability, n *node) {
	a.Cooldowns = l.compileCooldowns(n)
	a.Tolerance = l.tolerance
	if n.has("tolerance") {
		a.Tolerance = l.compileTolerance(n.get("tolerance"))
	}
	if charges := n.get("charges"); charges.is(mapNode) {
		l.compileStock(a, charges.get("max"))
		a.Refill = l.timing(charges.get("refill"), 1)
		a.ChargeTag = l.cooldownTag(n)
	}
	a.Duration = l.timing(n.get("duration"), 1)
	if n.has("castTime") {
		a.Duration = l.timing(n.get("castTime"), 0)
	}
	a.Hold = l.compileHold(n.get("hold"))
	a.Recovery = l.timing(n.get("recovery"), 0)
	pulse := n.get("pulse")
	a.Period = l.period(pulse.get("period"))
	a.PulseOnStart = pulse.get("onStart").on()
	a.PulseCost = l.compileCost(pulse.get("cost"))
}

func (l *loader) abilityActions(a *rules.Ability, n *node, sureOfKind bool) {
	running := setting{cause: rules.None, aimed: a.Target.Kind != rules.TargetSelf}
	if a.Target.Kind == rules.TargetPoint || a.Target.Kind == rules.TargetDirection {
		running.noTarget = "an ability aimed at a " + targetKinds[a.Target.Kind]
	}
	commit, finish := running, running
	commit.tiedByDefault = a.HasAuras
	if !a.HoldsEffects() && sureOfKind {
		commit.untied = "in an ability of kind " + abilityKinds[a.Kind] + ", which does not last beyond its effects"
	}
	finish.untied = "in onFinish, when the ability ends"
	a.OnCommit = l.compileActions(n.get("effects"), commit)
	a.OnPulse = l.compileActions(n.get("pulse").get("effects"), running)
	a.OnFinish = l.compileActions(n.get("onFinish"), finish)
}

func (l *loader) compileCost(list *node) []rules.Cost {
	written := slices.Concat(collect(list, (*node).entries)...)
	lines := mapped(written, func(n *node) rules.Cost {
		return rules.Cost{Attr: l.keyAttribute(n), Amount: l.magnitude(n, notNegative)}
	})
	if len(lines) > rules.MaxCosts {
		l.fault(list, "cost has %d lines, and the limit is %d", len(lines), rules.MaxCosts)
	}
	return lines
}

// cooldownEntries returns an ability's cooldowns as maps, whichever way they were written.
func cooldownEntries(ability *node) []*node {
	n := ability.get("cooldown")
	switch {
	case n == nil || n.is(listNode) && len(n.items) == 0:
		return nil
	case n.is(mapNode):
		return []*node{n}
	case slices.ContainsFunc(n.items, func(item *node) bool { return item.is(mapNode) }):
		return n.items
	}
	return []*node{{place: n.place, kind: mapNode, key: n.key, items: []*node{n}}}
}

// defineCooldownTag makes an ability's own cooldown tag exist, if the ability uses it.
func (l *loader) defineCooldownTag(ability *node) {
	untagged := func(entry *node) bool { return !entry.has("tag") }
	if !ability.has("charges") && !slices.ContainsFunc(cooldownEntries(ability), untagged) {
		if ability.doubtful {
			l.lost[ability.key] = true // its unknown key may be the cooldown
		}
		return
	}
	name := cooldownPrefix + ability.key
	if len(name) > rules.MaxName {
		l.fault(ability, "the name is too long: its cooldown tag passes the limit of %d bytes", rules.MaxName)
	}
	l.defineTag(ability, name)
}

func (l *loader) cooldownTag(ability *node) rules.TagID {
	return rules.TagID(l.tags.ids[cooldownPrefix+ability.key])
}

func (l *loader) compileCooldowns(ability *node) []rules.Cooldown {
	var list []rules.Cooldown
	entries := cooldownEntries(ability)
	if len(entries) > rules.MaxCosts {
		l.fault(ability.get("cooldown"), "cooldown has %d entries, and the limit is %d", len(entries), rules.MaxCosts)
		return nil
	}
	for _, n := range entries {
		if !n.is(mapNode) {
			l.fault(n, "a cooldown list holds either a duration for each level or maps, not both; write {duration: %s}", n.text)
			continue
		}
		length := cmp.Or(n.get("duration"), n.get("cooldown"))
		c := rules.Cooldown{Tag: l.cooldownTag(ability), Duration: l.timing(length, 0)}
		if !n.lacks("tag") {
			c.Tag = l.tag(n.get("tag"))
		}
		if c.Tag != rules.None && slices.ContainsFunc(list, func(other rules.Cooldown) bool { return other.Tag == c.Tag }) {
			l.fault(n, "two cooldowns of %s have the tag %s", ability.key, l.rules.Tags[c.Tag].Name)
		}
		list = append(list, c)
	}
	return list
}

func (l *loader) compileTolerance(n *node) cooldowns.Tolerance {
	if !strings.HasSuffix(n.word(), "%") {
		return cooldowns.Tolerance{Ticks: l.ticks(n, 0)}
	}
	share.read(l, n)
	return cooldowns.Tolerance{Share: n.value()}
}

func (l *loader) compileTarget(n *node) rules.Targeting {
	kind := rules.TargetKind(n.get("kind").whole())
	if n.get("kind").is(scalarNode) {
		why := "makes no sense in a target of kind " + targetKinds[kind]
		if kind != rules.TargetEntities {
			l.forbid(n, why, "max")
		}
		if kind != rules.TargetEntity && kind != rules.TargetEntities {
			l.forbid(n, why, "team", "require", "usable")
		}
		if kind == rules.TargetSelf || kind == rules.TargetDirection {
			l.forbid(n, why, "range", "lineOfSight")
		}
	}
	t := rules.Targeting{
		Kind:        kind,
		LineOfSight: n.get("lineOfSight").on(),
		Filter:      l.compileFilter(n, rules.Anyone),
	}
	t.Range, t.RangeFormula = l.split(l.magnitude(n.get("range"), size), rules.SizeRange)
	if kind == rules.TargetEntities {
		t.Max = n.get("max").whole()
	}
	return t
}

func (l *loader) compileInput(n *node) rules.Input {
	in := rules.Input{Index: l.intern(l.callers, n, n.key), Min: n.get("min").value(), Max: n.get("max").value()}
	if in.Min > in.Max && n.get("min").is(scalarNode) && n.get("max").is(scalarNode) {
		l.fault(n, "%s has a min of %s, above its max of %s", n.key, in.Min, in.Max)
	}
	return in
}

func (l *loader) compileTrigger(n *node) rules.Trigger {
	i := slices.IndexFunc(triggerKinds, n.has)
	if i < 0 {
		return rules.Trigger{}
	}
	return rules.Trigger{On: rules.TriggerKind(i), Tag: l.tag(n.get(triggerKinds[i]))}
}

func onKill(a *rules.Ability) bool {
	return a.Kind == rules.KindTriggered && a.Trigger.On == rules.OnSignal && a.Trigger.Tag == rules.TagKill
}

// admitVictim lets a trigger on a kill aim at the victim, whom a filter would pass over for being dead.
func admitVictim(a *rules.Ability) {
	require := &a.Target.Filter.Require
	aimsAtEntity := a.Target.Kind == rules.TargetEntity || a.Target.Kind == rules.TargetEntities
	saysItself := slices.Contains(require.All, rules.TagDead) || slices.Contains(require.Not, rules.TagDead)
	if onKill(a) && aimsAtEntity && !saysItself {
		require.All = append(require.All, rules.TagDead)
	}
}
