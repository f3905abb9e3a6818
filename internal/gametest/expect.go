package gametest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

func same(got, want string) error {
	if got != want {
		return &mismatch{want: want, got: cmp.Or(got, "nothing")}
	}
	return nil
}

func (r *runner) expectValue(a arguments) error {
	views := []string{a.words[0]}
	if a.words[0] == "all" {
		views = []string{"server"}
		for _, p := range r.players {
			views = append(views, p.name)
		}
	}
	kind, name, _ := strings.Cut(a.words[2], ":")
	want := a.words[3]
	if (kind == "end" || kind == "cooldown") && want != "none" {
		tick, err := r.tick(want)
		if err != nil {
			return err
		}
		want = tickText(tick)
	}
	if err := r.checkWords(name); err != nil {
		return err
	}
	for _, viewName := range views {
		view, err := r.view(viewName)
		if err != nil {
			return err
		}
		got, err := r.fact(view, view.Entity(a.entities[0]), kind, name)
		if err == nil && got != want {
			err = &mismatch{want: want, got: got, topic: topic{entity: a.entities[0], name: cmp.Or(name, kind)}}
		}
		if err != nil {
			return fmt.Errorf("%s at tick %d: %w", viewName, view.Tick(), err)
		}
	}
	return nil
}

func tickText(tick gas.Tick) string {
	if tick == 0 {
		return "none"
	}
	return strconv.FormatInt(int64(tick), 10)
}

func (r *runner) fact(view *gas.View, e gas.AbilitySystemComponent, kind, name string) (string, error) {
	if kind == "exists" {
		return strconv.FormatBool(e.Exists()), nil
	}
	if !e.Exists() {
		return "", fmt.Errorf("%s is absent", r.entityName(e.ID()))
	}
	effect, _ := e.Effect(name)
	ability, _ := e.Ability(name)
	switch kind {
	case "position":
		return point(e.Position()), nil
	case "dead":
		return strconv.FormatBool(e.Dead()), nil
	case "tag":
		return strconv.FormatBool(e.HasTag(name)), nil
	case "effects":
		other := func(fx gas.Effect) bool { return fx.Name != name }
		return strconv.Itoa(len(slices.DeleteFunc(slices.Collect(e.Effects()), other))), nil
	case "end":
		return tickText(effect.End), nil
	case "source":
		return r.entityName(effect.Source), nil
	case "resolved":
		return strconv.FormatBool(view.Entity(effect.Source).Exists() && effect.GUID != uuid.Nil), nil
	case "cooldown":
		return tickText(ability.CooldownEnd), nil
	case "running":
		return strconv.FormatBool(slices.ContainsFunc(slices.Collect(e.Running()), func(run gas.Running) bool { return run.Name == name })), nil
	case "objects":
		var ids []string
		for o := range view.Objects() {
			if o.Source == e.ID() {
				ids = append(ids, "id="+r.objectName(o.ID))
			}
		}
		return cmp.Or(strings.Join(ids, ","), "none"), nil
	}
	switch {
	case !slices.ContainsFunc(view.Rules().Attributes(), func(a gas.AttributeInfo) bool { return a.Name == kind }):
		return "", fmt.Errorf("%q is neither an attribute nor a fact%s", kind, suggest.DidYouMean(kind, r.game.names["ATTRIBUTE"]))
	case !e.HasAttribute(kind):
		return "unknown", nil
	}
	return e.Current(kind).String(), nil
}

func (*runner) expectShown(a arguments) error {
	got := a.client.shown[reading{entity: a.entities[0], attribute: a.words[2]}]
	return same(strings.Join(got, " "), strings.Join(a.words[3:], " "))
}

func (*runner) expectCount(a arguments) error {
	return same(strconv.Itoa(a.client.count(a.events[0])), a.words[2])
}

func (*runner) expectOrder(a arguments) error {
	rest := a.client.heard
	for n, want := range a.events {
		i := slices.IndexFunc(rest, want.matches)
		if i < 0 {
			return fmt.Errorf("no %s came in its turn", a.words[1+n])
		}
		rest = rest[i+1:]
	}
	return nil
}

func (*runner) expectVerdict(a arguments) error { return same(a.request.verdict, a.words[1]) }

func (*runner) expectRan(a arguments) error {
	ran, when := a.request.ran, a.words[1]
	holds := ran == a.tick
	if when == "after" {
		holds = ran > a.tick
	}
	if !holds {
		return fmt.Errorf("got %s, want %s %d", tickText(ran), when, a.tick)
	}
	return nil
}

func (*runner) expectLead(a arguments) error {
	lead := a.client.View().Tick() - a.client.Confirmed().Tick()
	return same(strconv.Itoa(int(lead)), a.words[1])
}
