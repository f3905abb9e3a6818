package gametest

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// transcript is what the lines of a script print.
type transcript struct {
	// keepsEvents says that what the clients hear is kept, and printsEvents that it is printed, as are their requests.
	keepsEvents, printsEvents bool
	muted                     bool
	outputs                   [][]string // by line
	output                    []string   // of the line in hand

	// These are short names.
	activations map[uuid.UUID]string
	unasked     int // activations that no client asked for
	objects     map[uint64]string
}

func newTranscript(s *Script) transcript {
	return transcript{
		keepsEvents: s.has(func(c *command) bool { return strings.Contains(c.params, "EVENT") }),
		outputs:     make([][]string, len(s.lines)), activations: map[uuid.UUID]string{}, objects: map[uint64]string{},
	}
}

// printf prints what only a whole transcript has.
func (t *transcript) printf(format string, args ...any) {
	if t.printsEvents && !t.muted {
		t.showf(format, args...)
	}
}

func (t *transcript) showf(format string, args ...any) {
	t.output = append(t.output, fmt.Sprintf(format, args...))
}

func (t *transcript) endLine(index int) { t.outputs[index], t.output = t.output, nil }

// printed returns the lines that have printed something, each with its number and output.
func (t *transcript) printed(s *Script) string {
	var b strings.Builder
	for i, output := range t.outputs {
		if len(output) > 0 {
			fmt.Fprintf(&b, "%d: %s\n", s.lines[i].number, strings.TrimSpace(s.lines[i].text))
			b.WriteString(outputPrefix + strings.Join(output, "\n"+outputPrefix) + "\n")
		}
	}
	return b.String()
}

func (p *player) count(want event) (n int) {
	for _, ev := range p.heard {
		if want.matches(ev) {
			n++
		}
	}
	return n
}

func (r *runner) hear(p *player, ev *gas.Event) {
	r.hearVerdict(ev)
	if !r.keepsEvents {
		return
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
	case !p.Joined():
		return nil, fmt.Errorf("%s has not joined", name)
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
	view, err := r.view(cmp.Or(a.word("VIEW"), "server"))
	if err != nil {
		return err
	}
	e := view.Entity(a.entities[0])
	if !e.Exists() {
		r.showf("@%d absent", view.Tick())
		return nil
	}
	summary := []string{"at " + point(e.Position())}
	for _, info := range view.Rules().Attributes() {
		if e.HasAttribute(info.Name) && !isBookkeeping(info.Name) {
			summary = append(summary, info.Name+" "+e.Current(info.Name).String())
		}
	}
	r.showf("@%d %s", view.Tick(), strings.Join(summary, ", "))
	r.showDetails(e)
	for o := range view.Objects() {
		if o.Source == e.ID() {
			r.showf("object %s id=%s at %s", o.Name, r.objectName(o.ID), point(o.Position))
		}
	}
	return nil
}

// isBookkeeping reports whether an attribute is one of a match's own that no formula can read.
func isBookkeeping(attribute string) bool {
	readable := attribute == rules.MatchFields[rules.FieldRound] || attribute == rules.MatchFields[rules.FieldWins]
	return slices.Contains(rules.MatchFields[:], attribute) && !readable
}

func (r *runner) showDetails(e gas.AbilitySystemComponent) {
	if tags := slices.Sorted(maps.Keys(maps.Collect(e.Tags()))); len(tags) > 0 {
		r.showf("tags %s", strings.Join(tags, " "))
	}
	for fx := range e.Effects() {
		r.showf("effect %s x%d from %s %s", fx.Name, fx.Stacks, r.entityName(fx.Source), ending(fx.End))
	}
	for run := range e.Running() {
		r.showf("running %s of=%s %s", run.Name, r.activationName(run.GUID), ending(run.End))
	}
	for a := range e.Abilities() {
		if a.CooldownEnd != 0 {
			r.showf("cooldown %s %s", a.Name, ending(a.CooldownEnd))
		}
	}
}
