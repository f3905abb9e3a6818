package rules

import (
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/bin"
)

// tail codes the formulas of sizes, and holds and recoveries. It comes last, and a game with none of them leaves it out.
func (c *codec) tail() {
	r := c.r
	used := anyHas(r.Abilities, abilityHasTail) || anyHas(r.Objects, objectVaries) || anyHas(r.Actions, actionVaries)
	present := used || c.Reading() && c.More()
	if r.Format < 2 || !present {
		return
	}
	sparse(c, r.Abilities, abilityHasTail, c.abilityTail)
	sparse(c, r.Objects, objectVaries, func(o *Object) { c.varying(&o.Varying) })
	sparse(c, r.Actions, actionVaries, func(a *Action) { all(c.varying, &a.VaryingShape, &a.Varying) })
}

func abilityHasTail(a *Ability) bool {
	return len(a.Target.RangeFormula)+len(a.ChargesFormula)+len(a.Hold.Max)+len(a.Recovery) > 0
}

func objectVaries(o *Object) bool { return len(o.Varying) > 0 }
func actionVaries(a *Action) bool { return len(a.VaryingShape)+len(a.Varying) > 0 }

func anyHas[T any](table []T, has func(*T) bool) bool {
	return slices.ContainsFunc(table, func(entry T) bool { return has(&entry) })
}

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

func (c *codec) abilityTail(a *Ability) {
	all(c.program, &a.Target.RangeFormula, &a.ChargesFormula, &a.Recovery, &a.Hold.Max)
	if a.Holds() {
		c.ticks(&a.Hold.Min)
		c.Flags(&a.Hold.Waits)
	}
}

func (c *codec) varying(sizes *[]Varying) {
	list(c, sizes, len(sizeBounds), func(v *Varying) {
		bin.Range(c.Coder, &v.Size, 0, SizeCharges)
		c.program(&v.Formula)
	})
}
