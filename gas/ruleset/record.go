package ruleset

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/internal/textfile"
)

// record is a map with fixed keys.
type record struct {
	name  string // in messages, and in the schema's definitions
	keys  []key
	short string   // a scalar stands for a map with only this key
	oneOf []string // exactly one of these must be given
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
	for i := range f.keys {
		if strings.EqualFold(f.keys[i].name, name) {
			return &f.keys[i]
		}
	}
	return nil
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
		case strings.Contains(item.key, "?"):
			l.fault(item, "%q is read as a key; %s", item.key, quoteHint)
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
	case len(f.oneOf) == 0 || len(given) == 1:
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
