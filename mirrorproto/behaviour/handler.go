package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Handler is a game's reaction to a call or a change. C is whatever the server
// or client passes along to say where that happened.
type Handler[C any] netbehaviour.Handler[C]

// OnCall handles a Command, an Rpc or a message. Each can have one handler.
func OnCall[C, T any](f *Remote[T], handle func(c C, args T)) Handler[C] {
	if f == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C](netbehaviour.OnCall((*netbehaviour.Remote[T])(f), handle))
}

// OnChange is told when a value from the network, in a spawn or later, has
// replaced a different one. A local Set does not call it.
func OnChange[C, T any](v *Var[T], handle func(c C, previous, current T)) Handler[C] {
	if v == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C](netbehaviour.OnChange(v.impl, handle))
}

// OnOperation is told each operation from the network that changed a
// collection, once all in the update are applied. A spawn's elements come as
// OpAdd, and any update may come as an OpClear followed by those.
func OnOperation[C, K, V any](collection Collection[K, V], handle func(c C, op Operation[K, V])) Handler[C] {
	if collection == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C](netbehaviour.OnOperation(collection.collection(), func(c C, op netbehaviour.Operation[K, V]) {
		handle(c, Operation[K, V]{Op: Op(op.Op), Key: op.Key, Old: op.Old, New: op.New})
	}))
}

// Validate decides whether an owner's change is accepted. For a collection,
// proposed is what Get would return afterwards, and the update's operations are
// accepted or refused together.
func Validate[C, T any](p Property[T], allow func(c C, proposed T) bool) Handler[C] {
	if p == nil || allow == nil {
		return Handler[C]{}
	}
	return Handler[C](netbehaviour.Validate(p.property(), allow))
}
