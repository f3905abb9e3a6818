package core

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
)

func Lookup[ID any](table map[string]ID, what, name string) (ID, error) {
	id, ok := table[name]
	if !ok {
		return id, fmt.Errorf("the game has no %s %q", what, name)
	}
	return id, nil
}

func (w *World) ValuesOf(named map[string]Value) (Values, error) {
	var values Values
	for name, v := range named {
		index := slices.Index(w.Rules.CallerValues, name)
		if index < 0 {
			return values, fmt.Errorf("no formula or input of the game uses the caller value %q", name)
		}
		if !values.Put(CallerValue{Name: index, Value: v}) {
			return values, errTooManyValues
		}
	}
	return values, nil
}

// Aim is a target as the public API states it.
type Aim struct {
	Entity           EntityID
	Entities         []EntityID
	Point, Direction Vec
	Inputs           map[string]Value
	Stop             bool     // it asks to stop the ability
	StopKind         StopKind // counts only for an ability with a hold
}

// NewRequest resolves an ability's name, and takes from aim what the ability needs.
func (w *World) NewRequest(ability string, aim *Aim) (r Request, err error) {
	if r.Ability, err = Lookup(w.Rules.AbilityByName, "ability", ability); err != nil {
		return r, err
	}
	holds := w.Rules.Abilities[r.Ability].Holds()
	r.Stop = aim.Stop
	if holds {
		r.StopKind = aim.StopKind
	}
	switch t := &r.Target; w.Rules.Abilities[r.Ability].Target.Kind {
	case rules.TargetEntity, rules.TargetEntities:
		if aim.Entity != 0 {
			*t = At(aim.Entity)
		}
		if t.Count+len(aim.Entities) > rules.MaxTargets {
			return r, fmt.Errorf("a request can name at most %d entities", rules.MaxTargets)
		}
		t.Count += copy(t.Entities[t.Count:], aim.Entities)
	case rules.TargetPoint:
		t.Vec = aim.Point
	case rules.TargetDirection:
		t.Vec = aim.Direction
	}
	if !r.Target.Vec.Valid() {
		return r, ErrOutOfBounds
	}
	if r.Values, err = w.ValuesOf(aim.Inputs); err != nil {
		return r, err
	}
	if !r.Aims() {
		r.Target, r.Values = Target{}, Values{}
	}
	withInputs := r.Values
	if holds && w.Rules.Held != rules.None && !withInputs.Put(CallerValue{Name: w.Rules.Held}) {
		return r, fmt.Errorf("%w, and the time that %s is held counts", errTooManyValues, ability)
	}
	for _, in := range w.Rules.Abilities[r.Ability].Inputs {
		if !withInputs.Put(CallerValue{Name: in.Index}) {
			return r, fmt.Errorf("%w, and the inputs of %s count", errTooManyValues, ability)
		}
	}
	return r, nil
}

// Check returns an error for a pose that a caller may not give.
func (p Pose) Check() error {
	if !p.Position.Valid() || !p.Facing.Valid() {
		return ErrOutOfBounds
	}
	return nil
}

var (
	ErrOutOfBounds   = fmt.Errorf("a coordinate is more than %v units from the origin", space.Limit)
	errTooManyValues = fmt.Errorf("at most %d caller values can be given at once", rules.MaxCallerValues)
)
