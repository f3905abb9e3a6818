// Package behaviour declares a game's own NetworkBehaviours in Go, once, for
// the server and the Go client alike:
//
//	var (
//		Profile = behaviour.NewType("Demo.Profile")
//		Name    = behaviour.SyncVar(Profile, behaviour.String)
//		Pin     = behaviour.SyncVar(Profile, behaviour.Int).Only(behaviour.OwnerOnly).Default(4)
//		Items   = behaviour.SyncList(Profile, behaviour.Int)
//		CmdSay  = behaviour.Command(Profile, "CmdSay", behaviour.String)
//	)
//
//	Name.Set(object, "Ada")
//	Items.Add(object, 3)
//
// Mirror sends no names, so SyncVars must be declared in the order of the C#
// class, and so must collections. Keep a type's properties in one file, below
// the codecs and defaults that they use: Go puts off initializing a variable
// that refers to a later one, which [Type.Check] reports.
//
// A [Type] is fixed by its first use, and may then be shared by any goroutines.
// An [Instance] holds one object's values, and belongs to the goroutine that
// owns the object.
//
// Values are not copied. After passing a slice or pointer in, or getting one
// out, do not modify what it refers to: set a new value.
//
// A game needs no more than that. The server and the Go client use the rest: a [Clock] and a [Router],
// the [Function] of a call, and the methods of an [Instance] that read and write its state.
package behaviour
