package scenario

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

func same(got, want string) error {
	if got != want {
		return fmt.Errorf("got %s, want %s", cmp.Or(got, "nothing"), want)
	}
	return nil
}

func (r *runner) expectValue(args []string) error {
	views := args[:1]
	if args[0] == "all" {
		views = []string{"server"}
		for _, p := range r.players {
			views = append(views, p.name)
		}
	}
	id, err := r.entity(args[1])
	if err != nil {
		return err
	}
	kind, name, _ := strings.Cut(args[2], ":")
	want := args[3]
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
		got, err := r.fact(view, view.Entity(id), kind, name)
		if err = cmp.Or(err, same(got, want)); err != nil {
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
		return "", fmt.Errorf("%q is neither an attribute nor a fact", kind)
	case !e.HasAttribute(kind):
		return "unknown", nil
	}
	return e.Current(kind).String(), nil
}

// checkWords refuses misspelt names, which would meet any expectation of "none" or 0.
func (r *runner) checkWords(words ...string) error {
	for _, word := range words {
		var err error
		switch key, value, _ := strings.Cut(word, "="); {
		case key == "on" || key == "other":
			_, err = r.entity(value)
		case key == "of" && r.requests[value] == nil:
			err = fmt.Errorf("there is no request %q", value)
		case key == "of", key == "id", key == "value", word == "", strings.Contains(word, "->"):
		case !r.vocabulary[word]:
			err = fmt.Errorf("%q is no flag or reason, and is not in the game", word)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *runner) pattern(text string) (pattern, error) {
	p, err := parsePattern(text)
	return p, cmp.Or(err, r.checkWords(p.words...))
}

func (r *runner) expectShown(p *player, args []string) error {
	id, err := r.entity(args[0])
	var got []string
	for _, v := range p.shown[reading{entity: id, attribute: args[1]}] {
		got = append(got, v.String())
	}
	return cmp.Or(err, same(strings.Join(got, " "), strings.Join(args[2:], " ")))
}

func (r *runner) expectCount(p *player, args []string) error {
	want, err := r.pattern(args[0])
	return cmp.Or(err, same(strconv.Itoa(p.count(want)), args[1]))
}

func (r *runner) expectOrder(p *player, args []string) error {
	rest := p.heard
	for _, arg := range args {
		want, err := r.pattern(arg)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(rest, want.matches)
		if i < 0 {
			return fmt.Errorf("no %s came in its turn", arg)
		}
		rest = rest[i+1:]
	}
	return nil
}

func (r *runner) expectVerdict(args []string) error {
	if err := r.checkWords("of=" + args[0]); err != nil {
		return err
	}
	return same(r.requests[args[0]].verdict, args[1])
}

func (r *runner) expectRan(args []string) error {
	tick, err := r.tick(args[2])
	if err = cmp.Or(err, r.checkWords("of="+args[0])); err != nil {
		return err
	}
	ran := r.requests[args[0]].ran
	holds := ran == tick
	if args[1] == "after" {
		holds = ran > tick
	}
	if !holds {
		return fmt.Errorf("got %s, want %s %d", tickText(ran), args[1], tick)
	}
	return nil
}

func (*runner) expectLead(p *player, args []string) error {
	return same(strconv.Itoa(int(p.View().Tick()-p.Confirmed().Tick())), args[0])
}
