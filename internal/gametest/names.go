package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// absentError says that what a line names is not in the world now, although it may be later.
type absentError struct{ error }

func absentf(format string, args ...any) error { return absentError{fmt.Errorf(format, args...)} }

// resolve fills in its own copy of the arguments, since any number of runs may share a script.
func (r *runner) resolve(a arguments) (arguments, error) {
	// The game's names come first, so that an entity that is absent hides no misspelling.
	for i, word := range a.words {
		if err := r.game.check(a.params[i], word); err != nil {
			return a, err
		}
	}
	for i, word := range a.words {
		if err := a.resolve(r, a.params[i], word); err != nil {
			return a, err
		}
	}
	a.client = cmp.Or(a.client, r.actor(&a))
	a.places = map[string]gas.Vec{}
	for _, o := range a.options {
		err := r.game.check(o.param, o.word)
		if o.param == "TARGET" {
			a.places[o.keyword], err = r.place(o.word)
		} else if err == nil {
			err = a.resolve(r, o.param, o.word)
		}
		if err != nil {
			return a, err
		}
	}
	return a, nil
}

// actor returns the client that a line's first word names, or nil.
func (r *runner) actor(a *arguments) *player {
	if len(a.params) == 0 || a.params[0] != "CLIENT" && a.params[0] != "ENTITY" {
		return nil
	}
	p, _ := r.player(a.words[0])
	return p
}

func (a *arguments) resolve(r *runner, param, word string) (err error) {
	var id gas.EntityID
	switch param {
	case "CLIENT":
		a.client, err = r.player(word)
	case "ENTITY":
		id, err = r.entity(word)
		a.entities = append(a.entities, id)
	case "TARGET":
		if isEntity, _ := parseTarget(&a.target, word); isEntity { // the parser has seen it
			id, err = r.entity(word)
			a.target.Entities = append(a.target.Entities, id)
		}
	case "REQUEST":
		a.request, err = named(r.requests, "request", word)
	case "TICK":
		a.tick, err = r.tick(word)
	case "EVENT":
		err = r.checkWords(strings.Split(word, ":")[1:]...)
	}
	return err
}

// named looks up what the script has given a name.
func named[T any](all map[string]T, kind, name string) (T, error) {
	found, ok := all[name]
	if !ok {
		return found, fmt.Errorf("there is no %s %q%s", kind, name, suggest.DidYouMean(name, slices.Sorted(maps.Keys(all))))
	}
	return found, nil
}

func (r *runner) player(name string) (*player, error) {
	all := map[string]*player{}
	for _, p := range r.players {
		all[p.name] = p
	}
	return named(all, "client", name)
}

// blameAbsent gives the cause for a failed command that names a client with no entity.
func (r *runner) blameAbsent(a *arguments, err error) error {
	_, isMismatch := errors.AsType[*mismatch](err)
	for _, word := range a.words {
		if id, given := r.entities[word]; !given || id != 0 || isMismatch {
			continue
		}
		if p, _ := r.player(word); p != nil && p.Joined() && !p.left && r.game.hasMatch {
			return fmt.Errorf(`%s has no unit; one who joins during play waits for the next round, unless the match has "lateJoin: play"`, word)
		}
	}
	return err
}

