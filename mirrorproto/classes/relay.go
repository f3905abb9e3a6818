package classes

import (
	"math"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Trust says whose bytes the types of a description are to read.
type Trust bool

// The senders.
const (
	Untrusted Trust = false // a client's
	Trusted   Trust = true  // a server's, whose numbers need not be finite and whose collections have no limit
)

// Types returns a type for each behaviour, by name. It checks and keeps values without knowing what they mean.
// One whose state has an [Description.Obstacle] is stateless.
func (d *Description) Types(trust Trust) map[string]*behaviour.Type {
	b := builder{Description: d, trust: trust, built: map[string]*behaviour.Type{}}
	for _, class := range d.behaviours {
		b.build(class)
	}
	return b.built
}

// Messages returns one for each NetworkMessage, by name. It is for their ids and outlines, and reads nothing.
func (d *Description) Messages() (messages []*behaviour.Remote[struct{}]) {
	for _, def := range d.definitions {
		if def.Message {
			messages = append(messages, behaviour.Message(def.Name, unread(d.types[def.Name])))
		}
	}
	return messages
}

type builder struct {
	*Description
	trust Trust
	built map[string]*behaviour.Type
}

func (b *builder) build(class *Definition) *behaviour.Type {
	if t := b.built[class.Name]; t != nil {
		return t
	}
	t := behaviour.NewType(class.Name)
	if base := b.behaviours[class.Base]; base != nil {
		t = b.build(base).Derive(class.Name)
	}
	b.built[class.Name] = t
	readable := b.Obstacle(class) == ""
	switch {
	case !readable:
		t.OwnState()
	case class.FirstBit != nil:
		t.FirstBit(*class.FirstBit)
	}
	for _, m := range class.Members {
		if m.IsCall() {
			b.declareCall(t, m)
		} else if readable {
			b.declareState(t, m)
		}
	}
	return t
}

func (b *builder) declareState(t *behaviour.Type, m Member) {
	var lift func()
	switch m.Role {
	case SyncVar:
		behaviour.SyncVar(t, b.codec(m.Type, false))
		return
	case List:
		list := behaviour.SyncList(t, b.codec(m.Type, false))
		lift = func() { list.Limit(math.MaxInt32) }
	case Set:
		set := behaviour.SyncSet(t, b.codec(m.Type, true))
		lift = func() { set.Limit(math.MaxInt32) }
	default:
		dictionary := behaviour.SyncDictionary(t, b.codec(m.Key, true), b.codec(m.Type, false))
		lift = func() { dictionary.Limit(math.MaxInt32) }
	}
	if b.trust == Trusted {
		lift()
	}
}

func (b *builder) declareCall(t *behaviour.Type, m Member) {
	var parameters []*Type
	for _, name := range m.TypeNames() {
		parameters = append(parameters, b.types[name])
	}
	var options behaviour.Option
	for option, on := range map[behaviour.Option]bool{
		behaviour.Unreliable: m.Unreliable, behaviour.NoAuthority: m.NoAuthority, behaviour.ExcludeOwner: m.ExcludeOwner,
	} {
		if on {
			options |= option
		}
	}
	switch m.Role {
	case Command:
		behaviour.Command(t, m.Name, unread(parameters...), options)
	case ClientRPC:
		behaviour.ClientRPC(t, m.Name, unread(parameters...), options)
	default:
		behaviour.TargetRPC(t, m.Name, unread(parameters...), options)
	}
}

// unread returns a codec with the names and outlines of types, which reads and writes nothing.
func unread(types ...*Type) behaviour.Codec[struct{}] {
	codec := behaviour.None
	var names []string
	for _, t := range types {
		names = append(names, t.Name)
		codec.Wire += " " + t.wire
	}
	return codec.As(strings.Join(names, ","))
}

// encoded is a value of any type. The zero one is C#'s default.
type encoded struct {
	bytes string
	// notFinite is a NaN or an infinity that the value holds, or 0. Package behaviour refuses the value for it.
	notFinite float64
}

func (b *builder) codec(name string, key bool) behaviour.Codec[encoded] {
	t := b.types[name]
	return behaviour.Codec[encoded]{
		Name: t.Name,
		Wire: t.wire,
		Write: func(w *writer, v encoded) {
			if v.bytes == "" {
				t.writeDefault(w)
			}
			w.Raw([]byte(v.bytes))
		},
		Read: func(r *reader) encoded {
			c := copier{in: r, key: key}
			c.copy(t)
			if b.trust == Trusted {
				c.notFinite = 0
			}
			return encoded{bytes: string(c.out.Bytes()), notFinite: c.notFinite}
		},
	}
}

// copier reads a value and writes it again in one form, so that two that are equal in C# have the same bytes.
type copier struct {
	in        *reader
	out       writer
	key       bool
	notFinite float64
}

func (c *copier) copy(t *Type) {
	switch {
	case t.Shape == BuiltIn:
		for _, part := range t.parts {
			part.copy(c)
		}
	case t.Shape == Reference:
		c.out.Behaviour(c.in.Behaviour())
	case t.Shape == Sequence:
		count := c.in.Count()
		c.out.Count(count)
		for ; count > 0 && c.in.Err() == nil; count-- {
			c.copy(t.Element)
		}
	case t.Shape == Nullable || t.is(Class):
		present := c.in.Bool()
		c.out.Bool(present)
		if present {
			c.copyContents(t)
		}
	default:
		c.copyContents(t)
	}
}

func (c *copier) copyContents(t *Type) {
	if t.Element != nil {
		c.copy(t.Element)
		return
	}
	c.in.Nested(func() {
		for _, field := range t.Fields {
			c.copy(field)
		}
	})
}

func (t *Type) writeDefault(w *writer) {
	switch {
	case t.Shape == BuiltIn:
		for _, part := range t.parts {
			w.Raw(part.zero)
		}
	case t.Shape == Reference:
		w.Behaviour(0, 0)
	case t.is(Enum):
		t.Element.writeDefault(w)
	case t.is(Struct):
		for _, field := range t.Fields {
			field.writeDefault(w)
		}
	default:
		w.Uint8(0) // null
	}
}
