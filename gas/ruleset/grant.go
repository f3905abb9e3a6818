package ruleset

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var levelChange = numberForm{min: -rules.MaxLevel * attributes.One, max: rules.MaxLevel * attributes.One, whole: true}

// grantAction compiles grant or revoke.
func (l *loader) grantAction(a *rules.Action, n *node) {
	a.Kind = rules.GrantAbility
	g := &a.Grant
	if n.has("revoke") {
		g.Ability, g.Op = refer[rules.AbilityID](l, l.abilities, n.get("revoke")), rules.GrantExactly
		l.forbid(n, "makes no sense with revoke; to lower a level, write {grant: NAME, raise: -1}", "level", "raise")
		return
	}
	g.Ability = refer[rules.AbilityID](l, l.abilities, n.get("grant"))
	switch {
	case n.has("raise"):
		l.forbid(n, "cannot go with raise: give the new level, or how much to add", "level")
		g.Op, g.Levels = rules.GrantMore, int(l.size(n.get("raise"), levelChange, rules.SizeGrant, &a.Varying).Int())
	case n.has("level"):
		g.Op, g.Levels = rules.GrantExactly, int(l.size(n.get("level"), numberForm{max: levelChange.max, whole: true}, rules.SizeGrant, &a.Varying).Int())
	default:
		g.Op, g.Levels = rules.GrantAtLeast, 1
	}
}

// actionLevel compiles the level of what an action causes. In a grant, that key is the ability's.
func (l *loader) actionLevel(a *rules.Action, n *node) {
	if n.has("grant") || n.has("revoke") {
		return
	}
	a.Level = l.count(n.get("level"), rules.MaxLevel, rules.SizeLevel, &a.Varying)
	if n.lacks("grant") {
		l.forbid(n, "makes sense only with grant", "raise")
	}
}
