package ruleset

import (
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// matchRead is a formula's read of an attribute of the match, or of a side.
type matchRead struct {
	at   *node
	who  rules.Subject
	attr rules.AttrID
}

// shortNames are what formulas call the engine's numbers, unless the game has an attribute of that name.
var shortNames = map[rules.Subject]rules.MatchField{rules.TheMatch: rules.FieldRound, rules.TheSide: rules.FieldWins}

// attributeOf looks up what a formula reads of a subject.
func (f *formula) attributeOf(who rules.Subject, name string) int {
	field, ofMatch := shortNames[who]
	switch full := rules.MatchFields[field]; {
	case !ofMatch:
		return f.lookUp(f.attributes, f.at, name)
	case !f.units.has(rules.MatchStateUnit):
		f.fail(`%v.%s makes no sense in a game with no "match"`, who, name)
		return rules.None
	case full == "Match."+name && !f.attributes.has(name):
		name = full
	}
	attr := f.lookUp(f.attributes, f.at, name)
	f.matchReads = append(f.matchReads, matchRead{f.at, who, rules.AttrID(attr)})
	return attr
}

// checkMatchReads finds those that would always give 0.
func (l *loader) checkMatchReads(match *node) {
	for _, read := range l.matchReads {
		if read.attr == rules.None {
			continue
		}
		name, owner, key := l.attributes.names[read.attr], match, "match.attributes"
		if read.who == rules.TheSide {
			owner, key = match.get("team"), "match.team.attributes"
		}
		if owner.get("attributes").get(name) == nil && !l.isMatchField(name) {
			l.fault(read.at, "the %v has no attribute %s: add it to %s", read.who, name, key)
		}
	}
}

// checkMatchRecipients finds the actions that go to the match, or to a side, in a game with none.
func (l *loader) checkMatchRecipients(n *node) {
	toMatch := strings.EqualFold(n.text, rules.TheMatch.String()) || strings.EqualFold(n.text, rules.TheSide.String())
	if n.key == "to" && toMatch {
		l.fault(n, `"to: %s" makes no sense in a game with no "match"`, n.text)
	}
	for _, item := range n.items {
		l.checkMatchRecipients(item)
	}
}
