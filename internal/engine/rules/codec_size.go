package rules

import "github.com/gasmirror/gasmirror/internal/engine/bin"

// sparse codes a part that few entries of a table have: the indexes of those that do, each with its part.
func sparse[T any](c *codec, table []T, has func(*T) bool, code func(*T)) {
	var indexes []int
	for i := range table {
		if has(&table[i]) {
			indexes = append(indexes, i)
		}
	}
	least := 0
	list(c, &indexes, len(table), func(i *int) {
		bin.Range(c.Coder, i, least, len(table)-1)
		if c.Err() == nil {
			code(&table[*i])
		}
		least = *i + 1
	})
}

// sizes codes the formulas of all sizes that have one.
func (c *codec) sizes() {
	if c.r.Format < 2 {
		return
	}
	abilityVaries := func(a *Ability) bool { return len(a.Target.RangeFormula)+len(a.ChargesFormula) > 0 }
	sparse(c, c.r.Abilities, abilityVaries, func(a *Ability) { all(c.program, &a.Target.RangeFormula, &a.ChargesFormula) })

	objectVaries := func(o *Object) bool { return len(o.Varying) > 0 }
	sparse(c, c.r.Objects, objectVaries, func(o *Object) { c.varying(&o.Varying) })

	actionVaries := func(a *Action) bool { return len(a.VaryingShape)+len(a.Varying) > 0 }
	sparse(c, c.r.Actions, actionVaries, func(a *Action) { all(c.varying, &a.VaryingShape, &a.Varying) })
}

func (c *codec) varying(sizes *[]Varying) {
	list(c, sizes, len(sizeBounds), func(v *Varying) {
		bin.Range(c.Coder, &v.Size, 0, SizeCharges)
		c.program(&v.Formula)
	})
}
