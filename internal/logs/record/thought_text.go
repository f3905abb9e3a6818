package record

import (
	"fmt"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var activities = [...]string{
	Asleep: "asleep", Waiting: "waits, as no rule can act", GoingHome: "goes home",
	Leashed: "is leashed, and walks back", Resting: "rests, as the match is not in play",
	Owned: "rests, as a player has it", Paused: "is paused by Go code", Dead: "dead",
}

// Doing sums a thought up.
func (t *Thought) Doing(r *rules.Rules, b *rules.Brain, name func(core.EntityID) string) string {
	if !t.HasRule() {
		return activities[t.Activity]
	}
	rule := &b.Rules[t.Rule]
	text := RuleText(r, rule)
	if t.Target != 0 && t.Target != t.Entity && rule.Deed <= rules.Seek {
		text += ": " + name(t.Target)
	}
	switch {
	case rule.Deed == rules.Cast && t.Activity == Acting:
		text += " (getting in reach)"
	case rule.Deed == rules.Cast && t.Activity == Staying:
		text += " (under way)"
	case rule.Deed != rules.Stand && t.Activity == Staying:
		text += " (in place)"
	}
	return text
}

// RuleText writes a rule much as a file has it, less its condition.
func RuleText(r *rules.Rules, rule *rules.BrainRule) string {
	var text string
	usual := rules.OnEnemy
	switch rule.Deed {
	case rules.Group:
		return "group"
	case rules.Cast:
		text = "cast " + r.Abilities[rule.Ability].Name
	case rules.Seek:
		text = "goTo " + r.Tags[rule.Tag].Name
	case rules.GoTo:
		return fmt.Sprintf("goTo (%v, %v, %v)", rule.Route[0].X, rule.Route[0].Y, rule.Route[0].Z)
	case rules.Patrol:
		return "patrol"
	case rules.Stand:
		return "stand"
	case rules.Follow:
		usual = rules.OnSummoner
		fallthrough
	default:
		word := map[rules.Deed]string{rules.Chase: "chase", rules.KeepAway: "keepAway", rules.Flee: "flee", rules.Follow: "follow", rules.Wander: "wander"}
		text = fmt.Sprint(word[rule.Deed], " ", rule.Distance)
	}
	if rule.On != usual {
		text += " on " + rule.On.String()
	}
	return text
}
