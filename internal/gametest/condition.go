package gametest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// condition is what expect and wait until ask of the game.
type condition struct {
	text    string
	negated bool
	fact    *fact
	args    arguments
}

// fact is one kind of condition.
type fact struct {
	// form is its usage, whose words in small letters stand for themselves.
	form string
	read func(*runner, arguments) (finding, error)
}

type finding struct {
	holds bool
	got   string
	topic topic
}

var operatorPattern = regexp.MustCompile(`[<>!=]=?`)

func parseCondition(words []string) (*condition, error) {
	c := &condition{text: strings.Join(words, " ")}
	words = spaceOperators(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "is" }))
	if at := slices.Index(words, "not"); at >= 0 {
		c.negated, words = true, slices.Delete(words, at, at+1)
	}
	for i := range facts {
		params, rest, fits := facts[i].match(words)
		if !fits {
			continue
		}
		var err error
		c.fact = &facts[i]
		c.args, err = parseArguments(c.fact.form, params, rest)
		if err != nil && c.fact.form == attributeForm {
			err = unknownCondition(c.text, words, err)
		}
		return c, err
	}
	return nil, unknownCondition(c.text, words, errors.New("usage: "+attributeForm))
}

// spaceOperators makes three words of Health<30.
func spaceOperators(words []string) (spaced []string) {
	for _, word := range words {
		if operatorPattern.MatchString(word) {
			spaced = append(spaced, strings.Fields(operatorPattern.ReplaceAllString(word, " $0 "))...)
		} else {
			spaced = append(spaced, word)
		}
	}
	return spaced
}

func isKeyword(form string) bool {
	return form == strings.ToLower(form) && !strings.ContainsAny(form, "[|")
}

// match reports whether words have the fact's keywords in their places, and returns its parameters and the other words.
func (f *fact) match(words []string) (params string, rest []string, fits bool) {
	forms := strings.Fields(f.form)
	var open []string
	for i, form := range forms {
		switch {
		case !isKeyword(form):
			open = append(open, form)
		case i >= len(words) || words[i] != form:
			return "", nil, false
		}
	}
	for i, word := range words {
		if i >= len(forms) || !isKeyword(forms[i]) {
			rest = append(rest, word)
		}
	}
	return strings.Join(open, " "), rest, true
}

// keywords returns the words that facts have in that place.
func keywords(place int) (words []string) {
	for _, f := range facts {
		if forms := strings.Fields(f.form); place < len(forms) && isKeyword(forms[place]) {
			words = append(words, forms[place])
		}
	}
	return words
}

func unknownCondition(text string, words []string, cause error) error {
	for place, word := range words[:min(len(words), 2)] {
		if meant, typo := suggest.Closest(word, keywords(place)); typo && meant != word && len(word) > 3 && word == strings.ToLower(word) {
			return fmt.Errorf("%q is not a condition; did you mean %q?", text, meant)
		}
	}
	return fmt.Errorf(`%q is not a condition such as "foe Health < 50" or "foe has Stunned": %w`, text, cause)
}

func (c *condition) isAboutVerdict() bool {
	return c.fact.form == refusedForm || c.fact.form == acceptedForm
}

// examine never takes a condition about something absent to hold, even with a "not".
func (r *runner) examine(c *condition) (finding, error) {
	args, err := r.resolve(c.args)
	var found finding
	if err == nil {
		found, err = c.fact.read(r, args)
	}
	if absent, is := errors.AsType[absentError](err); is {
		return finding{got: "nothing: " + absent.Error()}, nil
	}
	found.holds = found.holds != c.negated
	return found, err
}

// watch asks a condition now and after each tick, for that long at most, until it holds or fails as wanted.
func (r *runner) watch(c *condition, most time.Duration, wanted bool) (last finding, waited time.Duration, err error) {
	start, asked := r.world.Tick(), gas.Tick(-1)
	end := start + r.ticks(most)
	var failed error
	_, err = r.pass(most+time.Second, func() bool {
		if r.world.Tick() == asked && !r.roomClosed() { // its clients may yet hear of that
			return false
		}
		asked = r.world.Tick()
		last, failed = r.examine(c)
		return failed != nil || last.holds == wanted || asked >= end
	})
	if asked > start {
		r.changedAt = r.net.Now()
	}
	return last, r.rules().Duration(asked - start), errors.Join(err, failed)
}

func (r *runner) expect(a arguments) error {
	c := a.condition
	if err := r.letClientHear(c); err != nil {
		return err
	}
	found, waited, err := r.watch(c, a.time, false)
	if err != nil || found.holds {
		return err
	}
	if a.time > 0 {
		return &mismatch{want: c.text + " for " + a.word("for"), got: found.got + ", after " + timeText(waited), topic: found.topic}
	}
	return &mismatch{want: c.text, got: found.got, topic: found.topic}
}

// letClientHear comes before a condition about what a client knows.
func (r *runner) letClientHear(c *condition) error {
	p := r.actor(&c.args)
	if p == nil || c.args.params[0] != "CLIENT" {
		return nil
	}
	return r.wait(func() bool { return p.absence() != nil || r.hasHeard(p) })
}

func (r *runner) waitUntil(a arguments) error {
	most := patience
	if a.word("within") != "" {
		most = a.time
	}
	found, waited, err := r.watch(a.condition, most, true)
	if err != nil || found.holds {
		return err
	}
	got := found.got + ", after " + timeText(waited)
	if r.roomClosed() {
		got += ", when the room closed"
	}
	return &mismatch{want: a.condition.text + " within " + timeText(most), got: got, topic: found.topic}
}
