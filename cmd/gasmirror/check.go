package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/gamedir"
	"github.com/gasmirror/gasmirror/server"
)

var checkCommand = cli.Command{
	Name:     "check",
	Operands: "GAME_DIR",
	Summary:  "report every fault in a game's files",
	Details: `Loads the game in GAME_DIR and prints every fault as path:line: cause, including
what a server would refuse. Go code that the game needs is listed, and is no fault;
nor are components that stay inert unless Go code declares them.`,
	Define: func(flags *flag.FlagSet) cli.Action {
		asJSON := flags.Bool("json", false, "print the result as one JSON object")
		return func(_ context.Context, operands cli.Operands, stdout, _ io.Writer) error {
			dir := operands.At(0)
			result := checkGame(dir)
			if !*asJSON {
				result.print(stdout)
			} else if err := cli.PrintJSON(stdout, result); err != nil {
				return err
			}
			if !result.OK {
				return cli.ErrReported
			}
			return nil
		}
	},
}

const abilityComponent = "GasMirror.AbilitySystemComponentMirror"

type checkResult struct {
	OK     bool            `json:"ok"`
	Name   string          `json:"name"`
	Faults []gamedir.Fault `json:"faults"`
	// Warnings are probably mistakes, but do not keep the game from being served.
	Warnings []gamedir.Fault `json:"warnings"`
	// Extensions describes the Go code without which the game cannot be served.
	Extensions []string `json:"extensions"`
	// Inert names the components that do nothing unless Go code declares them.
	Inert []string `json:"inert"`
	// Names is for generators of constants. It is empty if the game did not load.
	Names map[string][]string `json:"names"`

	dir  string
	game *ruleset.Game // nil if it did not load
}

func checkGame(dir string) *checkResult {
	r := &checkResult{dir: dir, Faults: []gamedir.Fault{}, Warnings: []gamedir.Fault{}, Extensions: []string{}, Inert: []string{}, Names: map[string][]string{}}
	game, faults := gamedir.Load(dir)
	if r.Faults = append(r.Faults, faults...); game != nil {
		r.game, r.Name = game, cmp.Or(game.Name, dir)
		r.Names = namesOf(game.Rules)
		r.Warnings = gamedir.Locate(dir, game.Warnings)
		r.tryServer()
		r.listComponents()
	}
	r.OK = len(r.Faults) == 0
	return r
}

// tryServer records what a server would refuse, apart from the Go code that this program lacks.
func (r *checkResult) tryServer() {
	_, err := gas.NewWorld(r.game.Rules, 0, gas.Extensions{})
	lacking := lines(err)
	for _, line := range lacking {
		line = strings.TrimPrefix(line, "the game needs the ")
		r.Extensions = append(r.Extensions, strings.TrimSuffix(line, ", which this program lacks"))
	}
	// A server stops at its first objection, so each player unit gets a try of its own too.
	trials := append([][]string{r.game.Players}, slices.Collect(slices.Chunk(r.game.Players, 1))...)
	for _, players := range trials {
		game := *r.game
		game.Players = players
		s, err := server.New(server.Config{Game: &game, Logger: slog.New(slog.DiscardHandler)})
		if err == nil {
			s.Close()
		}
		for _, line := range lines(err) {
			if !slices.Contains(lacking, line) && !strings.Contains(line, server.ErrUnknownComponent.Error()) {
				r.addFault(line)
			}
		}
	}
}

// listComponents sorts the game's own components by whether a server must be able to read them.
// It asks the manifest, since a server that lacks an extension stops before it looks at them.
func (r *checkResult) listComponents() {
	needed := map[string]bool{}
	for _, prefab := range r.game.Prefabs {
		for _, c := range prefab.Components {
			if c.Transform == nil && c.Type != abilityComponent {
				needed[c.Type] = needed[c.Type] || c.FromOwner
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(needed)) {
		if needed[name] {
			r.Extensions = append(r.Extensions, fmt.Sprintf("Go component %q", name))
		} else {
			r.Inert = append(r.Inert, name)
		}
	}
}

func lines(err error) []string {
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

func (r *checkResult) addFault(message string) {
	if f := (gamedir.Fault{Path: filepath.Clean(r.dir), Message: message}); !slices.Contains(r.Faults, f) {
		r.Faults = append(r.Faults, f)
	}
}

func (r *checkResult) print(w io.Writer) {
	for _, f := range r.Warnings {
		fmt.Fprintln(w, ruleset.Fault{File: f.Path, Line: f.Line, Message: "warning: " + f.Message})
	}
	if !r.OK {
		gamedir.Print(w, r.Faults)
		return
	}
	fmt.Fprintf(w, "%s: no faults (%s, %s, %s a room, %s a second)\n", r.Name,
		cli.Count(len(r.game.Players), "player unit"), cli.Count(len(r.game.Rules.Attributes()), "attribute"),
		cli.Count(r.game.Seats, "seat"), cli.Count(r.game.Rules.TickRate(), "tick"))
	if len(r.Extensions) > 0 {
		fmt.Fprintf(w, "Serve it from a Go program of your own that supplies: %s\n", strings.Join(r.Extensions, ", "))
	}
	if len(r.Inert) > 0 {
		fmt.Fprintf(w, "Inert unless Go code declares them: %s\n", strings.Join(r.Inert, ", "))
	}
}
