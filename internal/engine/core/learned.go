package core

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// learned returns e's grants of the abilities that actions grant or revoke. The rest are its unit's, or Go code's to give again.
func (w *World) learned(e *Entity) []rules.Grant {
	learnable := w.Rules.Learnable()
	return slices.DeleteFunc(slices.Clone(e.Grants), func(g rules.Grant) bool { return !slices.Contains(learnable, g.Ability) })
}

// relearn gives a new entity the levels that an earlier one of its unit had learned, before its passives start.
func (w *World) relearn(e, earlier *Entity) {
	if earlier == nil || earlier.Unit != e.Unit {
		return
	}
	for _, ability := range w.Rules.Learnable() {
		if i, had := grantIndex(earlier, ability); had {
			w.grant(e, earlier.Grants[i])
		} else {
			w.revoke(e, ability)
		}
	}
}
