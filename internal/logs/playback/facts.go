package playback

import (
	"cmp"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// fact is one field of the state, in a designer's words.
type fact struct{ field, value string }

const present, absent = "present", "absent"

// factList turns structs of the state into facts, as their tags say; see core/state.go.
type factList struct {
	rules  *rules.Rules
	tables map[reflect.Type]*table
	facts  []fact
	// derived are reported after the rest, from which they follow.
	derived []fact
	entries map[string]int // how many have had each name
}

func newFactList(r *rules.Rules) *factList {
	return &factList{rules: r, tables: tablesOf(r), entries: map[string]int{}}
}

func entityFacts(r *rules.Rules, e *core.Entity) []fact {
	if e == nil {
		return nil
	}
	l := newFactList(r)
	l.add("entity", present)
	l.addFields("", reflect.ValueOf(*e))
	var order []string
	for i := range e.Effects {
		order = append(order, r.Effects[e.Effects[i].Def].Name)
	}
	for i := range e.Running {
		order = append(order, r.Abilities[e.Running[i].Ability].Name)
	}
	l.add("order of effects and running abilities", order)
	return slices.Concat(l.facts, l.derived)
}

// objectFacts lists the projectiles and areas of one source.
func objectFacts(w *core.World, source core.EntityID) []fact {
	l := newFactList(w.Rules)
	for _, held := range w.Objects {
		if held.Key.Entity != source {
			continue
		}
		o, kind := *held, "projectile"
		if w.Rules.Objects[o.Def].Area {
			kind = "area"
		}
		if w.Rules.Format == 1 {
			o.Origin = core.Vec{} // such a log does not record it
		}
		l.addEntry(kind, reflect.ValueOf(o))
	}
	return slices.Concat(l.facts, l.derived)
}

func roomFacts(w *core.World) []fact {
	state := w.State
	state.Entities, state.Objects, state.Inputs = nil, nil, nil
	l := newFactList(w.Rules)
	l.addFields("", reflect.ValueOf(state))
	return slices.Concat(l.facts, l.derived)
}

func (l *factList) add(field string, value any) {
	l.facts = append(l.facts, fact{field, fmt.Sprint(value)})
}

// unique numbers a name from its second use on.
func (l *factList) unique(name string) string {
	l.entries[name]++
	if n := l.entries[name]; n > 1 {
		return fmt.Sprintf("%s #%d", name, n)
	}
	return name
}

// addEntry adds a struct that may be there or not, such as "effect Burn". A field with no name takes the place of "present".
func (l *factList) addEntry(name string, v reflect.Value) {
	if key, ok := keyOf(v.Type()); ok {
		_, verb := describe(key)
		name += " " + l.text(v.FieldByIndex(key.Index), verb)
	}
	name = l.unique(name)
	l.add(name, present)
	l.addFields(name, v)
}

func (l *factList) addFields(owner string, v reflect.Value) {
	for field, value := range v.Fields() {
		role := field.Tag.Get("state")
		if !field.IsExported() || role == "key" {
			continue
		}
		name, verb := describe(field)
		name = join(owner, ": ", name)
		start := len(l.facts)
		if places, ok := l.places(v, field.Name); ok {
			for i, place := range places {
				l.addValue(join(name, " ", place), verb, value.Index(i))
			}
		} else {
			l.addValue(name, verb, value)
		}
		if role == "derived" {
			l.derived = append(l.derived, l.facts[start:]...)
			l.facts = l.facts[:start]
		}
	}
}

func (l *factList) addValue(name, verb string, v reflect.Value) {
	switch t := v.Type(); {
	case t == reflect.TypeFor[core.Values]():
		l.addCallerValues(name, v.Interface().(core.Values))
	case t == reflect.TypeFor[core.Request]():
		if !v.IsZero() {
			l.addEntry(name, v)
		}
	case hasFacts(t):
		l.addFields(name, v)
	case isList(t) && hasFacts(t.Elem()):
		for _, entry := range v.Seq2() {
			l.addEntry(name, entry)
		}
	default:
		l.add(name, l.text(v, verb))
	}
}

func (l *factList) addCallerValues(owner string, v core.Values) {
	for entry := range v.All {
		name := owner + " " + l.rules.CallerValues[entry.Name]
		l.add(name, entry.Value)
		l.add(name+": hidden from all clients", entry.Secrecy == core.Hidden)
		l.add(name+": hidden from all but the owner", entry.Secrecy == core.Personal)
	}
}

// places names the entries of a field, if it is a list that runs parallel to one in the rules.
func (l *factList) places(owner reflect.Value, field string) (names []string, ok bool) {
	r := l.rules
	var attrs []rules.AttrID
	switch owner.Type().Name() + "." + field {
	case "Entity.Attrs":
		return l.tables[reflect.TypeFor[rules.AttrID]()].names, true
	case "Effect.Magnitudes":
		for i, m := range r.Effects[owner.Interface().(core.Effect).Def].Modifiers {
			names = append(names, fmt.Sprintf("%d, of %s", i+1, r.Attributes[m.Attr].Name))
		}
	case "Effect.Captured":
		attrs = r.Effects[owner.Interface().(core.Effect).Def].Captures
	case "Object.Captured":
		attrs = r.Objects[owner.Interface().(core.Object).Def].Captures
	default:
		return nil, false
	}
	for _, attr := range attrs {
		names = append(names, r.Attributes[attr].Name)
	}
	return names, true
}

func (l *factList) text(v reflect.Value, verb string) string {
	switch table := l.tables[v.Type()]; {
	case verb != "":
		return fmt.Sprintf(verb, v)
	case table != nil && v.Int() == rules.None:
		return "none"
	case table != nil:
		return cmp.Or(table.names[v.Int()], "none")
	case isList(v.Type()):
		return l.listText(v)
	}
	switch x := v.Interface().(type) {
	case core.Vec:
		return fmt.Sprintf("(%v, %v, %v)", x.X, x.Y, x.Z)
	case core.Tick:
		if x == 0 {
			return "none"
		}
		return fmt.Sprintf("tick %d", x)
	}
	return fmt.Sprint(v)
}

// listText leaves out the unused end of an array.
func (l *factList) listText(v reflect.Value) string {
	used := v.Len()
	for v.Kind() == reflect.Array && used > 0 && v.Index(used-1).IsZero() {
		used--
	}
	texts := make([]string, used)
	for i := range texts {
		texts[i] = l.text(v.Index(i), "")
	}
	return fmt.Sprint(texts)
}

var wordStart = regexp.MustCompile(`([a-z])([A-Z])`)

// describe returns a field's name in a report, and the verb that formats it, if it has one.
func describe(field reflect.StructField) (name, verb string) {
	tag, tagged := field.Tag.Lookup("fact")
	name, verb, _ = strings.Cut(tag, ",")
	if !tagged && !field.Anonymous {
		name = strings.ToLower(wordStart.ReplaceAllString(field.Name, "$1 $2"))
	}
	if field.Name == "Length" && field.Type == reflect.TypeFor[core.Tick]() {
		verb = "%d ticks"
	}
	return name, verb
}

func join(first, separator, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + separator + second
}

// hasFacts reports whether each field of a type is a fact of its own.
func hasFacts(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && t != reflect.TypeFor[core.Vec]()
}

func isList(t reflect.Type) bool { return t.Kind() == reflect.Slice || t.Kind() == reflect.Array }

func keyOf(t reflect.Type) (reflect.StructField, bool) {
	for field := range t.Fields() {
		if field.Tag.Get("state") == "key" {
			return field, true
		}
	}
	return reflect.StructField{}, false
}
