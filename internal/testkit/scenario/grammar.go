package scenario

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

type command struct {
	name string
	// params are checked by the parser. One in [ ] may be left out, and one with ... repeated.
	params string
	run    func(r *runner, args []string) error
}

func (c *command) expects() bool { return strings.HasPrefix(c.name, "expect ") }

var commands = []command{
	{"join", "NAME [TIME]", (*runner).join},
	{"connect", "NAME [TIME]", (*runner).connect},
	{"delay", "CLIENT TIME", onClient((*runner).delay)},
	{"stall", "CLIENT up|down TIME", onClient((*runner).stall)},
	{"cut", "CLIENT up|down|both", onClient((*runner).cut)},
	{"notice", "CLIENT client|server|both", onClient((*runner).notice)},
	{"redial", "CLIENT", onClient((*runner).redial)},
	{"prediction", "CLIENT on|off", inFrame((*runner).prediction)},
	{"cast", "CLIENT ABILITY [TARGET...]", inFrame((*runner).cast)},
	{"stop", "CLIENT ABILITY", inFrame((*runner).stop)},
	{"move", "CLIENT POINT", inFrame((*runner).move)},

	{"spawn", "NAME UNIT POINT", (*runner).spawn},
	{"despawn", "ENTITY", onEntity((*runner).despawn)},
	{"apply", "ENTITY EFFECT [ENTITY]", onEntity((*runner).apply)},
	{"remove", "ENTITY EFFECT", onEntity((*runner).remove)},
	{"grant", "ENTITY ABILITY", onEntity((*runner).grant)},
	{"activate", "ENTITY ABILITY [TARGET...]", onEntity((*runner).activate)},
	{"teleport", "ENTITY POINT", onEntity((*runner).teleport)},

	{"mark", "NAME", (*runner).mark},
	{"run", "TIME", (*runner).runFor},
	{"until", "VIEW TICK", (*runner).until},
	{"await", "CLIENT EVENT", onClient((*runner).await)},
	{"settle", "", (*runner).settle},
	{"show", "VIEW ENTITY", (*runner).show},

	{"expect value", "VIEW ENTITY FACT VALUE", (*runner).expectValue},
	{"expect shown", "CLIENT ENTITY ATTRIBUTE NUMBER...", onClient((*runner).expectShown)},
	{"expect count", "CLIENT EVENT COUNT", onClient((*runner).expectCount)},
	{"expect order", "CLIENT EVENT EVENT...", onClient((*runner).expectOrder)},
	{"expect verdict", "REQUEST VERDICT", (*runner).expectVerdict},
	{"expect ran", "REQUEST at|after TICK", (*runner).expectRan},
	{"expect lead", "CLIENT COUNT", onClient((*runner).expectLead)},
}

func lookUp(words []string) (*command, []string, error) {
	name, args := words[0], words[1:]
	if name == "expect" && len(args) > 0 {
		name, args = name+" "+args[0], args[1:]
	}
	var names []string
	for i := range commands {
		if commands[i].name == name {
			return &commands[i], args, commands[i].check(args)
		}
		names = append(names, commands[i].name)
	}
	return nil, nil, fmt.Errorf("there is no command %q%s", name, suggest.DidYouMean(name, names))
}

func (c *command) check(args []string) error {
	params := strings.Fields(c.params)
	least := len(params) - strings.Count(c.params, "[")
	if len(args) < least || len(args) > len(params) && !strings.Contains(c.params, "...") {
		return fmt.Errorf("usage: %s", strings.TrimSpace(c.name+" "+c.params))
	}
	for i, arg := range args {
		if err := checkArg(strings.Trim(params[min(i, len(params)-1)], "[.]"), arg); err != nil {
			return err
		}
	}
	return nil
}

var (
	namePattern = regexp.MustCompile(`^[a-z]+$`)
	tickPattern = regexp.MustCompile(`^([a-z]+[0-9]*)([+-][0-9]{1,6})?$`)
	reserved    = []string{"server", "all", "none", "unknown", "predicted", "resumed"}
)

func checkArg(param, arg string) (err error) {
	switch param {
	case "NAME":
		if !namePattern.MatchString(arg) || slices.Contains(reserved, arg) {
			err = fmt.Errorf("%q cannot be a name: use small letters, and none of %s", arg, strings.Join(reserved, ", "))
		}
	case "TICK":
		if !tickPattern.MatchString(arg) {
			err = fmt.Errorf("%q is not a tick such as a1 or start+30", arg)
		}
	case "COUNT":
		if n, bad := strconv.Atoi(arg); bad != nil || n < 0 || strconv.Itoa(n) != arg {
			err = fmt.Errorf("%q is not a count", arg)
		}
	case "TIME":
		_, err = parseTime(arg)
	case "POINT":
		_, err = parsePoint(arg)
	case "NUMBER":
		_, err = attributes.Parse(arg)
	case "EVENT":
		_, err = parsePattern(arg)
	default:
		if choices := strings.Split(param, "|"); len(choices) > 1 && !slices.Contains(choices, arg) {
			err = fmt.Errorf("%q is not %s", arg, strings.Join(choices, " or "))
		}
	}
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

// pattern picks events: their kind, and words that their lines in the transcript must have.
type pattern struct {
	kind  gas.EventKind
	words []string
}

func parsePattern(text string) (pattern, error) {
	words := strings.Split(text, ":")
	for kind := gas.EntityAdded; kind <= gas.FormulaFailed; kind++ {
		if kind.String() == words[0] && !slices.Contains(words, "") {
			return pattern{kind: kind, words: words[1:]}, nil
		}
	}
	return pattern{}, fmt.Errorf("%q is not an event such as Correction or CuePlayed:Spark", text)
}

func (p pattern) matches(ev heard) bool {
	return ev.kind == p.kind && !slices.ContainsFunc(p.words, func(word string) bool { return !slices.Contains(ev.words, word) })
}
