package behaviour

import (
	"fmt"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Kind says who calls a [Function] on whom.
type Kind uint8

// The kinds.
const (
	KindCommand   Kind = iota // a client, on the server
	KindClientRPC             // the server, on an object's observers
	KindTargetRPC             // the server, on one client
	KindMessage               // either end, with no object
)

// Option is a setting of a remote call or message, which must match the C#.
type Option uint8

// The options.
const (
	// Unreliable is channel = Channels.Unreliable.
	Unreliable Option = 1 << iota
	// NoAuthority is a Command's requiresAuthority = false: any client may call it.
	NoAuthority
	// WithSender marks a Command whose last parameter is a NetworkConnectionToClient.
	WithSender
	// WithTarget marks a TargetRpc whose first parameter is a NetworkConnectionToClient.
	WithTarget
	// ExcludeOwner is a ClientRpc's includeOwner = false.
	ExcludeOwner
)

var allowedOptions = [...]Option{
	KindCommand:   Unreliable | NoAuthority | WithSender,
	KindClientRPC: Unreliable | ExcludeOwner,
	KindTargetRPC: Unreliable | WithTarget,
	KindMessage:   Unreliable,
}

// Function is the untyped side of a [Remote].
type Function struct {
	name             string
	kind             Kind
	owner            *Type
	options          Option
	hashes           hashes
	parameters, wire string // of its codec
	source           string
}

// Name returns the method's name, or a message's full type name.
func (f *Function) Name() string { return f.name }

// String returns the name with that of the declaring type.
func (f *Function) String() string {
	if f.owner == nil {
		return f.name
	}
	return f.owner.name + "." + f.name
}

// Hash returns the function's id in a release, or a message's id.
func (f *Function) Hash(version mirrorproto.Version) uint16 { return f.hashes[hashIndex(version)] }

// hashes are a function's ids: that of the later releases, then that of the earlier.
type hashes [2]uint16

func hashIndex(version mirrorproto.Version) int {
	if version < mirrorproto.V96_9_21 {
		return 1
	}
	return 0
}

// Kind returns the function's kind.
func (f *Function) Kind() Kind { return f.kind }

// Channel returns the channel to send it on.
func (f *Function) Channel() mirrorproto.Channel {
	if f.options&Unreliable != 0 {
		return mirrorproto.Unreliable
	}
	return mirrorproto.Reliable
}

// NeedsAuthority reports whether f is a Command that only the object's owner may call.
func (f *Function) NeedsAuthority() bool { return f.kind == KindCommand && f.options&NoAuthority == 0 }

// SkipsOwner reports whether f is a ClientRpc that the object's owner does not get.
func (f *Function) SkipsOwner() bool { return f.options&ExcludeOwner != 0 }

// Type returns the type that declares f, or nil for a message.
func (f *Function) Type() *Type { return f.owner }

// Source returns the description that f was generated from, or "".
func (f *Function) Source() string {
	if f.owner != nil {
		return f.owner.source
	}
	return f.source
}

// Remote is a Command, ClientRpc, TargetRpc or message whose arguments are a T.
type Remote[T any] struct {
	function Function
	codec    Codec[T]
}

// Message declares a NetworkMessage by its full name, with a + before the name
// of a nested type. It panics on any option but [Unreliable].
func Message[T any](name string, fields Codec[T], options ...Option) *Remote[T] {
	m := newRemote(nil, KindMessage, name, fields, options)
	if m.function.options&^allowedOptions[KindMessage] != 0 {
		panic(fmt.Sprintf("behaviour: message %s has an option other than Unreliable", name))
	}
	id := mirrorproto.MessageID(name)
	m.function.hashes = hashes{id, id}
	return m
}

func newRemote[T any](t *Type, kind Kind, name string, codec Codec[T], options []Option) *Remote[T] {
	m := &Remote[T]{function: Function{name: name, kind: kind, owner: t, parameters: codec.Name, wire: codec.outline()}, codec: codec}
	for _, option := range options {
		m.function.options |= option
	}
	if !codec.complete() {
		panic(fmt.Sprintf("behaviour: %v has a codec without Write or Read", &m.function))
	}
	return m
}

// Command declares a Command method of t. For no parameters use [None], and
// for several [Params].
func Command[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, KindCommand, name, parameters, options)
}

// ClientRPC declares a ClientRpc method of t, in the same way as [Command].
func ClientRPC[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, KindClientRPC, name, parameters, options)
}

// TargetRPC declares a TargetRpc method of t, in the same way as [Command].
func TargetRPC[T any](t *Type, name string, parameters Codec[T], options ...Option) *Remote[T] {
	return method(t, KindTargetRPC, name, parameters, options)
}

func method[T any](t *Type, kind Kind, name string, parameters Codec[T], options []Option) *Remote[T] {
	t.mustBeOpen()
	m := newRemote(t, kind, name, parameters, options)
	f := &m.function
	if name == "" {
		t.fault("a function has no name")
	}
	if f.options&^allowedOptions[kind] != 0 {
		t.fault("%v has an option that belongs to another kind of function", f)
	}
	id := mirrorproto.NewFunctionID(f.signature(parameters.Name))
	f.hashes = hashes{id.In(mirrorproto.V96_11_0), id.In(mirrorproto.V96_0_1)}
	t.functions = append(t.functions, f)
	return m
}

func (f *Function) signature(parameters string) string {
	const connection = "Mirror.NetworkConnectionToClient"
	list := []string{parameters}
	switch {
	case f.options&WithSender != 0:
		list = []string{parameters, connection}
	case f.options&WithTarget != 0:
		list = []string{connection, parameters}
	}
	list = slices.DeleteFunc(list, func(name string) bool { return name == "" })
	signature := fmt.Sprintf("System.Void %s::%s(%s)", f.owner.name, f.name, strings.Join(list, ","))
	// Reflection writes a nested type with +, and a signature with /.
	return strings.ReplaceAll(signature, "+", "/")
}

// Function returns the untyped side of m.
func (m *Remote[T]) Function() *Function { return &m.function }

// GeneratedFrom is [Type.GeneratedFrom] for a message.
func (m *Remote[T]) GeneratedFrom(description string) *Remote[T] {
	m.function.source = description
	return m
}

// With returns a call of m, to hand to a server or client for sending.
func (m *Remote[T]) With(args T) Call { return Call{function: &m.function, args: m.codec.encode(args)} }

// Call is a function with its encoded arguments. It can be sent any number of times.
type Call struct {
	function *Function
	args     []byte
}

// Function returns what is called.
func (c Call) Function() *Function { return c.function }

// Args returns the arguments, or a message's body. They must not be modified.
func (c Call) Args() []byte { return c.args }
