package host

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
	"github.com/gasmirror/gasmirror/server"
)

const abilityComponent = "GasMirror.AbilitySystemComponentMirror"

// listComponents sorts the components whose state the program cannot read by whether a server must be able to.
func (r *checkResult) listComponents(config *server.Config) {
	types := r.game.Classes.Types(classes.Untrusted)
	for _, declared := range config.Behaviours {
		types[declared.Name()] = declared
	}
	fromOwner := map[string]bool{}
	for _, prefab := range r.game.Prefabs {
		for _, c := range prefab.Components {
			if !c.Stock() && c.Type != abilityComponent {
				fromOwner[c.Type] = fromOwner[c.Type] || c.FromOwner
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(fromOwner)) {
		t, class := types[name], r.game.Classes.Behaviour(name)
		if t != nil && !t.Stateless() {
			continue
		}
		if class != nil && r.game.Classes.Obstacle(class) != "" {
			r.Undescribed = append(r.Undescribed, undescribed{Class: name, Cause: r.game.Classes.Obstacle(class)})
		}
		if fromOwner[name] {
			r.Extensions = append(r.Extensions, fmt.Sprintf("Go component %q", name))
		} else if t == nil {
			r.Inert = append(r.Inert, name)
		}
	}
}

// warnOfBare finds the children's transforms and the animators that the files only name.
func (r *checkResult) warnOfBare(config *server.Config) {
	for _, prefab := range r.game.Prefabs {
		for _, c := range prefab.Components {
			declared := slices.ContainsFunc(config.Behaviours, func(t *behaviour.Type) bool { return t.Name() == c.Type })
			declaredWhole := declared && r.game.Classes.Behaviour(c.Type) == nil // a described one has only its calls
			if c.Bare() && !declaredWhole {
				message := fmt.Sprintf("%s of %s is not synchronized, since the files lack its details: export the manifest again", c.Type, prefab.Name)
				r.Warnings = append(r.Warnings, cli.Locate(r.dir, ruleset.Fault{Message: message})...)
			}
		}
	}
}

// undescribed is a class whose state only Go code can read and write.
type undescribed struct {
	Class string `json:"class"`
	Cause string `json:"cause"`
}

// listUnhandled finds the described Commands and messages that the program has no handler for.
func (r *checkResult) listUnhandled(config *server.Config) {
	router, err := behaviour.NewRouter(config.Handlers)
	if err != nil {
		return // the server's trial has reported it
	}
	type command struct {
		class string
		hash  uint16
	}
	handled := map[command]bool{}
	for _, f := range router.Functions() {
		if f.Type() != nil {
			handled[command{f.Type().Name(), f.Hash(config.Mirror)}] = true
		}
	}
	types := r.game.Classes.Types(classes.Untrusted)
	for _, def := range r.game.Classes.Definitions() {
		if def.Message && router.Message(mirrorproto.MessageID(def.Name)) == nil {
			r.UnhandledMessages = append(r.UnhandledMessages, def.Name)
		}
		if def.Kind != classes.Behaviour {
			continue
		}
		for _, f := range types[def.Name].Functions() {
			if f.Kind() == behaviour.KindCommand && !handled[command{def.Name, f.Hash(config.Mirror)}] {
				r.UnhandledCommands = append(r.UnhandledCommands, f.String())
			}
		}
	}
	r.UnhandledCommands = slices.Compact(r.UnhandledCommands) // overloads
}

// printCode says what Go code the game needs, or would have a use for.
func (r *checkResult) printCode(w io.Writer) {
	list := func(heading string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(w, "%s: %s\n", heading, strings.Join(names, ", "))
		}
	}
	list("Serve it from a Go program of your own that supplies", r.Extensions)
	list("Inert unless Go code declares them", r.Inert)
	for _, u := range r.Undescribed {
		fmt.Fprintf(w, "%s has no state until Go code supplies a codec, since %s; generate says what to declare\n", u.Class, u.Cause)
	}
	list("Commands that do nothing until Go code handles them", r.UnhandledCommands)
	list("Messages that are dropped, if a client sends them, until Go code handles them", r.UnhandledMessages)
}
