package rules

import (
	"errors"
	"fmt"
	"slices"
)

// maxLinkSteps bounds the walks from abilities and objects to all that they lead
// to, which rules made for the purpose could make quadratic.
const maxLinkSteps = 1 << 22

// Linked is what Link works out from the tables.
type Linked struct {
	Following

	AttrOrder []AttrID // every bound before what it bounds
	MaxRadius Value    // of any unit
	HasMotor  bool     // some unit has one
	// HasWatches says that some area heeds who crosses its edge, and HasGuards that some effect or area stops projectiles.
	HasWatches, HasGuards bool
	HasReflections        bool // something reflects projectiles
	// HasBarriers says that some unit or area has a wall.
	HasBarriers bool
	// These say that some effect does so.
	HasTaunts, HasStealth bool
	HasSpawns             bool // some action spawns
	HasCorpses            bool // some unit has a time for its corpse
	// SecretValues says of each caller value whether it may end up in an attribute which some client is not sent.
	SecretValues []bool
	Held         int         // the caller value HeldName, or None if no formula reads it
	Triggers     []AbilityID // the triggered abilities

	AttrByName    map[string]AttrID
	TagByName     map[string]TagID
	EffectByName  map[string]EffectID
	AbilityByName map[string]AbilityID
	UnitByName    map[string]UnitID
	TeamByName    map[string]TeamID
	SceneByName   map[string]SceneID

	first *Terrain // of the first scene alone
	steps int
}

// Link fills in the derived fields, which must not be set yet. Every index must already be in range.
func (r *Rules) Link() error {
	r.Linked = Linked{
		AttrByName:    index[AttrID](r.Attributes, func(a *Attribute) string { return a.Name }),
		TagByName:     index[TagID](r.Tags, func(t *Tag) string { return t.Name }),
		EffectByName:  index[EffectID](r.Effects, func(e *Effect) string { return e.Name }),
		AbilityByName: index[AbilityID](r.Abilities, func(a *Ability) string { return a.Name }),
		UnitByName:    index[UnitID](r.Units, func(u *Unit) string { return u.Name }),
		TeamByName:    index[TeamID](r.Teams, func(name *string) string { return *name }),
	}
	r.Held = slices.Index(r.CallerValues, HeldName)
	r.linkScenes()
	if err := r.orderAttributes(); err != nil {
		return err
	}
	for i := range r.Effects {
		if err := r.linkEffect(&r.Effects[i]); err != nil {
			return err
		}
	}
	// A branch comes before its action.
	each(r.Actions, func(a *Action) { a.branchDashes = r.dashes(a.Branches()) })
	for i := range r.Abilities {
		r.linkAbility(AbilityID(i))
	}
	each(r.Objects, r.linkObject)
	r.linkFollowing()
	r.HasSpawns = slices.ContainsFunc(r.Actions, func(a Action) bool { return a.Kind == SpawnUnits })
	r.SecretValues = r.secretValues()
	if r.steps > maxLinkSteps {
		return errors.New("the rules' abilities and objects lead to too many effects")
	}
	each(r.Units, func(u *Unit) {
		u.Has = make([]bool, len(r.Attributes))
		for _, start := range u.Attributes {
			u.Has[start.Attr] = true
		}
		r.MaxRadius = max(r.MaxRadius, u.Radius)
		r.HasMotor = r.HasMotor || u.Motor
		r.HasCorpses = r.HasCorpses || u.Corpse > 0
	})
	r.linkBarriers()
	r.linkMoments()
	if err := r.linkMatch(); err != nil {
		return err
	}
	return nil
}

func index[ID ~int32, T any](table []T, name func(*T) string) map[string]ID {
	ids := make(map[string]ID, len(table))
	for i := range table {
		ids[name(&table[i])] = ID(i)
	}
	return ids
}

func (r *Rules) orderAttributes() error {
	const visiting, done = 1, 2
	state := make([]uint8, len(r.Attributes))
	var visit func(id AttrID) error
	visit = func(id AttrID) error {
		a := &r.Attributes[id]
		switch state[id] {
		case done:
			return nil
		case visiting:
			return fmt.Errorf("attribute %s is bounded by itself", a.Name)
		}
		state[id] = visiting
		for _, bound := range slices.Concat(a.MinOf, a.MaxOf) {
			r.Attributes[bound].IsBound = true
			if err := visit(bound); err != nil {
				return err
			}
		}
		state[id] = done
		r.AttrOrder = append(r.AttrOrder, id)
		return nil
	}
	for id := range r.Attributes {
		if err := visit(AttrID(id)); err != nil {
			return err
		}
	}
	return nil
}

