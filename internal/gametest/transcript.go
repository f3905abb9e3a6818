package gametest

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

func (p *player) count(want event) (n int) {
	for _, ev := range p.heard {
		if want.matches(ev) {
			n++
		}
	}
	return n
}

func (r *runner) hear(p *player, ev *gas.Event) {
	switch q := r.requests[r.activations[ev.GUID]]; {
	case q != nil && ev.Kind == gas.Accepted:
		q.verdict = ev.Kind.String()
	case q != nil && ev.Kind == gas.Refused:
		q.verdict = ev.Reason.String()
	}
	words := r.describe(ev)
	p.heard = append(p.heard, event{kind: ev.Kind, words: words})
	r.printf("%s @%d %s %s", p.name, ev.Tick, ev.Kind, strings.Join(words, " "))
}

func (r *runner) describe(ev *gas.Event) []string {
	words := []string{ev.Name, "on=" + r.entityName(ev.Entity)}
	add := func(wanted bool, word string) {
		if wanted {
			words = append(words, word)
		}
	}
	add(ev.Other != 0 && ev.Other != ev.Entity, "other="+r.entityName(ev.Other))
	if ev.GUID != uuid.Nil {
		words = append(words, "of="+r.activationName(ev.GUID))
	}
	switch ev.Kind {
	case gas.AttributeChanged, gas.Correction:
		words = append(words, ev.Old.String()+"->"+ev.Value.String())
	case gas.EffectApplied, gas.EffectExecuted, gas.Signal:
		add(ev.Value != 0, "value="+ev.Value.String())
	case gas.ObjectAdded, gas.ObjectHit, gas.ObjectRemoved:
		words = append(words, "id="+r.objectName(ev.ID))
	}
	add(ev.Reason != gas.OK, ev.Reason.String())
	add(ev.Critical, "critical")
	add(ev.Predicted, "predicted")
	add(ev.Resumed, "resumed")
	return words
}

func (r *runner) entityName(id gas.EntityID) string {
	if id == 0 {
		return "none"
	}
	for name, named := range r.entities {
		if named == id {
			return name
		}
	}
	return "#" + strconv.Itoa(int(id))
}

func (r *runner) activationName(guid uuid.UUID) string {
	if r.activations[guid] == "" {
		r.unasked++
		r.activations[guid] = "#" + strconv.Itoa(r.unasked)
	}
	return r.activations[guid]
}

func (r *runner) objectName(id uint64) string {
	if r.objects[id] == "" {
		r.objects[id] = strconv.Itoa(len(r.objects) + 1)
	}
	return r.objects[id]
}

func (r *runner) view(name string) (*gas.View, error) {
	if name == "server" {
		return r.world.View(), nil
	}
	name, confirmed := strings.CutSuffix(name, ".confirmed")
	p, err := r.player(name)
	switch {
	case err != nil:
		return nil, err
	case confirmed:
		return p.Confirmed(), nil
	}
	return p.View(), nil
}

func point(v gas.Vec) string { return v.X.String() + "," + v.Z.String() }

func ending(tick gas.Tick) string {
	if tick == 0 {
		return "with no end"
	}
	return fmt.Sprintf("until %d", tick)
}

func (r *runner) show(a arguments) error {
	view, err := r.view(a.words[0])
	if err != nil {
		return err
	}
	e := view.Entity(a.entities[0])
	if !e.Exists() {
		r.printf("@%d absent", view.Tick())
		return nil
	}
	summary := []string{"at " + point(e.Position())}
	for _, info := range view.Rules().Attributes() {
		if e.HasAttribute(info.Name) {
			summary = append(summary, info.Name+" "+e.Current(info.Name).String())
		}
	}
	r.printf("@%d %s", view.Tick(), strings.Join(summary, ", "))
	r.showDetails(e)
	for o := range view.Objects() {
		if o.Source == e.ID() {
			r.printf("object %s id=%s at %s", o.Name, r.objectName(o.ID), point(o.Position))
		}
	}
	return nil
}

func (r *runner) showDetails(e gas.AbilitySystemComponent) {
	if tags := slices.Sorted(maps.Keys(maps.Collect(e.Tags()))); len(tags) > 0 {
		r.printf("tags %s", strings.Join(tags, " "))
	}
	for fx := range e.Effects() {
		r.printf("effect %s x%d from %s %s", fx.Name, fx.Stacks, r.entityName(fx.Source), ending(fx.End))
	}
	for run := range e.Running() {
		r.printf("running %s of=%s %s", run.Name, r.activationName(run.GUID), ending(run.End))
	}
	for a := range e.Abilities() {
		if a.CooldownEnd != 0 {
			r.printf("cooldown %s %s", a.Name, ending(a.CooldownEnd))
		}
	}
}
