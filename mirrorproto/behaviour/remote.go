package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Option is a setting of a remote call or message, which must match the C#.
type Option netbehaviour.Option

// The options.
const (
	// Unreliable is channel = Channels.Unreliable.
	Unreliable = Option(netbehaviour.Unreliable)
	// NoAuthority is a Command's requiresAuthority = false: any client may call it.
	NoAuthority = Option(netbehaviour.NoAuthority)
	// WithSender marks a Command whose last parameter is a NetworkConnectionToClient.
	WithSender = Option(netbehaviour.WithSender)
	// WithTarget marks a TargetRpc whose first parameter is a NetworkConnectionToClient.
	WithTarget = Option(netbehaviour.WithTarget)
	// ExcludeOwner is a ClientRpc's includeOwner = false.
	ExcludeOwner = Option(netbehaviour.ExcludeOwner)
)

func merge(options []Option) (all netbehaviour.Option) {
	for _, o := range options {
		all |= netbehaviour.Option(o)
	}
	return all
}

// Remote is a Command, ClientRpc, TargetRpc or message whose arguments are a T.
type Remote[T any] netbehaviour.Remote[T]

// Command declares a Command method of t. For no parameters use [None], and
// for several [Params].
func Command[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, netbehaviour.KindCommand, name, parameters, options)
}

// ClientRPC declares a ClientRpc method of t, in the same way as [Command].
func ClientRPC[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, netbehaviour.KindClientRPC, name, parameters, options)
}

// TargetRPC declares a TargetRpc method of t, in the same way as [Command].
func TargetRPC[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, netbehaviour.KindTargetRPC, name, parameters, options)
}

func method[T any](t *Type, kind netbehaviour.Kind, name string, parameters Codec[T], options []Option) *Remote[T] {
	return (*Remote[T])(netbehaviour.Method(t.impl(), kind, name, netbehaviour.Codec[T](parameters), merge(options)))
}

// Message declares a NetworkMessage by its full name, with a + before the name
// of a nested type. It panics on any option but [Unreliable].
func Message[T any](name string, fields Codec[T], options ...Option) *Remote[T] {
	return (*Remote[T])(netbehaviour.Message(name, netbehaviour.Codec[T](fields), merge(options)))
}

// With returns a call of m, to hand to a server or client for sending.
func (m *Remote[T]) With(args T) Call { return Call((*netbehaviour.Remote[T])(m).With(args)) }

// Call is a function with its encoded arguments. It can be sent any number of times.
type Call netbehaviour.Call
