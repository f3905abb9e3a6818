package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var usableForm = &record{name: "usable", keys: []key{
	preset("team", relations, "any", "How it must stand to its user."),
	optional("require", requirement, "What it must meet. A dead one can be used only if all names State.Dead."),
	required("effects", actions, "Actions with the user as their source, and it as their target."),
}}

func (l *loader) compileUse(n *node) *rules.Use {
	if !n.is(mapNode) {
		return nil
	}
	where := setting{cause: rules.None, aimed: true, untied: "in a use, which many abilities may run"}
	earlier := len(l.spawns)
	use := &rules.Use{Filter: l.compileFilter(n, rules.Anyone), Actions: l.compileActions(n.get("effects"), where)}
	unbind(l.spawns[earlier:]) // what a chest holds is no summon of whoever opens it
	return use
}

// linkUses has each ability that aims at usable things begin by using them.
func (l *loader) linkUses(root *node) {
	r := l.rules
	var things []*node
	var offered []rules.ActionID
	for id, n := range root.get("units").entries() {
		if use := r.Units[id].Use; use != nil {
			things = append(things, n.get("use"))
			offered = append(offered, use.Actions...)
		}
	}
	used := false
	for id, n := range root.get("abilities").entries() {
		usable := n.get("target").get("usable")
		if !usable.on() {
			continue
		}
		if len(things) == 0 {
			l.fault(usable, `%s aims at usable things, but no unit has a "use"`, n.key)
		}
		used = true
		r.Abilities[id].OnCommit = slices.Insert(r.Abilities[id].OnCommit, 0, rules.ActionID(len(r.Actions)))
		r.Actions = append(r.Actions, rules.Action{Kind: rules.UseThing, Filter: rules.Filter{Relations: rules.Anyone}, Do: offered})
	}
	if len(things) > 0 && !used {
		l.warn(things[0], `no ability can use this; give one "target: {kind: entity, usable: true}"`)
	}
}
