package ruleset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// condition is the form of a formula that is met when it is not 0.
var condition = textForm{want: "a condition", json: object{"type": []string{"string", "boolean"}}}

// condition compiles one. The program is empty if n is absent or at fault.
func (l *loader) condition(n *node) rules.Program {
	if !n.is(scalarNode) {
		return nil
	}
	if l.tags.has(n.text) {
		l.fault(n, `%s is a tag, not a formula; write {all: [%[1]s]} in a requirement, or source.has(%[1]q)`, n.text)
		return nil
	}
	return l.formula(n)
}

var comparedWithPercent = regexp.MustCompile(`(\pL+)\.([\pL\p{Nd}_]+) *(<=?|>=?|==) *(` + digits + `) *%`)

// percentOfPool says how to write a comparison such as source.Health < 30%, if a formula has one.
func (l *loader) percentOfPool(text string) string {
	parts := comparedWithPercent.FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	owner, name, operator := parts[1], parts[2], parts[3]
	percent, err := attributes.Parse(parts[4])
	id, known := l.attributes.ids[name]
	if err != nil || !known || id >= len(l.rules.Attributes) {
		return ""
	}
	whole := "100" // for want of a maximum
	if attribute := &l.rules.Attributes[id]; len(attribute.MaxOf) > 0 {
		whole = owner + "." + l.attributes.names[attribute.MaxOf[0]]
	} else if attribute.Bounds.Max != attributes.MaxValue {
		whole = attribute.Bounds.Max.String()
	}
	return fmt.Sprintf("a formula has no %%, so say of what: %s.%s %s %v * %s", owner, name, operator, percent/100, whole)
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

// needs reports whether a condition is a part, or joins that to others with "and".
func needs(condition, part rules.Program) bool {
	last := len(condition) - 1
	if last < 0 || condition[last].Op != rules.OpAnd {
		return last >= 0 && slices.Equal(condition, part)
	}
	right := last
	for wanted := 1; wanted > 0; {
		right--
		wanted += condition[right].Op.Operands() - 1
	}
	return needs(condition[:right], part) || needs(condition[right:last], part)
}

// admitDead lets the dead pass a requirement on a recipient whose condition asks for them, as if all named State.Dead.
func admitDead(q rules.Requirement) rules.Requirement {
	if needs(q.When, readOf(rules.Target, rules.OpTag, int(rules.TagDead))) && !slices.Contains(q.All, rules.TagDead) {
		q.All = append(q.All, rules.TagDead)
	}
	return q
}
