package ruleset

import (
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// momentWord is a word of formulas that has a value only in some actions, and in what those apply at once.
type momentWord struct {
	name  string
	op    rules.Opcode
	where string
	// opens reports whether it has a value under a key of a map.
	opens func(parent, item *node) bool
}

var momentWords = []*momentWord{
	{name: "hop", op: rules.OpHop, where: "an action or projectile with a chain", opens: func(parent, _ *node) bool {
		return parent.get("chain").has("hops")
	}},
	{name: "blocked", op: rules.OpBlocked, where: "the onEnd of a dash or knockback", opens: func(parent, item *node) bool {
		return item.key == "onEnd" && (parent.key == "dash" || parent.key == "knockback")
	}},
}

type wordRead struct {
	word *momentWord
	at   *node
}

// momentWord returns an empty program for any other name.
func (f *formula) momentWord(name string) rules.Program {
	for _, word := range momentWords {
		if strings.EqualFold(word.name, name) {
			f.wordReads = append(f.wordReads, wordRead{word, f.at})
			return push(word.op, 0)
		}
	}
	return nil
}

// warnOfIdleWords finds the formulas in which a momentWord can only be 0.
func (l *loader) warnOfIdleWords(root *node) {
	reached := map[*momentWord]map[*node]bool{}
	for _, read := range l.wordReads {
		if reached[read.word] == nil {
			reached[read.word] = read.word.reach(root)
		}
		if !reached[read.word][read.at] {
			l.warn(read.at, `%s is always 0 here: it counts only in %s, and in the effects that it applies, as they land; pass it further with "values"`,
				read.word.name, read.word.where)
			reached[read.word][read.at] = true
		}
	}
}

// reach returns the nodes in which the word can have a value.
func (w *momentWord) reach(root *node) map[*node]bool {
	effects := map[string]*node{}
	for _, effect := range root.get("effects").entries() {
		effects[effect.key] = effect
	}
	reached := map[*node]bool{}
	var mark, seek func(n *node)
	mark = func(n *node) {
		runsLater := n == nil || n.key == "onExpire" || n.get("capture").word() == "live"
		if runsLater || reached[n] {
			return
		}
		reached[n] = true
		if n.key == "effect" {
			mark(effects[n.word()])
		}
		for _, item := range n.entries() {
			mark(item)
		}
	}
	seek = func(n *node) {
		for _, item := range n.entries() {
			if n.is(mapNode) && w.opens(n, item) {
				mark(item)
			}
			seek(item)
		}
	}
	seek(root)
	return reached
}