func (r *Rules) linkEffect(e *Effect) error {
	// Deriving has no budget, so it is kept to one execution of an effect in a tick.
	e.Opaque = e.Period > 0 && e.Period < Every(1)
	r.HasTaunts = r.HasTaunts || e.Taunt
	r.HasStealth = r.HasStealth || e.Stealth
	for _, attr := range r.AttrOrder {
		for i, m := range e.Modifiers {
			if m.Attr == attr {
				e.Order = append(e.Order, i)
			}
		}
	}
	for _, m := range e.Modifiers {
		if !m.Live || e.Lifetime == Instant {
			continue
		}
		e.Live = true
		e.Opaque = e.Opaque || r.secretModifier(&m) || m.Magnitude.Polled()
		if r.Format == 1 {
			e.Captures = m.Magnitude.sourceReads(e.Captures)
		}
	}
	if len(e.Captures) > MaxLiveCaptures {
		return fmt.Errorf("effect %s follows more than %d source attributes live", e.Name, MaxLiveCaptures)
	}
	return nil
}

func (r *Rules) secretValues() []bool {
	// An action can work one value out from others.
	formulas := make([][]Program, len(r.CallerValues))
	each(r.Actions, func(a *Action) {
		each(a.Values, func(v *Assignment) { formulas[v.Index] = append(formulas[v.Index], v.Value) })
	})
	secret := make([]bool, len(r.CallerValues))
	var taint func(p *Program)
	taint = func(p *Program) {
		for name := range p.CallerReads {
			if !secret[name] {
				secret[name] = true
				each(formulas[name], taint)
			}
		}
	}
	note := func(attr AttrID, p Program) {
		if len(p) > 0 && r.Attributes[attr].Visibility != Everyone {
			taint(&p)
		}
	}
	each(r.Effects, func(e *Effect) {
		note(e.Shield.Attr, e.Shield.Amount)
		each(e.Modifiers, func(m *Modifier) { note(m.Attr, m.Magnitude) })
	})
	each(r.Abilities, func(a *Ability) {
		each(slices.Concat(a.Cost, a.PulseCost), func(c *Cost) { note(c.Attr, c.Amount) })
	})
	each(r.Actions, func(a *Action) {
		if a.Spawn != nil {
			each(a.Spawn.Attributes, func(start *StartFormula) { note(start.Attr, start.Value) })
		}
	})
	return secret
}

func (r *Rules) linkAbility(id AbilityID) {
	a := &r.Abilities[id]
	a.Plan = PlanOf(a)
	a.Target.Chosen = a.StartedBy == ByRequest
	a.Target.Usable = len(a.OnCommit) > 0 && r.Actions[a.OnCommit[0]].Kind == UseThing
	if a.StartedBy == ByTrigger {
		r.Triggers = append(r.Triggers, id)
	}
	own := slices.Concat(a.OnCommit, a.OnPulse, a.OnFinish)
	a.Dashes = r.dashes(own)
	t := &a.Target
	a.Spatial = t.Kind >= TargetPoint || t.Range > 0 || t.LineOfSight
	a.Spatial = a.Spatial || slices.ContainsFunc(a.Formulas(), Program.Spatial)
	r.walk(own, func(action *Action) {
		a.Spatial = a.Spatial || action.Spatial()
		r.eachFormulaOf(action, func(p *Program) { a.Spatial = a.Spatial || p.Spatial() })
	})
}

// dashes reports whether one of some actions is a dash, or has one in a branch.
func (r *Rules) dashes(actions []ActionID) bool {
	return slices.ContainsFunc(actions, func(id ActionID) bool { return r.Actions[id].Kind == Dash || r.Actions[id].branchDashes })
}

func (r *Rules) linkObject(o *Object) {
	capture := func(p *Program) {
		o.Captures = p.sourceReads(o.Captures)
		r.steps += 1 + len(*p)
	}
	o.Chain.EachFormula(capture)
	capture(&o.Filter.Require.When)
	r.walk(o.Actions(), func(action *Action) { r.eachFormulaOf(action, capture) })
	slices.Sort(o.Captures)
}

// eachFormulaOf visits an action's formulas, and those of the effect or object that it makes.
func (r *Rules) eachFormulaOf(action *Action, visit func(*Program)) {
	r.steps++
	all(visit, &action.Filter.Require.When, &action.Chance)
	if action.Kind == CreateObject {
		visit(&r.Objects[action.Object].Filter.Require.When)
	}
	action.Chain.EachFormula(visit)
	each(action.Values, func(v *Assignment) { visit(&v.Value) })
	r.eachSizeOf(action, visit)
	action.Spawn.EachFormula(visit)
	if action.Kind == ApplyEffect {
		each(r.Effects[action.Effect].Formulas(), visit)
	}
}

// walk visits each action that the roots lead to, once. It gives up past maxLinkSteps.
func (r *Rules) walk(roots []ActionID, visit func(*Action)) {
	seen := map[ActionID]bool{}
	for ; len(roots) > 0 && r.steps <= maxLinkSteps; r.steps++ {
		id := roots[len(roots)-1]
		roots = roots[:len(roots)-1]
		if seen[id] {
			continue
		}
		seen[id] = true
		action := &r.Actions[id]
		visit(action)
		roots = append(roots, action.Branches()...)
		switch action.Kind {
		case ApplyEffect:
			e := &r.Effects[action.Effect]
			roots = append(append(roots, e.OnApply...), e.OnOverflow...)
		case CreateObject:
			roots = append(roots, r.Objects[action.Object].Actions()...)
		}
	}
}
