package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

// GrantOp says how an action changes the level at which its recipient has been granted an ability. Level 0 revokes it.
type GrantOp uint8

const (
	GrantAtLeast GrantOp = iota
	GrantExactly
	GrantMore
)

// GrantChange is the part of an action of kind GrantAbility.
type GrantChange struct {
	Ability AbilityID
	Op      GrantOp
	Levels  int // see size.go
}

// Apply returns the level that follows from the old one and the action's number.
func (op GrantOp) Apply(old, levels int) int {
	switch op {
	case GrantAtLeast:
		levels = max(old, levels)
	case GrantMore:
		levels += old
	}
	return min(max(levels, 0), MaxLevel)
}

// Learnable returns the abilities that some action grants or revokes, in order. It reads all actions, so it is for rare occasions.
func (r *Rules) Learnable() (abilities []AbilityID) {
	for i := range r.Actions {
		if a := &r.Actions[i]; a.Kind == GrantAbility {
			abilities = append(abilities, a.Grant.Ability)
		}
	}
	slices.Sort(abilities)
	return slices.Compact(abilities)
}

func (c *codec) grantChange(g *GrantChange) {
	bin.Index(c.Coder, &g.Ability, len(c.r.Abilities))
	bin.Range(c.Coder, &g.Op, 0, GrantMore)
	bin.Range(c.Coder, &g.Levels, -MaxLevel, MaxLevel)
}
