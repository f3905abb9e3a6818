package behaviour

// Handler is a game's reaction to a call or a change. C is whatever the server
// or client passes along to say where that happened.
type Handler[C any] struct {
	function *Function
	call     func(C, *reader)
	property *property
	notify   func(C, edit)
	allow    func(C, edit) bool
}

// OnCall handles a Command, an Rpc or a message. Each can have one handler.
func OnCall[C, T any](f *Remote[T], handle func(c C, args T)) Handler[C] {
	if f == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C]{function: &f.function, call: func(c C, r *reader) {
		if args := f.codec.decode(r); r.Err() == nil {
			handle(c, args)
		}
	}}
}

// OnChange is told when a value from the network, in a spawn or later, has
// replaced a different one. A local Set does not call it.
func OnChange[C, T any](v *Var[T], handle func(c C, previous, current T)) Handler[C] {
	if v == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C]{property: &v.property, notify: func(c C, e edit) {
		if e := e.(*varEdit[T]); e.changed {
			handle(c, e.previous, e.next)
		}
	}}
}

// OnOperation is told each operation from the network that changed a
// collection, once all in the update are applied. A spawn's elements come as
// OpAdd, and any update may come as an OpClear followed by those.
func OnOperation[C, K, V any](collection Collection[K, V], handle func(c C, op Operation[K, V])) Handler[C] {
	if collection == nil || handle == nil {
		return Handler[C]{}
	}
	return Handler[C]{property: collection.declaration(), notify: func(c C, e edit) {
		for _, op := range collection.operations(e) {
			handle(c, op)
		}
	}}
}

// Validate decides whether an owner's change is accepted. For a collection,
// proposed is what Get would return afterwards, and the update's operations are
// accepted or refused together.
func Validate[C, T any](p Property[T], allow func(c C, proposed T) bool) Handler[C] {
	if p == nil || allow == nil {
		return Handler[C]{}
	}
	return Handler[C]{property: p.declaration(), allow: func(c C, e edit) bool { return allow(c, p.proposed(e)) }}
}
