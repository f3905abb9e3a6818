package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// These keys hold actions, so they cannot be part of the action form's own initializer.
func init() {
	actionForm.oneOf = append(actionForm.oneOf, "do")
	actionForm.keys = append(actionForm.keys,
		optional("do", actions, "A group: run these actions, with each recipient as their target."),
		optional("chance", magnitude, "The chance that it runs for each recipient, from 0 to 1. The server rolls it."),
		optional("else", actions, "Actions for each recipient that fails its require or chance, or its team if it names them."),
	)
}

// compileBranches reads what decides whether an action runs, and the actions inside it. Its recipients are known by now.
func (l *loader) compileBranches(a *rules.Action, n *node, where setting) {
	a.Chance = l.magnitude(n.get("chance"), share)
	searches := !a.OnSource() && a.To != rules.ToTarget && a.To != rules.ToSubject
	switch {
	case !n.lacks("require") || !n.lacks("chance"):
	case n.lacks("team"):
		l.forbid(n, `never runs; give the action a "require" or a "chance"`, "else")
	case searches:
		l.forbid(n, `never runs, since team picks who is found at all; write "team: any" here, and put the team and the else in an action inside "do"`, "else")
	}
	l.checkAura(a, n, where)
	toCaster := a.OnSource() || a.To == rules.ToTarget && where.onCaster
	l.recipientUses = append(l.recipientUses, recipientUse{*a, n, where.aimed && toCaster})
	if a.Kind != rules.Dash {
		where.onCaster = toCaster
	}
	if a.Kind != rules.Dash && a.To != rules.ToTarget {
		where.noTarget = ""
	}
	if changesTarget := a.To != rules.ToTarget && a.To != rules.ToSelf || a.Chain != nil; where.inArea && changesTarget {
		where.inArea, where.untied = false, "on others than the one who enters an area, or its source"
	}
	where.inBranch = true
	where.inShape = where.inShape || a.To == rules.ToShape
	a.Do = l.compileActions(n.get("do"), where)
	a.Else = l.compileActions(n.get("else"), where)
}

// checkAura refuses an aura that the engine could not take back, since it knows auras by their actions.
func (l *loader) checkAura(a *rules.Action, n *node, where setting) {
	if a.Tied && (where.inShape || where.inBranch && a.To == rules.ToShape) {
		l.fault(n, `an aura cannot be inside "do" or "else"; give this action its own shape and require, outside them, or add "tied: false"`)
	} else if a.Tied && a.Kind == rules.CreateObject && where.inBranch && where.tiedByDefault {
		l.fault(n, `a tied area cannot be inside "do" or "else"; give this action its own require, outside them, or add "tied: false"`)
	}
}

// ownBranches makes each group and motion the cause of its actions, and gives an else to the owner of its action.
func ownBranches(r *rules.Rules, sources []valueSource) []valueSource {
	for i := 0; i < len(sources); i++ {
		source := sources[i]
		for _, id := range source.action.Else {
			sources = append(sources, valueSource{&r.Actions[id], source.owner})
		}
		inside := source.action.Do
		if c := source.action.Course; c != nil {
			inside = slices.Concat(c.OnContact, c.OnEnd)
		}
		if len(inside) == 0 {
			continue
		}
		group := &valueUser{kind: "a group in " + source.owner.kind, at: source.owner.at, needs: map[int]string{}}
		group.causedBy(source)
		for _, id := range inside {
			sources = append(sources, valueSource{&r.Actions[id], group})
		}
	}
	return sources
}
