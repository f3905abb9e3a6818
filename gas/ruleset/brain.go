package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

const wanderSeconds = 2

// brainSource is a compiled brain with the nodes that it came from.
type brainSource struct {
	*rules.Brain
	at    *node
	nodes []*node // by rule
}

// defineBrainEvents comes before anything that may wait for one is compiled.
func (l *loader) defineBrainEvents(root *node) {
	table := root.get("brains")
	if len(table.entries()) == 0 {
		return
	}
	for _, name := range []string{rules.EventEngaged, rules.EventDisengaged, rules.EventLeashed, rules.EventHome} {
		l.defineTag(table, name)
	}
}

// compileBrains follows the units and abilities.
func (l *loader) compileBrains(root *node, scenes []*node) {
	names := newNamespace("brain")
	l.defineAll(names, root.get("brains"))
	brains := collect(root.get("brains"), l.compileBrain)
	for unit, n := range root.get("units").entries() {
		if id := refer[int32](l, names, n.get("brain")); id != rules.None {
			brains[id].Units = append(brains[id].Units, rules.UnitID(unit))
		}
	}
	l.rules.Brains = mapped(brains, func(b *brainSource) rules.Brain { return *b.Brain })
	if len(l.faults) == 0 {
		l.checkBrains(brains, root, scenes)
	}
}

func (l *loader) compileBrain(n *node) *brainSource {
	notice := n.get("notice")
	b := &brainSource{at: n, Brain: &rules.Brain{
		Name:        n.key,
		NoticeRange: notice.get("range").value(),
		NoticeSight: notice.get("sight").on() || notice == nil,
		NoticeWhen:  l.brainCondition(notice.get("when")),
		CallAllies:  n.get("callAllies").value(),
		Leash:       n.get("leash").value(),
		Forget:      l.ticks(n.get("forget"), 1),
	}}
	l.addBrainRules(b, n.get("rules"))
	if len(b.Rules) > rules.MaxBrainRules {
		l.fault(n, "%s has %d rules, and the limit is %d", n.key, len(b.Rules), rules.MaxBrainRules)
	}
	return b
}

func (l *loader) addBrainRules(b *brainSource, list *node) {
	for _, n := range list.entries() {
		index := len(b.Rules)
		b.Rules, b.nodes = append(b.Rules, l.compileBrainRule(n)), append(b.nodes, n)
		l.addBrainRules(b, n.get("rules"))
		b.Rules[index].End = len(b.Rules)
	}
}

func (l *loader) brainCondition(n *node) rules.Program {
	p := l.condition(n)
	if p.Uses(rules.OpCaller) {
		l.fault(n, "nothing gives a brain caller values; read an attribute or a tag")
	}
	return p
}

func (l *loader) compileBrainRule(n *node) rules.BrainRule {
	text := n.get("when").word()
	r := rules.BrainRule{
		On:       rules.Whom(n.get("on").whole()),
		When:     l.brainCondition(n.get("when")),
		WhenText: strings.ToValidUTF8(text[:min(len(text), rules.MaxConditionText)], ""),
		Distance: n.get("within").value(),
		Once:     n.get("once").on(),
		Wait:     l.ticks(n.get("wait"), 0),
	}
	switch goTo := n.get("goTo"); {
	case n.has("cast"):
		r.Deed, r.Ability = rules.Cast, refer[rules.AbilityID](l, l.abilities, n.get("cast"))
		r.Wait = l.ticks(n.get("hold"), 1)
	case n.has("chase"):
		r.Deed, r.Distance = rules.Chase, n.get("chase").value()
	case n.has("keepAway"):
		r.Deed, r.Distance = rules.KeepAway, n.get("keepAway").value()
	case n.has("flee"):
		r.Deed, r.Distance = rules.Flee, n.get("flee").value()
	case n.has("follow"):
		r.Deed, r.Distance = rules.Follow, n.get("follow").value()
	case goTo.is(listNode):
		r.Deed, r.Route = rules.GoTo, []space.Vec{vec(goTo)}
	case n.has("goTo"):
		r.Deed, r.Tag = rules.Seek, l.tag(goTo)
	case n.has("patrol"):
		r.Deed, r.Route = rules.Patrol, collect(n.get("patrol"), vec)
	case n.has("wander"):
		r.Deed, r.Distance = rules.Wander, n.get("wander").value()
	case n.has("stand"):
		r.Deed = rules.Stand
	}
	l.fillBrainDefaults(n, &r)
	l.checkBrainKeys(n, &r)
	return r
}

func (l *loader) fillBrainDefaults(n *node, r *rules.BrainRule) {
	switch {
	case r.Deed == rules.Follow && !n.has("on"):
		r.On = rules.OnSummoner
	case r.Deed == rules.Seek && !n.has("within"):
		r.Distance = attributes.One
	case r.Deed == rules.Wander && !n.has("wait"):
		r.Wait = rules.Tick(wanderSeconds * l.rules.TickRate)
	}
}

// checkBrainKeys refuses those that would do nothing.
func (l *loader) checkBrainKeys(n *node, r *rules.BrainRule) {
	if n.quiet {
		return
	}
	only := func(key, where string, deeds ...rules.Deed) {
		if !slices.Contains(deeds, r.Deed) {
			l.forbid(n, "goes only with "+where, key)
		}
	}
	only("within", "cast and goTo", rules.Cast, rules.Seek, rules.GoTo)
	only("hold", "cast", rules.Cast)
	only("wait", "patrol and wander", rules.Patrol, rules.Wander)
	only("once", "patrol", rules.Patrol)
	only("on", "a rule that is about someone", rules.Cast, rules.Chase, rules.KeepAway, rules.Flee, rules.Follow, rules.Seek)
	switch on := n.get("on"); {
	case r.Deed == rules.Stand && n.get("stand").unset:
		l.fault(n.get("stand"), "stand: false does nothing; remove the rule")
	case r.Deed == rules.Seek && r.On != rules.OnEnemy && r.On != rules.OnAlly:
		l.fault(on, "goTo looks for an enemy or an ally with the tag, so on cannot be %s", on.word())
	case r.On == rules.OnSelf && r.Deed != rules.Cast:
		l.fault(on, "only cast can be on self")
	}
}

// npcRoutes returns the routes that entries of npcs give, by their index.
func npcRoutes(npcs *node) (routes map[int][]gas.Vec) {
	for i, n := range npcs.entries() {
		if points := collect(n.get("patrol"), func(point *node) gas.Vec { return gas.Vec(vec(point)) }); len(points) > 0 {
			if routes == nil {
				routes = map[int][]gas.Vec{}
			}
			routes[i] = points
		}
	}
	return routes
}
