package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/suggest"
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
	// inParts lets a name be given again, for more keys of its record.
	inParts bool
}

func (f tableForm) read(l *loader, n *node) {
	if n.kind != mapNode && n.kind != emptyNode {
		l.mismatch(n, `a map of "Name: value" entries`)
		return
	}
	n.kind = mapNode
	if f.inParts {
		l.joinParts(f.of.(*record), n)
	}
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

// record is a map with fixed keys.
type record struct {
	name   string // in messages, and in the schema's definitions
	keys   []key
	short  string   // a scalar stands for a map with only this key
	oneOf  []string // exactly one of these must be given
	orNone bool     // or else none of them
}

type key struct {
	name     string
	form     form
	doc      string
	preset   string // the default, as it would be written
	required bool
}

func optional(name string, f form, doc string) key { return key{name: name, form: f, doc: doc} }

func required(name string, f form, doc string) key {
	return key{name: name, form: f, doc: doc, required: true}
}

func preset(name string, f form, value, doc string) key {
	return key{name: name, form: f, doc: doc, preset: value}
}

// find returns the key of that name in any letter case, or nil.
func (f *record) find(name string) *key {
	return core.Find(f.keys, func(k *key) bool { return strings.EqualFold(k.name, name) })
}

func (f *record) names() []string {
	return mapped(f.keys, func(k key) string { return k.name })
}

func (f *record) read(l *loader, n *node) {
	switch {
	case n.kind == scalarNode && f.short != "":
		n.wrap(mapNode, f.short)
	case n.kind != mapNode && n.kind != emptyNode:
		l.mismatch(n, fmt.Sprintf("a map with keys such as %q", f.keys[0].name))
		return
	}
	n.kind = mapNode
	f.spell(l, n)
	for _, item := range n.items {
		f.find(item.key).form.read(l, item)
	}
	l.dropRepeats(n, keyOf)
	f.complete(l, n)
	f.checkOneOf(l, n)
}

// spell gives each key its proper spelling and removes the unknown ones.
func (f *record) spell(l *loader, n *node) {
	given := map[string]bool{}
	for _, item := range n.items {
		if k := f.find(item.key); k != nil {
			item.key, given[k.name] = k.name, true
		}
	}
	n.keep(func(item *node) bool {
		if given[item.key] {
			return true
		}
		n.doubtful = true
		if l.full() {
			return false
		}
		guess, typo := suggest.Closest(item.key, f.names())
		switch {
		case textfile.HasCurlyQuotes(item.key):
			l.fault(item, "%s: %s", item.key, textfile.CurlyQuotesHint)
		case strings.Contains(item.key, ":"):
			l.fault(item, "%q: %s", item.key, spaceHint)
		case strings.ContainsAny(item.key, "?)"):
			l.fault(item, "%q is read as a key; %s", item.key, quoteHint)
		case f.holderOf(item.key, given) != "":
			typo = false
			l.fault(item, `unknown %s key %q; it belongs inside %q, as in %[3]s: {%[2]s: ...}`, f.name, item.key, f.holderOf(item.key, given))
		case typo:
			l.fault(item, "unknown %s key %q; did you mean %q?", f.name, item.key, guess)
		default:
			l.fault(item, "unknown %s key %q; use %s", f.name, item.key, choices(f.names()))
		}
		if !typo || given[guess] {
			l.lose(item)
			return false
		}
		// Reading on under the likely key keeps the names and tags that it defines.
		item.key, given[guess] = guess, true
		item.silence()
		return true
	})
}

// holderOf returns the given key whose own map has a key of this name, or "".
func (f *record) holderOf(name string, given map[string]bool) string {
	for _, k := range f.keys {
		if inner, isRecord := k.form.(*record); isRecord && given[k.name] && inner.find(name) != nil {
			return k.name
		}
	}
	return ""
}

// complete adds the defaults and reports the required keys that are missing.
func (f *record) complete(l *loader, n *node) {
	for _, k := range f.keys {
		switch {
		case k.required && n.lacks(k.name):
			l.fault(n, "%s needs the key %q", n.key, k.name)
		case k.preset != "" && !n.has(k.name):
			item := &node{place: n.place, kind: scalarNode, key: k.name, text: k.preset, implied: true}
			k.form.read(l, item)
			n.items = append(n.items, item)
		}
	}
}

func (f *record) checkOneOf(l *loader, n *node) {
	given := slices.DeleteFunc(slices.Clone(f.oneOf), func(name string) bool { return !n.has(name) })
	switch {
	case len(f.oneOf) == 0 || len(given) == 1 || len(given) == 0 && f.orNone:
		return
	case n.doubtful:
	case len(given) == 0:
		l.fault(n, "%s needs one of the keys %s", n.key, choices(f.oneOf))
	default:
		l.fault(n.get(given[1]), "%s cannot go with %s: give only one of %s", given[1], given[0], choices(f.oneOf))
	}
	n.silence()
}

// forbid reports the keys of n that are given although they can do nothing. A flag may still be written as false.
func (r *report) forbid(n *node, why string, keys ...string) {
	for _, name := range keys {
		if item := n.get(name); n.has(name) && !item.idle() {
			r.reject(item, "%s %s", name, why)
		}
	}
}

// idle reports whether n is absent, false, or a list or map with nothing in it.
func (n *node) idle() bool {
	if n.is(scalarNode) {
		return n.unset
	}
	return !slices.ContainsFunc(n.entries(), func(item *node) bool { return !item.implied && !item.idle() })
}
