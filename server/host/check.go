package host

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/server"
)

func (p *Program) checkCommand() *cobra.Command {
	var asJSON, withGo bool
	command := &cobra.Command{
		Use:   "check " + cli.GameOperand(p.ownGame()),
		Short: "Report every fault in a game's files",
		Long: `Loads the game and prints every fault as path:line: cause, including what serve
would refuse, such as Go code that the game needs and this program lacks. It also
lists what does nothing until Go code declares or handles it, and what the Unity
project uses that does not work here.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, operands []string) error {
			dir := cli.Operand(operands, 0)
			config, err := p.configured(dir)
			result := p.check(dir, config, withGo)
			for _, line := range lines(err) {
				result.addFault("the program's Configure: " + line)
			}
			if !asJSON {
				result.print(command.OutOrStdout())
			} else if err := cli.PrintJSON(command.OutOrStdout(), result); err != nil {
				return err
			}
			if !result.OK {
				return cli.ErrReported
			}
			return nil
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the result as one JSON object")
	command.Flags().BoolVar(&withGo, "with-go", false, "another program has the Go code: list what this one lacks, and pass")
	return command
}

// configured returns the config that serve would make with no flags on its command line.
func (p *Program) configured(dir string) (server.Config, error) {
	if p.Configure == nil {
		return p.config(), nil
	}
	s, flags := &service{program: p, config: p.config()}, pflag.NewFlagSet("serve", pflag.ContinueOnError)
	s.define(flags)
	_, err := s.fill(flags, dir)
	if err == nil {
		s.gameDir, s.config.Logger = dir, slog.New(slog.DiscardHandler)
		err = s.configure()
	}
	if err != nil {
		return p.config(), err
	}
	return s.config, nil
}

type checkResult struct {
	OK     bool        `json:"ok"`
	Name   string      `json:"name"`
	Faults []cli.Fault `json:"faults"`
	// Warnings are probably mistakes, but do not keep the game from being served.
	Warnings []cli.Fault `json:"warnings"`
	// Extensions describes the Go code that the game needs and the program lacks.
	Extensions []string `json:"extensions"`
	// Inert names the components that do nothing unless Go code declares them.
	Inert []string `json:"inert"`
	// Undescribed lists the classes that have no state unless Go code supplies a codec.
	Undescribed []undescribed `json:"undescribed"`
	// These are the described Commands and messages that the program has no handler for.
	UnhandledCommands []string `json:"unhandledCommands"`
	UnhandledMessages []string `json:"unhandledMessages"`
	// Unsupported lists what the Unity project uses that does not work here.
	Unsupported []unsupported  `json:"unsupported"`
	Levels      []levelSummary `json:"levels"`
	// Names is for generators of constants. It is empty if the game did not load.
	Names map[string][]string `json:"names"`

	dir     string
	generic bool          // the program was not written for this game
	game    *ruleset.Game // nil if it did not load
}

// check loads the game in dir, or the built-in one, and tries it on a server with config, as serve would make one.
// With otherCode, Go code that config lacks is no fault.
func (p *Program) check(dir string, config server.Config, otherCode bool) *checkResult {
	r := &checkResult{
		dir: dir, generic: p.Generic, Warnings: []cli.Fault{}, Extensions: []string{}, Inert: []string{}, Names: map[string][]string{},
		Undescribed: []undescribed{}, UnhandledCommands: []string{}, UnhandledMessages: []string{}, Unsupported: []unsupported{},
		Levels: []levelSummary{},
	}
	r.game, r.Faults = cli.LoadGame(dir, p.Game)
	if r.game == nil {
		return r
	}
	r.game.Name = cmp.Or(r.game.Name, dir, p.Name)
	r.OK, r.Name = true, r.game.Name
	r.Names = namesOf(r.game.Rules)
	r.Warnings = cli.Locate(dir, r.game.Warnings...)
	r.Unsupported = unsupportedIn(r.game)
	r.Levels = summarizeLevels(r.game)
	r.tryServer(config, otherCode)
	r.listComponents(&config)
	r.listUnhandled(&config)
	r.warnOfBare(&config)
	return r
}

// tryServer records what a server would refuse.
func (r *checkResult) tryServer(config server.Config, otherCode bool) {
	config.Logger, config.Log = slog.New(slog.DiscardHandler), server.LogConfig{} // a trial leaves no trace
	_, err := gas.NewWorld(r.game.Rules, 0, config.Extensions)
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
		config.Game = &game
		trial, err := server.New(config)
		if err == nil {
			trial.Close()
		}
		for _, line := range lines(err) {
			lacksPlayers := strings.HasPrefix(line, `the game has no "players"`)
			if lacksPlayers {
				r.Extensions = append(r.Extensions, "Go code that adds players")
			}
			lacksCode := lacksPlayers || slices.Contains(lacking, line) || strings.Contains(line, server.ErrUnknownComponent.Error())
			if !lacksCode || !otherCode {
				r.addFault(line)
			}
		}
	}
}

func lines(err error) []string {
	if err == nil {
		return nil
	}
	return strings.Split(err.Error(), "\n")
}

// addFault records a fault of the whole game, once.
func (r *checkResult) addFault(message string) {
	r.OK = false
	if fault := cli.Locate(r.dir, ruleset.Fault{Message: message})[0]; !slices.Contains(r.Faults, fault) {
		r.Faults = append(r.Faults, fault)
	}
}

func (r *checkResult) print(w io.Writer) {
	for _, warning := range r.Warnings {
		warning.Message = "warning: " + warning.Message
		fmt.Fprintln(w, ruleset.Fault(warning))
	}
	printUnsupported(w, r.Unsupported)
	if !r.OK {
		if r.generic && len(r.Extensions) > 0 {
			r.printCode(w)
		}
		cli.PrintFaults(w, r.Faults)
		return
	}
	fmt.Fprintf(w, "%s: no faults (%s, %s, %s a room, %s a second)\n", r.Name,
		cli.Count(len(r.game.Players), "player unit"), cli.Count(len(r.Names["attributes"]), "attribute"),
		cli.Count(r.game.Seats, "seat"), cli.Count(r.game.Rules.TickRate(), "tick"))
	for _, summary := range r.Levels {
		summary.print(w)
	}
	r.printCode(w)
}

// namesOf lists what a game's client code may refer to, by kind.
func namesOf(game *gas.Rules) map[string][]string {
	r := (*rules.Sealed)(game).Full()
	itself := func(name string) string { return name }
	names := map[string][]string{
		"abilities":  sortedNames(r.Abilities, func(a rules.Ability) string { return a.Name }),
		"attributes": sortedNames(r.Attributes, func(a rules.Attribute) string { return a.Name }),
		"cues":       sortedNames(r.Cues, itself),
		"effects":    sortedNames(r.Effects, func(e rules.Effect) string { return e.Name }),
		"inputs":     sortedNames(r.CallerValues, itself),
		"objects":    sortedNames(r.Objects, func(o rules.Object) string { return o.Name }),
		"tags":       sortedNames(r.Tags, func(t rules.Tag) string { return t.Name }),
		"teams":      sortedNames(r.Teams, itself),
		"units":      sortedNames(r.Units, func(u rules.Unit) string { return u.Name }),
	}
	// Of what a match is made of, only the tags are for a game to name.
	for _, kind := range []string{"abilities", "attributes", "effects", "units"} {
		names[kind] = slices.DeleteFunc(names[kind], r.Match.MadeUp)
	}
	return names
}

func sortedNames[T any](table []T, nameOf func(T) string) []string {
	names := []string{}
	for _, entry := range table {
		if name := nameOf(entry); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
