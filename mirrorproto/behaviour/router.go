package behaviour

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Router finds the handlers for calls and changes, and runs them on the
// caller's goroutine in the order in which they were given. It never changes.
type Router[C any] struct {
	calls      map[*Function]func(C, *reader)
	handled    []*Function // in the order of their handlers
	messages   map[uint16]*Function
	observers  map[*property][]func(C, edit)
	validators map[*property][]func(C, edit) bool
}

var builtInMessages = []uint16{
	mirrorproto.IDReady, mirrorproto.IDAddPlayer, mirrorproto.IDNotReady, mirrorproto.IDScene,
	mirrorproto.IDTimeSnapshot, mirrorproto.IDPing, mirrorproto.IDPong,
	mirrorproto.IDObjectSpawnStarted, mirrorproto.IDObjectSpawnFinished, mirrorproto.IDSpawn,
	mirrorproto.IDChangeOwner, mirrorproto.IDObjectDestroy, mirrorproto.IDObjectHide,
	mirrorproto.IDEntityState, mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta,
	mirrorproto.IDCommand, mirrorproto.IDRPC,
}

// IsBuiltIn reports whether a message id is one of Mirror's own.
func IsBuiltIn(id uint16) bool { return slices.Contains(builtInMessages, id) }

// NewRouter returns a router for handlers. It fails if one is empty, if a
// function has two, or if a message shares its id with another or with Mirror's own.
func NewRouter[C any](handlers []Handler[C]) (*Router[C], error) {
	r := &Router[C]{
		calls:      map[*Function]func(C, *reader){},
		messages:   map[uint16]*Function{},
		observers:  map[*property][]func(C, edit){},
		validators: map[*property][]func(C, edit) bool{},
	}
	for i, h := range handlers {
		switch {
		case h.call != nil:
			if err := r.addCall(h); err != nil {
				return nil, err
			}
		case h.notify != nil:
			r.observers[h.property] = append(r.observers[h.property], h.notify)
		case h.allow != nil:
			r.validators[h.property] = append(r.validators[h.property], h.allow)
		default:
			return nil, fmt.Errorf("handler %d is empty, or was made from nil", i)
		}
	}
	return r, nil
}

func (r *Router[C]) addCall(h Handler[C]) error {
	f := h.function
	if r.calls[f] != nil {
		return fmt.Errorf("%v has two handlers", f)
	}
	r.calls[f] = h.call
	r.handled = append(r.handled, f)
	if f.kind != KindMessage {
		return nil
	}
	id := f.hashes[0]
	if other := r.messages[id]; other != nil {
		return fmt.Errorf("messages %v and %v have the same id %d: rename one", other, f, id)
	}
	if IsBuiltIn(id) {
		return fmt.Errorf("message %v has the id %d of one of Mirror's own: rename it", f, id)
	}
	r.messages[id] = f
	return nil
}

// Call decodes args and runs f's handler; handled is whether f has one. If args
// are unreadable or hold NaN or infinity, it returns an error and runs nothing.
// Like Mirror, it ignores trailing bytes.
func (r *Router[C]) Call(c C, f *Function, args []byte) (handled bool, err error) {
	call := r.calls[f]
	if call == nil {
		return false, nil
	}
	in := mirrorproto.NewReader(args)
	call(c, in)
	if in.Err() != nil {
		return true, fmt.Errorf("arguments of %v: %w", f, in.Err())
	}
	return true, nil
}

// Message returns the message with this id if it has a handler, or nil.
func (r *Router[C]) Message(id uint16) *Function { return r.messages[id] }

// Functions returns those that have a handler. The result must not be modified.
func (r *Router[C]) Functions() []*Function { return r.handled }

// Allow returns the changes from one Read that no validator refuses, or none if
// they would overfill their instance. It does not modify changes.
func (r *Router[C]) Allow(c C, changes []Change) []Change {
	allowed := r.validate(c, changes)
	if len(allowed) > 0 && allowed[0].instance.overfilledBy(allowed) {
		return nil
	}
	return allowed
}

func (r *Router[C]) validate(c C, changes []Change) []Change {
	if len(r.validators) == 0 {
		return changes
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change Change) bool {
		refuses := func(allow func(C, edit) bool) bool { return !allow(c, change.edit) }
		return slices.ContainsFunc(r.validators[change.property], refuses)
	})
}

// Notify runs the handlers of changes that [Instance.Apply] has made.
func (r *Router[C]) Notify(c C, changes []Change) {
	for _, change := range changes {
		for _, notify := range r.observers[change.property] {
			notify(c, change.edit)
		}
	}
}
