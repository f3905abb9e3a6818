package behaviour

import "github.com/gasmirror/gasmirror/internal/netbehaviour"

// Condition says who is told about a property. The others get its default in
// the initial state, and no deltas.
type Condition netbehaviour.Condition

// The conditions.
const (
	Everyone    = Condition(netbehaviour.Everyone)
	OwnerOnly   = Condition(netbehaviour.OwnerOnly)   // the object's owner
	SkipOwner   = Condition(netbehaviour.SkipOwner)   // all but the owner
	InitialOnly = Condition(netbehaviour.InitialOnly) // everyone, but only when the object spawns for them
)

// Property is a SyncVar, Custom state or collection whose whole value is a T.
type Property[T any] interface {
	property() netbehaviour.Property[T]
}
