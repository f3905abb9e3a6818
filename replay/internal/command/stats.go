package command

import (
	"cmp"
	"context"
	"errors"
	"flag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/replay/internal/stats"
)

var statsCommand = command{
	Command: cli.Command{
		Name:     "stats",
		Operands: "LOG",
		Summary:  "count casts, refusals, damage, healing and uptime",
		Details: `Prints a table by ability and one by player. Damage and healing are what effects did
to the game's life attribute, credited to the ability and the player behind them.
Tables are rounded; --json and --csv are exact.`,
	},
	define: func(flags *flag.FlagSet, j *job) func(context.Context, cli.Operands) error {
		j.defineRange(flags)
		j.defineWithoutExtensions(flags)
		tables := defineTables(flags)
		asCSV := flags.Bool("csv", false, "print one table as CSV; by default each player's abilities")
		return func(ctx context.Context, operands cli.Operands) error {
			if *asCSV && j.json {
				return cli.Usagef("choose one of --csv and --json")
			}
			return j.stats(ctx, operands[0], *tables, *asCSV)
		}
	},
}

func defineTables(flags *flag.FlagSet) *[]stats.By {
	tables := []stats.By{stats.ByAbility, stats.ByPlayer}
	flags.Func("by", "print only this `TABLE`: ability, player, or both for each player's abilities", func(name string) error {
		if tables = []stats.By{stats.By(name)}; tables[0] != stats.ByAbility && tables[0] != stats.ByPlayer && tables[0] != stats.ByBoth {
			return errors.New("it must be ability, player or both")
		}
		return nil
	})
	return &tables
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

func (j *job) stats(ctx context.Context, log string, tables []stats.By, asCSV bool) error {
	s, _, err := j.open(ctx, log)
	if err != nil {
		return err
	}
	defer s.file.Close()
	if err := s.start(playback.Options{}); err != nil {
		return err
	}
	counter := stats.NewCounter()
	err = s.each(func(f *playback.Frame) bool {
		if !f.Again {
			counter.Add(s.counted(f))
		}
		return true
	})
	if !s.seen {
		return s.conclude(err)
	}
	if s.noteLife(); s.Recomputed {
		s.Notes = append(s.Notes, "Casts and refusals are as recorded; the other figures are recomputed.")
	}
	switch summary := counter.Summary(); {
	case j.json:
		err = cmp.Or(j.printJSON(struct {
			Log *extent `json:"log"`
			*stats.Summary
		}{&s.extent, summary}), err)
	case asCSV && len(tables) == 1:
		err = cmp.Or(summary.WriteCSV(j.out, tables[0]), err)
	case asCSV:
		err = cmp.Or(summary.WriteCSV(j.out, stats.ByBoth), err)
	default:
		j.printf("%s%s", s.title(), map[bool]string{true: ", partly recomputed"}[s.Recomputed])
		for _, by := range tables {
			j.printf("")
			summary.Print(j.out, by)
		}
	}
	return s.conclude(err)
}
