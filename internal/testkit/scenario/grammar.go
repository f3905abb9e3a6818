package scenario

import (
	"fmt"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/internal/suggest"
)

// maxWait bounds each command's virtual time, so that a wrong script fails and does not hang.
const maxWait = time.Minute

type command struct {
	name string
	// params are checked by the parser. One in [ ] may be left out, and one with ... repeated.
	params string
	run    func(*runner, arguments) error
}

func (c *command) expects() bool { return strings.HasPrefix(c.name, "expect ") }

var commands = []command{
	{"join", "NAME [TIME]", (*runner).join},
	{"connect", "NAME [TIME]", (*runner).connect},
	{"delay", "CLIENT TIME", (*runner).delay},
	{"stall", "CLIENT up|down TIME", onEnds(stall)},
	{"cut", "CLIENT up|down|both", onEnds(cut)},
	{"notice", "CLIENT client|server|both", onEnds(notice)},
	{"redial", "CLIENT", (*runner).redial},
	{"prediction", "CLIENT on|off", inFrame((*runner).prediction)},
	{"cast", "CLIENT ABILITY [TARGET...]", inFrame((*runner).cast)},
	{"stop", "CLIENT ABILITY", inFrame((*runner).stop)},
	{"move", "CLIENT POINT", inFrame((*runner).move)},

	{"spawn", "NAME UNIT POINT", (*runner).spawn},
	{"despawn", "ENTITY", (*runner).despawn},
	{"apply", "ENTITY EFFECT [ENTITY]", (*runner).apply},
	{"remove", "ENTITY EFFECT", (*runner).remove},
	{"grant", "ENTITY ABILITY", (*runner).grant},
	{"activate", "ENTITY ABILITY [TARGET...]", (*runner).activate},
	{"teleport", "ENTITY POINT", (*runner).teleport},

	{"mark", "NAME", (*runner).mark},
	{"run", "TIME", (*runner).runFor},
	{"until", "VIEW TICK", (*runner).until},
	{"await", "CLIENT EVENT", (*runner).await},
	{"settle", "", (*runner).settle},
	{"show", "VIEW ENTITY", (*runner).show},

	{"expect value", "VIEW ENTITY FACT VALUE", (*runner).expectValue},
	{"expect shown", "CLIENT ENTITY ATTRIBUTE NUMBER...", (*runner).expectShown},
	{"expect count", "CLIENT EVENT COUNT", (*runner).expectCount},
	{"expect order", "CLIENT EVENT EVENT...", (*runner).expectOrder},
	{"expect verdict", "REQUEST VERDICT", (*runner).expectVerdict},
	{"expect ran", "REQUEST at|after TICK", (*runner).expectRan},
	{"expect lead", "CLIENT COUNT", (*runner).expectLead},
}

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
