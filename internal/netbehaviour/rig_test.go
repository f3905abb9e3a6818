package netbehaviour_test

import (
	"github.com/gasmirror/gasmirror/internal/netbehaviour"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// The tests declare, get and set as a game does, through package behaviour, and
// reach the rest as the server and client do, by conversion.

// instance is a Holder with this package's methods.
type instance struct{ *netbehaviour.Instance }

func newInstance(t *b.Type, clock *netbehaviour.Clock) *instance {
	return &instance{netbehaviour.NewInstance(impl(t), clock)}
}

func (in *instance) Behaviour(t *b.Type) *b.Instance { return (*b.Instance)(in.Instance).Behaviour(t) }

func impl(t *b.Type) *netbehaviour.Type { return (*netbehaviour.Type)(t) }

func function[T any](m *b.Remote[T]) *netbehaviour.Function {
	return (*netbehaviour.Remote[T])(m).Function()
}

func with[T any](m *b.Remote[T], args T) netbehaviour.Call { return netbehaviour.Call(m.With(args)) }
