package ruleset

import (
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// A form is what may be written in one place. The same forms check the files and make the JSON Schema.
type form interface {
	// read checks n and rewrites it into the one spelling that the compiler reads.
	read(l *loader, n *node)
	// schema describes the form, adding what it refers to to defs.
	schema(defs object) object
}

// mismatch rejects a value of the wrong type.
func (r *report) mismatch(n *node, want string) {
	switch {
	case textfile.HasCurlyQuotes(n.text):
		r.reject(n, "%s: %s", n.key, textfile.CurlyQuotesHint)
	case decimalComma.MatchString(n.text):
		r.reject(n, "%s: %s", n.key, decimalCommaHint)
	case missingSpace.MatchString(n.text):
		r.reject(n, "%s: %s", n.found(), spaceHint)
	default:
		r.reject(n, "%s must be %s, not %s", n.key, want, n.found())
	}
}

// flagForm is true or false.
type flagForm struct{}

func (flagForm) read(l *loader, n *node) {
	switch strings.ToLower(n.word()) {
	case "true", "yes", "on":
		n.number = attributes.One
	case "false", "no", "off":
		n.unset = true
	default:
		l.mismatch(n, "true or false")
	}
}

// wordForm is one of some words, listed in the order of the constants that they stand for.
type wordForm []string

func (f wordForm) read(l *loader, n *node) {
	i := slices.IndexFunc(f, func(word string) bool { return strings.EqualFold(word, n.word()) })
	if i < 0 {
		l.mismatch(n, choices(f))
		return
	}
	n.text, n.number = f[i], attributes.FromInt(int64(i))
}

// numberForm is a number in an inclusive range.
type numberForm struct {
	min, max attributes.Value
	whole    bool
}

// oneTo is a whole number from 1 to most.
func oneTo(most int64) numberForm {
	return numberForm{min: attributes.One, max: attributes.FromInt(most), whole: true}
}

func (f numberForm) read(l *loader, n *node) {
	if !looksLikeNumber(n.word()) {
		l.mismatch(n, "a number")
		return
	}
	if v, ok := l.number(n); ok && f.admits(l, n, v) {
		n.number = v
	}
}

// admits rejects n unless v is in range.
func (f numberForm) admits(l *loader, n *node, v attributes.Value) bool {
	switch {
	case f.whole && v != v.Floor():
		l.reject(n, "%s must be a whole number, not %s", n.key, v)
	case v < f.min && f.max == attributes.MaxValue:
		l.reject(n, "%s must be at least %s, not %s", n.key, f.min, v)
	case v < f.min || v > f.max:
		l.reject(n, "%s must be from %s to %s, not %s", n.key, f.min, f.max, v)
	default:
		return true
	}
	return false
}

// textForm is a scalar that the compiler parses, once it knows the tick rate and every name.
type textForm struct {
	want string
	json object
}

func (f textForm) read(l *loader, n *node) {
	if n.word() == "" || textfile.HasCurlyQuotes(n.text) || decimalComma.MatchString(n.text) {
		l.mismatch(n, f.want)
	}
}

// listForm is a list. A single entry stands for a list of one.
type listForm struct {
	of          form
	least, most int // a least above 1 makes a vector of that length; a most of 0 is no limit
	distinct    bool
}

func (f listForm) read(l *loader, n *node) {
	n.asList()
	if f.least > 1 && len(n.items) != f.least {
		l.reject(n, "%s must be a list of %d numbers, such as [0, 1.5, 0]", n.key, f.least)
		return
	}
	for _, item := range n.items {
		item.key = n.key
		f.of.read(l, item)
	}
	switch count := len(n.items); {
	case count < f.least:
		l.reject(n, "%s must not be an empty list", n.key)
	case f.most > 0 && count > f.most:
		l.fault(n, "%s has %d entries, and the limit is %d", n.key, count, f.most)
	}
	if f.distinct {
		l.dropRepeats(n, (*node).word)
	}
}

// dropRepeats reports and removes the entries of n whose name an earlier one has.
func (r *report) dropRepeats(n *node, name func(*node) string) {
	first := map[string]*node{}
	n.keep(func(item *node) bool {
		earlier, repeated := first[name(item)]
		if repeated && name(item) != "" {
			r.fault(item, "%q is given twice: here and at %s", name(item), earlier.place)
			return false
		}
		first[name(item)] = item
		return true
	})
}

func keyOf(n *node) string { return n.key }

// tableForm is a map from names to values of one form.
type tableForm struct {
	names nameForm
	of    form
}

func (f tableForm) read(l *loader, n *node) {
	if n.kind != mapNode && n.kind != emptyNode {
		l.mismatch(n, `a map of "Name: value" entries`)
		return
	}
	n.kind = mapNode
	for _, item := range n.items {
		if problem := f.names.problem(item.key); problem != "" {
			l.fault(item, "%s", problem)
		}
		f.of.read(l, item)
	}
	l.dropRepeats(n, keyOf)
}

// eitherForm picks a form by the kind of value. The list or the mapping may be nil.
type eitherForm struct {
	name    string // in the schema's definitions; without one it is written out at each use
	want    string
	scalar  form
	list    *listForm
	mapping *record
}

func (f *eitherForm) read(l *loader, n *node) {
	switch {
	case n.kind == scalarNode:
		f.scalar.read(l, n)
	case n.kind == listNode && f.list != nil:
		f.list.read(l, n)
	case n.kind == mapNode && f.mapping != nil:
		f.mapping.read(l, n)
	default:
		l.mismatch(n, f.want)
	}
}
