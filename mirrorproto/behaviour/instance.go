package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Holder is an object that has behaviours. A property's methods panic when
// given one that lacks the property's type.
type Holder interface {
	// Behaviour returns the instance of t or of a subclass, or nil.
	Behaviour(t *Type) *Instance
}

// Instance holds the values of one behaviour of one object.
type Instance netbehaviour.Instance

// Behaviour makes an instance a [Holder] of itself.
func (in *Instance) Behaviour(t *Type) *Instance {
	if in == nil || !(*netbehaviour.Instance)(in).Type().Is(t.impl()) {
		return nil
	}
	return in
}

// instanceOf returns obj's instance of t, or nil.
func instanceOf(obj Holder, t *netbehaviour.Type) *netbehaviour.Instance {
	return (*netbehaviour.Instance)(obj.Behaviour((*Type)(t)))
}
