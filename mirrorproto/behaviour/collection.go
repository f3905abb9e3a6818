package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Op is a kind of operation on a collection.
type Op netbehaviour.Op

// The operations. Only a list has OpInsert, and a set has no OpSet.
const (
	OpAdd    = Op(netbehaviour.OpAdd)
	OpSet    = Op(netbehaviour.OpSet)
	OpInsert = Op(netbehaviour.OpInsert)
	OpRemove = Op(netbehaviour.OpRemove)
	OpClear  = Op(netbehaviour.OpClear)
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
	collection() netbehaviour.Collection[K, V]
}
