package ruleset

import (
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// condition is the form of a formula that is met when it is not 0.
var condition = textForm{want: "a formula such as source.Health < 20", json: object{"type": []string{"string", "boolean"}}}

// condition compiles one. The program is empty if n is absent or at fault.
func (l *loader) condition(n *node) rules.Program {
	if !n.is(scalarNode) {
		return nil
	}
	return l.formula(n)
}

// subjectNamed finds a subject by its name, in any letter case.
func subjectNamed(name string) (rules.Subject, bool) {
	for who, subject := range rules.Subjects {
		if strings.EqualFold(subject.Name, name) {
			return rules.Subject(who), true
		}
	}
	return 0, false
}

// subjectNames lists the subjects from first on.
func subjectNames(first rules.Subject) (names []string) {
	for _, subject := range rules.Subjects[first:] {
		names = append(names, subject.Name)
	}
	return names
}

// readOf returns the program that reads entry id of a table for a subject, or an empty one for None.
func readOf(who rules.Subject, op rules.Opcode, id int) rules.Program {
	if id == rules.None {
		return nil
	}
	return rules.Program{{Op: op, Of: who, Arg: int64(id)}}
}