// entity takes a name that the script has given, a unit of which there is one, or Imp#2 for the second of a unit to appear.
func (r *runner) entity(word string) (gas.EntityID, error) {
	if id, given := r.entities[word]; given {
		return id, nil
	}
	unit, ordinal, numbered := strings.Cut(word, "#")
	if units := r.game.names["UNIT"]; !slices.Contains(units, unit) {
		if id, isOne, err := r.matchEntity(word); isOne {
			return id, err
		}
		known := append(slices.Sorted(maps.Keys(r.entities)), units...)
		return 0, fmt.Errorf("there is no entity %q%s", word, suggest.DidYouMean(unit, known))
	}
	appeared := r.appeared[unit]
	n, err := strconv.Atoi(ordinal)
	switch {
	case numbered && (err != nil || n < 1):
		return 0, fmt.Errorf("%q is not a unit with a number, such as %s#1", word, unit)
	case len(appeared) == 0:
		return 0, absentf("no %s has appeared", unit)
	case n > len(appeared):
		return 0, absentf("only %d of %s appeared", len(appeared), unit)
	case numbered:
		return appeared[n-1], nil
	}
	living := r.living(unit)
	switch len(living) {
	case 0:
		return appeared[len(appeared)-1], nil
	case 1:
		return living[0].ID(), nil
	}
	first := slices.Index(appeared, living[0].ID()) + 1
	return 0, fmt.Errorf("%d of %s are alive: pick one, as in %[2]s#%d, or give it a name with the command name", len(living), unit, first)
}

// living returns the living entities that are of a unit, or else have a tag.
func (r *runner) living(kind string) (found []gas.AbilitySystemComponent) {
	isUnit := slices.Contains(r.game.names["UNIT"], kind)
	for e := range r.world.View().Entities() {
		matches := isUnit && e.Unit() == kind || !isUnit && e.HasTag(kind)
		if matches && !e.Dead() && !e.OfMatch() {
			found = append(found, e)
		}
	}
	return found
}

// present returns an entity that is in the server's world.
func (r *runner) present(id gas.EntityID) (gas.AbilitySystemComponent, error) {
	e := r.world.Entity(id)
	if !e.Exists() {
		return e, absentf("%s is not in the world", r.entityName(id))
	}
	return e, nil
}

// place returns a point, or where an entity stands.
func (r *runner) place(word string) (gas.Vec, error) {
	if strings.Contains(word, ",") {
		return parsePoint(word)
	}
	id, err := r.entity(word)
	if err != nil {
		return gas.Vec{}, err
	}
	e, err := r.present(id)
	return e.Position(), err
}

func (r *runner) claim(name string) error {
	if _, taken := r.entities[name]; taken {
		return fmt.Errorf("the name %q is taken", name)
	}
	return nil
}

// name gives a name to a living entity that has none yet: the oldest, or the nearest to a place.
func (r *runner) name(a arguments) error {
	name, unit := a.words[0], a.words[1]
	taken := slices.Collect(maps.Values(r.entities))
	free := slices.DeleteFunc(r.living(unit), func(e gas.AbilitySystemComponent) bool { return slices.Contains(taken, e.ID()) })
	if len(free) == 0 {
		return fmt.Errorf("no living %s is without a name", unit)
	}
	if place, given := a.places["near"]; given {
		slices.SortStableFunc(free, func(e, f gas.AbilitySystemComponent) int {
			return cmp.Compare(e.Position().Sub(place).Len(), f.Position().Sub(place).Len())
		})
	}
	if err := r.claim(name); err != nil {
		return err
	}
	r.entities[name] = free[0].ID()
	return nil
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
	return cmp.Or(r.ordinals[id], "#"+strconv.Itoa(int(id)))
}

// checkWords refuses misspelt names in an event or a fact, which would meet any expectation of "none" or 0.
func (r *runner) checkWords(words ...string) error {
	for _, word := range words {
		var err error
		switch key, value, _ := strings.Cut(word, "="); {
		case key == "on" || key == "other":
			_, err = r.entity(value)
		case key == "of":
			_, err = named(r.requests, "request", value)
		case key == "id", key == "value", word == "", strings.Contains(word, "->"):
		default:
			known := slices.Concat(reasons, []string{"predicted", "resumed", "critical"})
			for _, param := range gameParams {
				known = append(known, r.game.names[param]...)
			}
			if !slices.Contains(known, word) {
				err = fmt.Errorf("%q is no flag or reason, and is not in the game%s", word, suggest.DidYouMean(word, known))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
