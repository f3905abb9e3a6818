package playback

import (
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// nudge changes each exported number, flag and text in turn, the first of a list standing for all.
func nudge(v reflect.Value, path string, visit func(path string)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			if field := v.Type().Field(i); field.IsExported() {
				nudge(v.Field(i), path+"."+field.Name, visit)
			}
		}
		return
	case reflect.Slice, reflect.Array:
		if v.Len() == 0 {
			v.Set(reflect.MakeSlice(v.Type(), 1, 1))
			defer v.SetZero()
		}
		nudge(v.Index(0), path, visit)
		return
	}
	old := reflect.ValueOf(v.Interface())
	switch {
	case v.CanInt():
		v.SetInt(v.Int() ^ 1)
	case v.CanUint():
		v.SetUint(v.Uint() ^ 1)
	case v.Kind() == reflect.Bool:
		v.SetBool(!v.Bool())
	default:
		v.SetString("other")
	}
	visit(path)
	v.Set(old)
}

func TestEveryFieldOfTheStateHasAName(t *testing.T) {
	captures, modifiers := []rules.AttrID{0}, []rules.Modifier{{}}
	r := rules.New()
	r.Teams, r.Attributes = []string{"", "Red"}, []rules.Attribute{{Name: "Health"}, {Name: "Mana"}}
	r.Units, r.Abilities = []rules.Unit{{Name: "A"}, {Name: "B"}}, []rules.Ability{{Name: "A"}, {Name: "B"}}
	r.Effects = []rules.Effect{{Name: "A", Modifiers: modifiers, Captures: captures}, {Name: "B"}}
	r.Objects = []rules.Object{{Name: "A", Captures: captures}, {Name: "B", Captures: captures}}
	r.CallerValues = append(r.CallerValues, "Charge")
	r.Places = []string{"A", "B"}
	values, target := core.Values{Count: 1}, core.At(1)
	request := core.Request{Target: target, Values: values, Placed: true}
	e := &core.Entity{
		Attrs: []core.Attr{{}, {}}, Effects: []core.Effect{{Values: values}}, Running: []core.Running{{Target: target, Values: values}},
		Parts: []core.Effect{{Values: values}}, Grants: []rules.Grant{{}}, Cooldowns: []core.Cooldown{{}}, Charges: []core.Charges{{}},
		Private: core.Private{Queue: []core.Request{request}, Buffered: request, BufferedUntil: 2, Trail: []core.Footprint{{}}, Memory: []core.Memo{{}}, StartedFull: []rules.AttrID{0}},
	}
	o := &core.Object{Hits: []core.EntityID{0}, Values: values, Captured: []core.Value{0}}
	w := &core.World{Rules: r, State: core.State{Objects: []*core.Object{o}}}
	facts := func() []fact { return slices.Concat(entityFacts(r, e), objectFacts(w, 0)) }

	before, fields := facts(), 0
	named := func(path string) {
		fields++
		require.NotNil(t, compareFacts(0, before, facts()), path)
	}
	nudge(reflect.ValueOf(e).Elem(), "entity", named)
	nudge(reflect.ValueOf(o).Elem(), "object", named)
	require.Greater(t, fields, 100)
}
