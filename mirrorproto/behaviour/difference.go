package behaviour

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
)

// A codec's Wire is words with spaces between: u8, u16, u32, u64, f32, f64, int, uint, long, ulong, guid, string and ref,
// "[ ... ]" around a list's element, and "? ... ;" around what may be null. A struct is its fields.
const unknownWire = "*"

func (c *Codec[T]) outline() string { return cmp.Or(c.Wire, unknownWire) }

// sameWire compares two outlines as far as both are known.
func sameWire(a, b string) bool {
	first, second := strings.Fields(a), strings.Fields(b)
	for i := range min(len(first), len(second)) {
		if first[i] == unknownWire || second[i] == unknownWire {
			return true
		}
		if first[i] != second[i] {
			return false
		}
	}
	return len(first) == len(second)
}

// Difference names the first thing in which t would not fit the bytes of class, which stands for the C#. It returns ""
// if there is none. t may leave out functions, and its state is taken on trust if either type writes its own.
func (t *Type) Difference(class *Type) string {
	ours, theirs := t.seal(), class.seal()
	trusted := ours.custom != nil || ours.ownState || theirs.ownState
	if !trusted {
		difference := cmp.Or(
			propertyDifference("SyncVar", slices.Concat(ours.classes...), slices.Concat(theirs.classes...)),
			propertyDifference("collection", ours.collections, theirs.collections),
			maskDifference(ours.classes, theirs.classes))
		if difference != "" {
			return difference
		}
	}
	for _, hash := range slices.Sorted(maps.Keys(ours.functions[0])) {
		f := ours.functions[0][hash]
		method := theirs.withHashes(f.hashes)
		if method == nil {
			return fmt.Sprintf("C# has no %v(%s)", f, f.parameters)
		}
		if difference := f.Difference(method); difference != "" {
			return difference
		}
	}
	return ""
}

// withHashes returns the function that has both ids, or nil. Another may have taken its place under one of them.
func (l *layout) withHashes(ids hashes) *Function {
	for i, hash := range ids {
		if f := l.functions[i][hash]; f != nil && f.hashes == ids {
			return f
		}
	}
	return nil
}

func propertyDifference(what string, ours, theirs []*property) string {
	for i := range max(len(ours), len(theirs)) {
		subject := fmt.Sprintf("its %s %s", humanize.Ordinal(i+1), what)
		switch {
		case i >= len(ours):
			return fmt.Sprintf("Go lacks %s, a %s", subject, theirs[i].typeName)
		case i >= len(theirs):
			return fmt.Sprintf("C# lacks %s, a %s", subject, ours[i].typeName)
		case sameWire(ours[i].wire, theirs[i].wire):
		case ours[i].typeName == theirs[i].typeName:
			return fmt.Sprintf("%s, a %s, has other fields in Go than in C#", subject, ours[i].typeName)
		default:
			return fmt.Sprintf("%s is a %s in Go and a %s in C#", subject, ours[i].typeName, theirs[i].typeName)
		}
	}
	return ""
}

// maskDifference is for two types with as many SyncVars.
func maskDifference(ours, theirs [][]*property) string {
	for i := range min(len(ours), len(theirs)) {
		class := theirs[i][0]
		switch {
		case len(ours[i]) != len(theirs[i]):
			return fmt.Sprintf("%s declares %d of its SyncVars in C#, where Go has %d in one type", class.owner.name, len(theirs[i]), len(ours[i]))
		case ours[i][0].bit != class.bit:
			return fmt.Sprintf("the SyncVars of %s need FirstBit(%d)", class.owner.name, class.bit)
		}
	}
	return ""
}

// Difference is [Type.Difference] for two functions with one id.
func (f *Function) Difference(method *Function) string {
	switch {
	case f.kind != method.kind:
		return fmt.Sprintf("%v is another kind of call in Go than in C#", f)
	case !sameWire(f.wire, method.wire):
		return fmt.Sprintf("%v carries other fields in Go than in C#", f)
	case f.kind == KindMessage: // its sender picks the channel
	case f.Channel() != method.Channel():
		return fmt.Sprintf("%v has another channel in Go than in C#", f)
	case f.NeedsAuthority() != method.NeedsAuthority():
		return fmt.Sprintf("%v has requiresAuthority %t in Go and %t in C#", f, f.NeedsAuthority(), method.NeedsAuthority())
	case f.SkipsOwner() != method.SkipsOwner():
		return fmt.Sprintf("%v has includeOwner %t in Go and %t in C#", f, !f.SkipsOwner(), !method.SkipsOwner())
	}
	return ""
}
