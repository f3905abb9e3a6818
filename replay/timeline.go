package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/replay/internal/text"
	"github.com/gasmirror/gasmirror/replay/internal/timeline"
)

func timelineCommand(j *job) *cobra.Command {
	t := &timelineJob{job: j}
	command := &cobra.Command{
		Use:   "timeline LOG",
		Short: "List what happened, or show the whole state at a moment",
		Long: `Prints an event a line: time, tick, what happened, and the GUID to give to explain.
A line must pass every filter. A ~ marks what is recomputed and not proven by the log.
With --json, each line is one object.`,
		RunE: j.runs(t.run),
	}
	flags := command.Flags()
	j.defineReading(flags)
	flags.StringArrayVar(&t.filter.Players, "player", nil, "only what involves this player's `NAME` or entity id; may be repeated")
	cli.List(flags, &t.abilities, "ability", "only these `ABILITIES` and what they cause, with commas between")
	cli.List(flags, &t.verdicts, "verdict", "only these `VERDICTS`: accepted, refused, or reasons such as OutOfRange")
	cli.Offer(flags, "verdict", slices.Sorted(maps.Keys(verdictNames()))...)
	flags.BoolVar(&t.filter.All, "all", false, "add the small events, such as changes of tags and attributes")
	flags.BoolVar(&t.filter.Moves, "moves", false, "add the starts, destinations, routes and stops of those that the server moves")
	flags.BoolVar(&t.filter.Brains, "brains", false, "add what NPCs decide, and why")
	flags.Func("at", "show the whole state at `WHEN` instead", t.at.Set)
	return command
}

type timelineJob struct {
	*job
	filter              timeline.Filter
	abilities, verdicts []string
	at                  text.Moment

	unmet []string        // the players asked for who have yet to appear
	met   map[string]bool // for hints
}

func (t *timelineJob) run(operands []string) error {
	reasons, err := lookUp(verdictNames(), t.verdicts, "--verdict takes accepted, refused or a reason, not")
	if err != nil {
		return err
	}
	t.filter.Verdicts = slices.Concat(reasons...)
	if t.at.Given() {
		if t.from.Given() || t.to.Given() || t.filter.All || t.filter.Moves || t.filter.Brains || len(t.abilities)+len(t.verdicts) > 0 {
			return cli.Usagef("--at shows a state, so the only filter that goes with it is --player")
		}
		t.from, t.to = t.at, t.at
	}
	return t.read(operands[0], t.show)
}

func (t *timelineJob) show(s *session) (err error) {
	if t.filter.Abilities, err = lookUp(s.file.header.Rules.Full().AbilityByName, t.abilities, "the game has no ability"); err != nil {
		return err
	}
	// Only the whole log tells every effect's ability.
	var options playback.Options
	t.filter.From = s.from
	if len(t.abilities) == 0 {
		options.From = s.lead()
	}
	if err := s.start(options); err != nil {
		return err
	}
	t.unmet, t.met = slices.Clone(t.filter.Players), map[string]bool{}
	if t.at.Given() {
		return t.showState(s)
	}
	return t.list(s)
}

func (t *timelineJob) list(s *session) error {
	reader, shown := timeline.NewReader(t.filter, s.player.Name), 0
	var unwritten error
	err := s.each(func(f *playback.Frame) bool {
		t.meetPlayers(s.player, f)
		for _, line := range reader.Lines(f) {
			shown++
			if t.json {
				unwritten = cmp.Or(unwritten, t.printJSON(line))
			} else {
				fmt.Fprintln(t.out, line.Format(s.clock()))
			}
		}
		return unwritten == nil
	})
	if s.Recomputed && !t.json {
		s.Notes = append(s.Notes, "A ~ marks what is recomputed; the other lines are as recorded.")
	}
	err = s.conclude(cmp.Or(unwritten, err))
	err = cmp.Or(err, t.checkPlayers())
	if err == nil && shown == 0 {
		t.note("Nothing matches in " + s.span() + ".")
	}
	return err
}

func (t *timelineJob) showState(s *session) error {
	var state *timeline.State
	err := s.each(func(f *playback.Frame) bool {
		if f.Tick == s.to {
			t.meetPlayers(s.player, f)
			state = timeline.StateOf(f.World, s.player.Name, t.filter.Players)
			state.AddThoughts(f.World, s.player)
		}
		return true
	})
	if state == nil {
		return s.conclude(err)
	}
	if err := t.checkPlayers(); err != nil {
		return err
	}
	if t.json {
		err = t.printJSON(struct {
			Log *extent `json:"log"`
			*timeline.State
		}{&s.extent, state})
	} else {
		state.Print(t.out, s.clock())
	}
	return s.conclude(err)
}

// lookUp finds each name, in another case if need be.
func lookUp[V any](table map[string]V, names []string, unknown string) (found []V, err error) {
	known := slices.Sorted(maps.Keys(table))
	for _, name := range names {
		if _, exact := table[name]; !exact {
			i := slices.IndexFunc(known, func(k string) bool { return strings.EqualFold(k, name) })
			if i < 0 {
				return nil, cli.Usagef("%s %q%s", unknown, name, suggest.Nearest(name, known))
			}
			name = known[i]
		}
		found = append(found, table[name])
	}
	return found, nil
}

// verdictNames maps each word that --verdict takes to its reasons.
func verdictNames() map[string][]core.Reason {
	table := map[string][]core.Reason{"accepted": {core.OK}}
	later := []core.Reason{core.MissingValue, core.Stale, core.DividedByZero}
	for reason := core.OK + 1; reason <= core.LastReason; reason++ {
		table["refused"] = append(table["refused"], reason)
		if reason <= core.Declined || slices.Contains(later, reason) { // the others answer no request in a log
			table[gas.Reason(reason).String()] = []core.Reason{reason}
		}
	}
	return table
}

func (t *timelineJob) meetPlayers(p *playback.Player, f *playback.Frame) {
	const maxNames = 4096
	if len(t.unmet) == 0 {
		return
	}
	for _, e := range f.World.Entities {
		name := p.Name(e.ID)
		t.unmet = slices.DeleteFunc(t.unmet, func(typed string) bool { return timeline.Means(typed, e.ID, name) })
		if len(t.met) < maxNames {
			t.met[name] = true
		}
	}
}

func (t *timelineJob) checkPlayers() error {
	if len(t.unmet) == 0 {
		return nil
	}
	return cli.Usagef("nobody in the ticks read is called %q%s", t.unmet[0], suggest.Nearest(t.unmet[0], slices.Collect(maps.Keys(t.met))))
}
