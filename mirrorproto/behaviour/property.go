package behaviour

import "github.com/gasmirror/gasmirror/internal/component"

// Condition says who is told about a property. The others get its default in
// the initial state, and no deltas.
type Condition component.Condition

// The conditions.
const (
	Everyone    = Condition(component.Everyone)
	OwnerOnly   = Condition(component.OwnerOnly)   // the object's owner
	SkipOwner   = Condition(component.SkipOwner)   // all but the owner
	InitialOnly = Condition(component.InitialOnly) // everyone, but only when the object spawns for them
)

// Property is a SyncVar, Custom state or collection whose whole value is a T.
type Property[T any] interface {
	property() component.Property[T]
}
