package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Type is a C# class that derives from NetworkBehaviour. Adding to a Type after
// it or a subclass has been checked or instantiated panics.
type Type netbehaviour.Type

func (t *Type) impl() *netbehaviour.Type { return (*netbehaviour.Type)(t) }

// NewType declares a class by its name with its namespace, such as "Demo.Profile".
func NewType(name string) *Type { return (*Type)(netbehaviour.NewType(name)) }

// Derive declares a subclass, which inherits t's properties, functions and condition.
func (t *Type) Derive(name string) *Type { return (*Type)(t.impl().Derive(name)) }

// Only limits who is told about all of t's properties, and returns t. A
// property's own condition applies as well.
func (t *Type) Only(c Condition) *Type {
	t.impl().Only(netbehaviour.Condition(c))
	return t
}

// Name returns the class's name with its namespace.
func (t *Type) Name() string { return t.impl().Name() }

// Check returns the faults in the declarations of t and its bases. A type that
// has any must not be used.
func (t *Type) Check() error { return t.impl().Check() }
