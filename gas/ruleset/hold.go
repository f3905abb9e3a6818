package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

var holdForm = &record{name: "hold", short: "max", keys: []key{
	required("max", timing, "The longest time that counts as held."),
	preset("min", duration, "0", "An earlier release takes effect only after this time."),
	preset("atMax", wordForm{"release", "wait"}, "release", "At max it releases itself, or waits for the release."),
}}

// lastingKeys need an ability that lasts, which a hold or a recovery makes of any kind.
var lastingKeys = []string{"moveSpeed", "cancelOnMove", "interruptedBy", "loopCue"}

func lastsFor(ability *node, key string) bool {
	return (!ability.lacks("hold") || !ability.lacks("recovery")) && slices.Contains(lastingKeys, key)
}

func (l *loader) compileHold(n *node) rules.Hold {
	if limit := n.get("max"); limit.is(scalarNode) && strings.EqualFold(limit.text, "true") {
		l.fault(limit, `hold takes the longest time that counts as held, as in "hold: 2s"`)
	}
	h := rules.Hold{Max: l.timing(n.get("max"), 1), Min: l.ticks(n.get("min"), 0), Waits: n.get("atMax").word() == "wait"}
	if longest, constant := h.Max.Const(); constant && int64(h.Min) > longest.Int() {
		l.fault(n.get("min"), "the hold's min of %s is longer than its max of %s", n.get("min").text, n.get("max").text)
	}
	if held, read := l.callers.ids[rules.HeldName]; read && h.Max.Reads(held) {
		l.fault(n.get("max"), "the hold's max is worked out at the press, so it cannot read held")
	}
	return h
}

// held is the time held, which travels as a caller value does.
func (f *formula) held() rules.Program {
	return push(rules.OpCaller, f.intern(f.callers, f.at, rules.HeldName))
}

// checkHeld reports an ability that reads held in vain. What it shares with one that has a hold reads 0, by design.
func (l *loader) checkHeld(abilities []*valueUser) {
	held, read := l.callers.ids[rules.HeldName]
	if !read {
		return
	}
	supplied := map[string]bool{}
	for id, u := range abilities {
		if l.rules.Abilities[id].Holds() {
			supplied[u.needs[held]] = true
			u.needs[held] = mayBeMissing
		}
	}
	for _, u := range abilities {
		reader := u.needs[held]
		if reader != mayBeMissing && u.at.lacks("hold") && (!supplied[reader] || reader == anAction) {
			l.warn(u.at, `%s reads held, which is always 0 there, since %s has no "hold"`, reader, u.at.key)
		}
	}
}
