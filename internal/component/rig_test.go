package component_test

import (
	"github.com/gasmirror/gasmirror/internal/component"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// The tests declare, get and set as a game does, through package behaviour, and
// reach the rest as the server and client do, by conversion.

// instance is a Holder with this package's methods.
type instance struct{ *component.Instance }

func newInstance(t *b.Type, clock *component.Clock) *instance {
	return &instance{component.NewInstance(impl(t), clock)}
}

func (in *instance) Behaviour(t *b.Type) *b.Instance { return (*b.Instance)(in.Instance).Behaviour(t) }

func impl(t *b.Type) *component.Type { return (*component.Type)(t) }

func function[T any](m *b.Remote[T]) *component.Function { return (*component.Remote[T])(m).Function() }

func with[T any](m *b.Remote[T], args T) component.Call { return component.Call(m.With(args)) }
