package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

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

func (c *codec) grantChange(g *GrantChange) {
	bin.Index(c.Coder, &g.Ability, len(c.r.Abilities))
	bin.Range(c.Coder, &g.Op, 0, GrantMore)
	bin.Range(c.Coder, &g.Levels, -MaxLevel, MaxLevel)
}
