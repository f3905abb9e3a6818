// Package netbehaviour is the implementation of package behaviour, which documents
// the declarations, together with what only our server and client need: making
// instances, reading and writing their state, and routing calls and changes.
// They get here by converting behaviour's Type, Instance and Call.
//
// A [Type] is fixed by its first use, and may then be shared by any goroutines,
// as may a [Router]. An [Instance] belongs to the goroutine that owns its object.
package netbehaviour
