package gametest

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/suggest"
)

// maxWait bounds each command's virtual time, so that a wrong script fails and does not hang.
const maxWait = time.Minute

func lookUp(words []string) (*command, arguments, error) {
	name, words := words[0], words[1:]
	if name == "expect" && len(words) > 0 {
		name, words = name+" "+words[0], words[1:]
	}
	var names []string
	for _, c := range commands {
		if c.name == name {
			args, err := c.parse(words)
			return &c, args, err
		}
		names = append(names, c.name)
	}
	return nil, arguments{}, fmt.Errorf("there is no command %q%s", name, suggest.DidYouMean(name, names))
}

// param names the parameter that the argument at an index stands for.
func (c *command) param(index int) string {
	params := strings.Fields(c.params)
	return strings.Trim(params[min(index, len(params)-1)], "[.]")
}

func (c *command) parse(words []string) (arguments, error) {
	args := arguments{words: words}
	count := len(strings.Fields(c.params))
	tooFew := len(words) < count-strings.Count(c.params, "[")
	tooMany := len(words) > count && !strings.Contains(c.params, "...")
	if tooFew || tooMany {
		return args, fmt.Errorf("usage: %s", strings.TrimSpace(c.name+" "+c.params))
	}
	for i, word := range words {
		if err := args.parse(c.param(i), word); err != nil {
			return args, err
		}
	}
	return args, nil
}

// call fills in its own copy of the arguments, since any number of runs may share a script.
func (c *command) call(r *runner, args arguments) error {
	for i, word := range args.words {
		if err := args.resolve(r, c.param(i), word); err != nil {
			return err
		}
	}
	return c.run(r, args)
}

// arguments are those of one command. The name of each parameter says which field it sets.
type arguments struct {
	words []string // as written

	// These are parsed with the script.
	time   time.Duration
	point  gas.Vec
	events []event

	// These are looked up just before the command runs.
	client   *player
	entities []gas.EntityID
	target   gas.Target
	request  *request
	tick     gas.Tick
}

var (
	namePattern = regexp.MustCompile(`^[a-z]+$`)
	tickPattern = regexp.MustCompile(`^([a-z]+[0-9]*)([+-][0-9]{1,6})?$`)
	reserved    = []string{"server", "all", "none", "unknown", "predicted", "resumed"}
)

func (a *arguments) parse(param, word string) (err error) {
	switch param {
	case "NAME":
		if !namePattern.MatchString(word) || slices.Contains(reserved, word) {
			err = fmt.Errorf("%q cannot be a name: use small letters, and none of %s", word, strings.Join(reserved, ", "))
		}
	case "TICK":
		if !tickPattern.MatchString(word) {
			err = fmt.Errorf("%q is not a tick such as a1 or start+30", word)
		}
	case "COUNT":
		if n, bad := strconv.Atoi(word); bad != nil || n < 0 || strconv.Itoa(n) != word {
			err = fmt.Errorf("%q is not a count", word)
		}
	case "TIME":
		a.time, err = parseTime(word)
	case "POINT":
		a.point, err = parsePoint(word)
	case "NUMBER":
		_, err = attributes.Parse(word)
	case "EVENT":
		var pattern event
		pattern, err = parsePattern(word)
		a.events = append(a.events, pattern)
	default:
		if choices := strings.Split(param, "|"); len(choices) > 1 && !slices.Contains(choices, word) {
			err = fmt.Errorf("%q is not %s", word, strings.Join(choices, " or "))
		}
	}
	return err
}

func (a *arguments) resolve(r *runner, param, word string) (err error) {
	switch param {
	case "CLIENT":
		a.client, err = r.player(word)
	case "ENTITY":
		var id gas.EntityID
		id, err = named(r.entities, "entity", word)
		a.entities = append(a.entities, id)
	case "TARGET":
		err = r.addTarget(&a.target, word)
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
		return found, fmt.Errorf("there is no %s %q", kind, name)
	}
	return found, nil
}

// addTarget takes an entity, or a pair that serves as both point and direction.
func (r *runner) addTarget(t *gas.Target, word string) error {
	if strings.Contains(word, ",") {
		point, err := parsePoint(word)
		t.Point, t.Direction = point, point
		return err
	}
	id, err := named(r.entities, "entity", word)
	t.Entities = append(t.Entities, id)
	return err
}

func parseTime(text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 || d > maxWait {
		return 0, fmt.Errorf("%q is not a time from 0ms to 60s", text)
	}
	return d, nil
}

func parsePoint(text string) (gas.Vec, error) {
	first, second, _ := strings.Cut(text, ",")
	x, badX := attributes.Parse(first)
	z, badZ := attributes.Parse(second)
	if badX != nil || badZ != nil {
		return gas.Vec{}, fmt.Errorf("%q is not a point x,z such as 0,5", text)
	}
	return gas.Vec{X: x, Z: z}, nil
}

// event is one in the words of the transcript. A script's pattern is one with only the words that it asks for.
type event struct {
	kind  gas.EventKind
	words []string
}

func parsePattern(text string) (event, error) {
	words := strings.Split(text, ":")
	for kind := gas.EntityAdded; kind <= gas.Stranded; kind++ {
		if kind.String() == words[0] && !slices.Contains(words, "") {
			return event{kind: kind, words: words[1:]}, nil
		}
	}
	return event{}, fmt.Errorf("%q is not an event such as Correction or CuePlayed:Spark", text)
}

// matches reports whether the pattern p picks ev.
func (p event) matches(ev event) bool {
	return ev.kind == p.kind && !slices.ContainsFunc(p.words, func(word string) bool { return !slices.Contains(ev.words, word) })
}
