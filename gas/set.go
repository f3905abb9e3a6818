package gas

import (
	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// SetBase gives an attribute a new base value, within its bounds. No shield or immunity stands in the way, and it can
// kill, with no killer. It does nothing to an attribute that the entity lacks, or to the life of the dead.
func (w *World) SetBase(id EntityID, attribute string, value attributes.Value) error {
	def, err := core.Lookup(w.engine().Rules.AttrByName, "attribute", attribute)
	in := core.Input{Kind: core.InputSetBase, Subject: id, Def: int32(def)}
	in.Values.Put(core.CallerValue{Name: rules.CallerMagnitude, Value: value})
	return w.queue(&in, err)
}
