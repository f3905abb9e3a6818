package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// matchRead is a formula's read of an attribute of the match, or of a side.
type matchRead struct {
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
	f.at.matchReads = append(f.at.matchReads, matchRead{who, rules.AttrID(attr)})
	return attr
}

// checkMatchReads finds those in and under n that would always give 0.
func (l *loader) checkMatchReads(n, match *node) {
	for _, item := range n.items {
		l.checkMatchReads(item, match)
	}
	for _, read := range n.matchReads {
		if read.attr == rules.None {
			continue
		}
		name, owner, key := l.attributes.names[read.attr], match, "match.attributes"
		if read.who == rules.TheSide {
			owner, key = match.get("team"), "match.team.attributes"
		}
		if owner.get("attributes").get(name) == nil && !l.isMatchField(name) {
			l.fault(n, "the %v has no attribute %s: add it to %s", read.who, name, key)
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

// checkMatchNames finds, in and under n, where the game would give or take what only the engine may.
func (l *loader) checkMatchNames(n *node) {
	isPhase := func(name string) bool {
		return slices.ContainsFunc(rules.MatchPhases[:], func(phase struct{ Tag, Event string }) bool { return phase.Tag == name })
	}
	if n.kind == mapNode && isPhase(n.key) {
		return // addMatchParts wrote it
	}
	var reserved bool
	switch n.key {
	case "unit", "players":
		reserved = n.text == rules.MatchStateUnit || n.text == rules.MatchTeamUnit || n.text == rules.MatchPlayerUnit
	case "effect", "effects", "grants", "ownedTags", "tags", "dispels":
		reserved = isPhase(n.text) || n.key == "dispels" && n.text == "Match"
	case "ability":
		reserved = n.text == rules.MatchRuling
	}
	if reserved {
		l.fault(n, "%s is the match's own: a game may ask for it, but cannot give or take it", n.text)
	}
	for _, item := range n.items {
		l.checkMatchNames(item)
	}
}

// waysToRead suggests the subjects that may have an attribute.
func (l *loader) waysToRead(attribute string) string {
	subjects := []rules.Subject{rules.Source, rules.Target}
	switch {
	case l.match.get("attributes").get(attribute) != nil:
		subjects = []rules.Subject{rules.TheMatch}
	case l.match.get("team").get("attributes").get(attribute) != nil:
		subjects = []rules.Subject{rules.TheSide}
	}
	return choices(mapped(subjects, func(who rules.Subject) string { return who.String() + "." + attribute }))
}
