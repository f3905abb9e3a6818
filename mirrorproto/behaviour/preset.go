package behaviour

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Preset is the value that one property has on a prefab.
type Preset struct {
	// Index counts the collections, or else the SyncVars, of the type and its bases.
	Collection bool
	Index      int
	// Wire is the value in its initial form.
	Wire []byte
}

// Preset gives a new instance the values of its prefab, without calling its clock's OnChange.
// A type that writes its own state has no use for them.
func (in *Instance) Preset(presets []Preset) error {
	if len(presets) == 0 || in.layout.custom != nil || in.layout.ownState {
		return nil
	}
	onChange := in.clock.OnChange
	in.clock.OnChange = nil
	defer func() { in.clock.OnChange = onChange }()
	syncVars := slices.Concat(in.layout.classes...)
	for _, preset := range presets {
		properties := syncVars
		if preset.Collection {
			properties = in.layout.collections
		}
		if preset.Index >= len(properties) {
			return fmt.Errorf("%s has fewer properties than its prefab has values", in.typ.name)
		}
		p, r := properties[preset.Index], mirrorproto.NewReader(preset.Wire)
		in.slots[p.slot].preset(r)
		if r.Err() != nil {
			return fmt.Errorf("%v: %w", p, r.Err())
		}
	}
	return nil
}

// Limit sets how many bytes of state an owner may fill the instance with, unless its type has a limit of its own.
func (in *Instance) Limit(bytes int) { in.limit = cmp.Or(in.typ.limit, bytes) }

// overfilledBy reports whether changes would make the state larger, and larger than its limit.
func (in *Instance) overfilledBy(changes []Change) bool {
	if in.limit == 0 {
		return false
	}
	size, growth := 0, 0
	for _, s := range in.slots {
		size += s.size()
	}
	for _, c := range changes {
		s := in.slots[c.property.slot]
		growth += s.sizeAfter(c.edit) - s.size()
	}
	return growth > 0 && size+growth > in.limit
}
