package behaviour

import "github.com/gasmirror/gasmirror/internal/component"

// Op is a kind of operation on a collection.
type Op component.Op

// The operations. Only a list has OpInsert, and a set has no OpSet.
const (
	OpAdd    = Op(component.OpAdd)
	OpSet    = Op(component.OpSet)
	OpInsert = Op(component.OpInsert)
	OpRemove = Op(component.OpRemove)
	OpClear  = Op(component.OpClear)
)

// Operation is one step in a collection's history.
type Operation[K, V any] struct {
	Op Op
	// Key is a list's index, a dictionary's key or a set's element. It is zero for OpClear.
	Key K
	// Old is set for OpSet and OpRemove; New for OpAdd, OpSet and OpInsert.
	Old, New V
}

// Collection is a [ListVar], [DictionaryVar] or [SetVar].
type Collection[K, V any] interface {
	collection() component.Collection[K, V]
}
