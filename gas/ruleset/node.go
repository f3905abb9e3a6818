package ruleset

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
	"golang.org/x/text/unicode/norm"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/textfile"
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
	key  string
	text string
	// quoted is a text in double quotes exactly as it was given, or "".
	quoted string
	items  []*node // the entries of a list or a map, in written order

	// number is set by a form: a number's value, the index of a word, or 1 for true.
	number  attributes.Value
	unset   bool // a flag that is false
	implied bool // a default, not written in the file
	quiet   bool // further faults here would only echo one that was reported

	matchReads []matchRead // of the formula that it holds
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

// converter turns one YAML document into nodes. Scalars keep their text, so YAML's guesses at types play no part.
type converter struct {
	*loader
	file    string
	anchors map[string]*node
}

// spend counts a node against the limits, and spoils it if they are passed.
func (c *converter) spend(n *node, depth int) bool {
	c.nodes += 1 + len(n.text)/64
	switch {
	case c.exhausted:
	case c.nodes > maxNodes:
		c.abandon(n.place, "with its aliases expanded, the game has more than the limit of %d values", maxNodes)
	case c.aliases > maxAliases:
		c.abandon(n.place, "the game has more than the limit of %d aliases", maxAliases)
	case depth > maxNesting:
		c.abandon(n.place, "values are nested deeper than the limit of %d", maxNesting)
	default:
		return true
	}
	c.exhausted = true
	n.spoil()
	return false
}

func (c *converter) convert(source ast.Node, key string, depth int) *node {
	n := &node{place: place{file: c.file, line: 1}, key: key}
	if source == nil {
		return n
	}
	n.line = textfile.LineOf(source.GetToken())
	if !c.spend(n, depth) {
		return n
	}
	switch source := source.(type) {
	case *ast.NullNode, *ast.CommentGroupNode:
	case *ast.MappingNode:
		c.mapping(n, source, depth)
	case *ast.SequenceNode:
		c.sequence(n, source, depth)
	case *ast.AnchorNode:
		n = c.convert(source.Value, key, depth+1)
		c.anchors[source.Name.GetToken().Value] = n
	case *ast.AliasNode:
		return c.alias(n, source.Value.GetToken().Value, depth)
	case *ast.TagNode:
		if source.Start.Value == "!!str" {
			return c.convert(source.Value, key, depth+1)
		}
		c.reject(n, `YAML reads a "!" at the start as a type, and game files have none; %s`, quoteHint)
	case *ast.LiteralNode:
		c.scalar(n, source.Value.Value)
	case *ast.StringNode, *ast.IntegerNode, *ast.FloatNode, *ast.BoolNode, *ast.InfinityNode, *ast.NanNode:
		t := source.GetToken()
		c.scalar(n, t.Value)
		if t.Type == token.DoubleQuoteType {
			n.quoted = t.Value
		}
	default:
		c.reject(n, "game files do not use this kind of YAML")
	}
	return n
}

func (c *converter) scalar(n *node, text string) {
	n.kind, n.text = scalarNode, norm.NFC.String(strings.TrimSpace(text))
}

func (c *converter) alias(n *node, name string, depth int) *node {
	c.aliases++
	anchor, ok := c.anchors[name]
	if !ok {
		c.reject(n, "*%.60s has no anchor &%.60[1]s before it in this document", name)
		c.incomplete = true
		return n
	}
	copied := c.clone(anchor, depth)
	copied.key = n.key
	return copied
}

func (c *converter) clone(original *node, depth int) *node {
	n := *original
	if c.spend(&n, depth) {
		n.items = collect(original, func(item *node) *node { return c.clone(item, depth+1) })
	}
	return &n
}

// swallowedEntry matches a plain value that runs on into a line that begins with a dash.
var swallowedEntry = regexp.MustCompile(`^\s*[^\s"'][^\n]*\n\s*-`)

func (c *converter) sequence(n *node, source *ast.SequenceNode, depth int) {
	n.kind = listNode
	for _, value := range source.Values {
		item := c.convert(value, n.key, depth+1)
		if !source.IsFlowStyle && item.kind == scalarNode && swallowedEntry.MatchString(value.GetToken().Origin) {
			c.reject(item, "an entry of this list is indented further than the one before it, so YAML reads both as %s", item.found())
		}
		n.items = append(n.items, item)
	}
	switch {
	case !source.IsFlowStyle:
	case slices.ContainsFunc(n.items, cutAtComma):
		c.reject(n, "a comma inside [ ] ends the value; %s", quoteHint)
	case mixesCommas(source.Values):
		c.reject(n, "some commas in this list may be decimal commas; write 1.5 with a point, and a space after each comma")
	}
}

// cutAtComma reports whether n looks like the first part of f(a, b).
func cutAtComma(n *node) bool {
	return n.quoted == "" && strings.Count(n.text, "(") > strings.Count(n.text, ")")
}

// mixesCommas finds lists like [1,5, 2,5], where only some commas stand tight between digits.
func mixesCommas(values []ast.Node) bool {
	var tight, spaced bool
	for i := 1; i < len(values); i++ {
		before, after := values[i-1].GetToken(), values[i].GetToken()
		if strings.TrimLeft(after.Origin, " ") != after.Origin {
			spaced = true
		} else if before.Type == token.IntegerType || before.Type == token.OctetIntegerType {
			tight = tight || strings.IndexAny(after.Origin, "0123456789") == 0
		}
	}
	return tight && spaced
}

func (c *converter) mapping(n *node, source *ast.MappingNode, depth int) {
	n.kind = mapNode
	var merged []*node
	for _, pair := range source.Values {
		if pair.Key.IsMergeKey() {
			merged = append(merged, c.convert(pair.Value, n.key, depth+1))
			continue
		}
		key := c.convert(pair.Key, "", depth+1)
		if key.kind != scalarNode {
			c.fault(key, "a key must be a word, not %s", key.found())
			n.doubtful = true
			continue
		}
		item := c.convert(pair.Value, key.text, depth+1)
		item.place = key.place
		if source.IsFlowStyle && item.kind == emptyNode && c.strayPart(n, item) {
			continue
		}
		n.items = append(n.items, item)
	}
	for _, other := range merged {
		c.merge(n, other)
	}
}

// strayPart reports whether a key with no value is the rest of the value before it, as in {add: min(1, 2)}.
func (c *converter) strayPart(n, item *node) bool {
	if len(n.items) == 0 {
		return false
	}
	switch last := n.items[len(n.items)-1]; {
	case last.kind == spoiledNode:
	case cutAtComma(last):
		c.reject(last, "%s: a comma inside { } ends the value; %s", last.key, quoteHint)
	case decimalComma.MatchString(last.text + "," + item.key):
		c.reject(last, "%s: %s", last.key, decimalCommaHint)
	default:
		return false
	}
	return true
}

// merge gives n the entries of "<<: other" whose keys it lacks.
func (c *converter) merge(n, other *node) {
	sources := []*node{other}
	if other.kind == listNode {
		sources = other.items
	}
	taken := map[string]bool{}
	for _, item := range n.items {
		taken[strings.ToLower(item.key)] = true
	}
	for _, source := range sources {
		if source.kind != mapNode {
			c.fault(source, "<< needs a map to merge, not %s", source.found())
			n.doubtful = true
			continue
		}
		for _, item := range source.items {
			if !taken[strings.ToLower(item.key)] {
				n.items = append(n.items, item)
			}
		}
		for _, item := range source.items {
			taken[strings.ToLower(item.key)] = true
		}
	}
}
