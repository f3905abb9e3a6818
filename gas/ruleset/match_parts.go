package ruleset

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// addMatchParts writes the units, attributes, effects and tags that a match is made of into the game's tree, after the
// forms have read it. They then compile as the designer's own do, and come after those.
func (l *loader) addMatchParts(root *node) {
	match := root.get("match")
	if !match.is(mapNode) {
		return
	}
	p := parts{loader: l, root: root, at: match.place}
	for field, name := range rules.MatchFields {
		visible := "everyone"
		if rules.MatchField(field) == rules.FieldArmed {
			visible = "server" // a condition may read secrets
		}
		p.add("attributes", attributeForm, p.mapping(name, p.scalar("visible", visible)))
	}
	for _, phase := range rules.MatchPhases {
		p.add("effects", effectForm, p.mapping(phase.Tag, p.scalar("duration", "infinite"), p.scalar("grants", phase.Tag)))
		l.defineTag(match, phase.Event)
	}
	l.defineTag(match, rules.MatchWonEvent)
	l.defineTag(match, rules.MatchLostEvent)
	for _, objective := range match.get("objectives").entries() {
		l.defineTag(objective, rules.MatchObjectivePrefix+objective.key)
	}
	p.add("abilities", abilityForm, p.mapping(rules.MatchRuling, p.scalar("serverOnly", "true")))

	p.addUnit(rules.MatchStateUnit, match, stateFields)
	if len(root.get("teams").entries()) > 0 {
		p.addUnit(rules.MatchTeamUnit, match.get("team"), sideFields)
		p.addUnit(rules.MatchPlayerUnit, nil, playerFields)
	} else {
		p.addUnit(rules.MatchTeamUnit, nil, nil)
		p.addUnit(rules.MatchPlayerUnit, match.get("team"), slices.Concat(sideFields, playerFields))
	}
}

// parts makes nodes that no file holds. Their faults would be placed at the match.
type parts struct {
	*loader
	root *node
	at   place
}

func (p parts) scalar(key, text string) *node {
	return &node{place: p.at, kind: scalarNode, key: key, text: text}
}

func (p parts) mapping(key string, items ...*node) *node {
	return &node{place: p.at, kind: mapNode, key: key, items: items}
}

// add puts an entry in one of the game's tables, in place of any that has its name.
func (p parts) add(table string, f form, entry *node) {
	f.read(p.loader, entry)
	if p.root.get(table) == nil {
		p.root.items = append(p.root.items, p.mapping(table))
	}
	entries := p.root.get(table)
	entries.keep(func(own *node) bool {
		if own.key == entry.key {
			p.fault(own, "the name %s is taken in a game with a match", own.key)
		}
		return own.key != entry.key
	})
	entries.items = append(entries.items, entry)
}

// addUnit makes a unit with some fields, and with the attributes and abilities that the designer has written.
func (p parts) addUnit(name string, written *node, fields []rules.MatchField) {
	unit := p.mapping(name, p.scalar("body", "false"), p.scalar("radius", "0"))
	p.add("units", unitForm, unit)
	starts := p.mapping("attributes", slices.Clone(written.get("attributes").entries())...)
	for _, start := range starts.items {
		// One that needs no bounds need not be declared twice.
		if p.root.get("attributes").get(start.key) == nil && identifier.problem(start.key) == "" {
			declared := p.mapping(start.key)
			declared.place = start.place
			p.add("attributes", attributeForm, declared)
		}
	}
	for _, field := range fields {
		starts.items = append(starts.items, p.scalar(rules.MatchFields[field], "0"))
	}
	unit.items = append(unit.items, starts)
	if abilities := written.get("abilities"); abilities != nil {
		unit.items = append(unit.items, abilities)
	}
}

// isMatchField reports whether a name is that of an attribute which addMatchParts has made up.
func (l *loader) isMatchField(name string) bool {
	return slices.Contains(rules.MatchFields[:], name) && l.attributes.has(name)
}
