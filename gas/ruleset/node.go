package ruleset

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/attributes"
)

type nodeKind uint8

const (
	emptyNode nodeKind = iota
	scalarNode
	listNode
	mapNode
	// spoiledNode stands where a fault has been reported, so that the value does not also count as missing.
	spoiledNode
)

// node is a YAML value with its aliases expanded. A nil node is an absent key, and reads as empty.
type node struct {
	place
	kind nodeKind
	// key is the key that the value stands under. The entries of a list share the list's.
	key   string
	text  string
	items []*node // the entries of a list or a map, in written order

	// number is set by a form: a number's value, the index of a word, or 1 for true.
	number  attributes.Value
	unset   bool // a flag that is false
	implied bool // a default, not written in the file
	quiet   bool // further faults here would only echo one that was reported
	// doubtful marks a map with an unknown key, which may be the one that seems to be missing.
	doubtful bool
}

func (n *node) is(kind nodeKind) bool { return n != nil && n.kind == kind }

func (n *node) entries() []*node {
	if n == nil {
		return nil
	}
	return n.items
}

func (n *node) get(key string) *node {
	for _, item := range n.entries() {
		if item.key == key && n.kind == mapNode {
			return item
		}
	}
	return nil
}

// has reports whether the file gives the key.
func (n *node) has(key string) bool {
	item := n.get(key)
	return item != nil && !item.implied
}

// lacks reports whether the key is surely absent.
func (n *node) lacks(key string) bool { return n.is(mapNode) && !n.doubtful && !n.has(key) }

func (n *node) value() attributes.Value {
	if n == nil {
		return 0
	}
	return n.number
}

func (n *node) whole() int { return int(n.value().Int()) }
func (n *node) on() bool   { return n.value() != 0 }

func (n *node) word() string {
	if !n.is(scalarNode) {
		return ""
	}
	return n.text
}

func (n *node) spoil() {
	*n = node{place: n.place, kind: spoiledNode, key: n.key, quiet: true}
}

func (n *node) silence() {
	n.quiet = true
	for _, item := range n.items {
		item.silence()
	}
}

// wrap turns n into a list or map whose only entry is the old n, under key.
func (n *node) wrap(kind nodeKind, key string) {
	inner := *n
	inner.key = key
	*n = node{place: n.place, kind: kind, key: n.key, items: []*node{&inner}, quiet: n.quiet, implied: n.implied}
}

func (n *node) asList() {
	if n.kind == emptyNode {
		n.kind = listNode
	} else if n.kind != listNode {
		n.wrap(listNode, n.key)
	}
}

// keep drops the entries for which wanted is false. It visits them in order.
func (n *node) keep(wanted func(*node) bool) {
	if n != nil {
		n.items = slices.DeleteFunc(n.items, func(item *node) bool { return !wanted(item) })
	}
}

// found describes n for a message.
func (n *node) found() string {
	switch n.kind {
	case scalarNode:
		return fmt.Sprintf("%.60q", n.text)
	case listNode:
		return "a list"
	case mapNode:
		return "a map"
	}
	return "nothing"
}

// collect compiles each entry of a list or map.
func collect[T any](n *node, compile func(*node) T) []T { return mapped(n.entries(), compile) }

// mapped returns what f makes of each item, or nil if there are none.
func mapped[T, U any](items []T, f func(T) U) []U {
	var list []U
	for _, item := range items {
		list = append(list, f(item))
	}
	return list
}
