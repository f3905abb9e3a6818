package core

import "github.com/gasmirror/gasmirror/internal/engine/rules"

// Name names what Def indexes. It relies on the kinds being grouped by table.
func (ev *Event) Name(r *rules.Rules) string {
	switch {
	case ev.Kind <= Teleported:
		return r.Units[ev.Def].Name
	case ev.Kind <= AbilityEnded:
		return r.Abilities[ev.Def].Name
	case ev.Kind <= EffectRemoved:
		return r.Effects[ev.Def].Name
	case ev.Kind <= ObjectRemoved:
		return r.Objects[ev.Def].Name
	case ev.Kind <= Signal:
		return r.Tags[ev.Def].Name
	case ev.Kind <= Correction:
		return r.Attributes[ev.Def].Name
	case ev.Kind <= CueStopped:
		return r.Cues[ev.Def]
	}
	return ""
}
