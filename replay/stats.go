package replay

import (
	"cmp"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/replay/internal/stats"
)

func statsCommand(j *job) *cobra.Command {
	var asCSV bool
	command := &cobra.Command{
		Use:   "stats LOG",
		Short: "Count casts, refusals, damage, healing and uptime",
		Long: `Prints a table by ability and one by player. Damage and healing are what effects did
to the game's life attribute, credited to the ability and the player behind them.
Tables are rounded; --json and --csv are exact.`,
		RunE: j.runs(func(operands []string) error {
			if asCSV && j.json {
				return cli.Usagef("choose one of --csv and --json")
			}
			return j.read(operands[0], func(s *session) error { return j.stats(s, asCSV) })
		}),
	}
	j.defineReading(command.Flags())
	j.defineTables(command.Flags())
	command.Flags().BoolVar(&asCSV, "csv", false, "print one table as CSV; by default each player's abilities")
	return command
}

func (j *job) defineTables(flags *pflag.FlagSet) {
	cli.Choice(flags, &j.by, "by", "", "print one `TABLE`, by", string(stats.ByAbility), string(stats.ByPlayer), string(stats.ByBoth))
}

func (j *job) tables() []stats.By {
	if j.by == "" {
		return []stats.By{stats.ByAbility, stats.ByPlayer}
	}
	return []stats.By{stats.By(j.by)}
}

// counted returns the original run's tick. Under another revision only the recorded verdicts are the room's.
func (s *session) counted(f *playback.Frame) stats.Tick {
	return stats.Tick{World: f.World, Inputs: f.Inputs, Verdicts: f.Verdicts, Players: s.player.Players(), Skip: f.Tick < s.from || f.Loaded}
}

func (s *session) noteLife() {
	if s.player.Rules().Life < 0 {
		s.Notes = append(s.Notes, "The game names no life attribute, so nothing counts as damage or healing.")
	}
}

func (j *job) stats(s *session, asCSV bool) error {
	if err := s.start(playback.Options{}); err != nil {
		return err
	}
	counter := stats.NewCounter()
	err := s.each(func(f *playback.Frame) bool {
		if !f.Again {
			counter.Add(s.counted(f))
		}
		return true
	})
	if !s.seen {
		return s.conclude(err)
	}
	s.noteLife()
	if s.Recomputed {
		s.Notes = append(s.Notes, "Casts and refusals are as recorded; the other figures are recomputed.")
	}
	switch summary := counter.Summary(); {
	case j.json:
		err = cmp.Or(j.printJSON(struct {
			Log *extent `json:"log"`
			*stats.Summary
		}{&s.extent, summary}), err)
	case asCSV:
		err = cmp.Or(summary.WriteCSV(j.out, cmp.Or(stats.By(j.by), stats.ByBoth)), err)
	default:
		title := s.title()
		if s.Recomputed {
			title += ", partly recomputed"
		}
		j.printf("%s", title)
		for _, by := range j.tables() {
			j.printf("")
			summary.Print(j.out, by)
		}
	}
	return s.conclude(err)
}
