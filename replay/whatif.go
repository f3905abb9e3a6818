package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/replay/internal/stats"
	"github.com/gasmirror/gasmirror/replay/internal/text"
	"github.com/gasmirror/gasmirror/replay/internal/timeline"
	"github.com/gasmirror/gasmirror/replay/internal/whatif"
)

func whatifCommand(j *job) *cobra.Command {
	w := &whatifJob{job: j}
	command := &cobra.Command{
		Use:   "whatif LOG " + cli.GameOperand(j.options.Game),
		Short: "Run the same inputs under changed numbers, beside the original",
		Long: `Runs the inputs of LOG under the rules in GAME_DIR too, and prints where the runs part,
the stats of both, and the verdicts that changed. Players do not react: they press
the same keys at the same ticks, whoever is now dead or out of mana.`,
		RunE: j.runs(w.run),
	}
	flags := command.Flags()
	j.defineTables(flags)
	flags.Func("to", "stop after `WHEN`: a time such as 1m30s, or a tick", j.to.Set)
	flags.IntVar(&w.list, "list", 10, "list the first `N` changed verdicts")
	return command
}

const noReaction = "Players do not react: both runs have the same requests at the same ticks, " +
	"so the further from where they part, the less the changed run says."

const sameStarts = "The changed run judges its rounds for itself, but each begins at the tick at which the original did."

type whatifJob struct {
	*job
	list int
}

type whatifResult struct {
	Log      *extent         `json:"log"`
	Game     string          `json:"game"`
	Parting  *whatif.Parting `json:"parting"`
	Original *stats.Summary  `json:"original"`
	Changed  *stats.Summary  `json:"changed"`
	// Differences has the keys of a summary.
	Differences map[string][]stats.Change `json:"differences"`
	Verdicts    whatif.Verdicts           `json:"verdicts"`
	Skipped     map[string]int            `json:"skipped"`
}

func (w *whatifJob) run(operands []string) error {
	if w.list < 0 {
		return cli.Usagef("--list must not be negative")
	}
	log, dir := logFirst(operands)
	return w.read(log, func(s *session) error { return w.whatif(s, dir) })
}

func (w *whatifJob) whatif(s *session, dir string) error {
	game, faults := cli.LoadGame(dir, w.options.Game)
	if len(faults) > 0 {
		if !w.json {
			cli.PrintFaults(w.stderr, faults)
			return cli.ErrReported
		}
		return cmp.Or(w.printJSON(map[string]any{"faults": faults}), cli.ErrReported)
	}
	w.levels.Hold((*rules.Sealed)(game.Rules)) // it often has the same
	if err := s.start(playback.Options{Rules: game.Rules}); err != nil {
		return err
	}
	result, err := w.compare(s, dir)
	if !s.seen {
		return s.conclude(err)
	}
	if w.json {
		return s.conclude(cmp.Or(w.printJSON(result), err))
	}
	w.print(result)
	return s.conclude(err)
}

func (w *whatifJob) compare(s *session, dir string) (*whatifResult, error) {
	original, changed, comparison := stats.NewCounter(), stats.NewCounter(), whatif.New(s.player.Name, w.list)
	hasMatch := false
	err := s.each(func(f *playback.Frame) bool {
		hasMatch = f.World.Rules.Match != nil
		if f.Again {
			return true
		}
		tick := s.counted(f)
		tick.Verdicts = f.World.Events // not the record, or another revision would pass for the new rules
		original.Add(tick)
		tick.World, tick.Verdicts = f.Other, f.Other.Events
		changed.Add(tick)
		comparison.Add(f.World, f.Other)
		return true
	})
	report := s.player.Whatif()
	r := &whatifResult{
		Log: &s.extent, Game: dir, Parting: comparison.Parting, Original: original.Summary(), Changed: changed.Summary(),
		Verdicts: comparison.Verdicts(), Skipped: report.Skipped, Differences: map[string][]stats.Change{},
	}
	for key, by := range map[string]stats.By{"abilities": stats.ByAbility, "players": stats.ByPlayer, "uses": stats.ByBoth} {
		r.Differences[key] = stats.Changes(r.Original, r.Changed, by)
	}
	s.noteLife()
	s.Notes = append(s.Notes, report.Caveats...)
	for _, what := range slices.Sorted(maps.Keys(r.Skipped)) {
		s.Notes = append(s.Notes, fmt.Sprintf("The changed game has no %s, which left out %s.", what, cli.Count(r.Skipped[what], "input")))
	}
	if hasMatch {
		s.Notes = append(s.Notes, sameStarts)
	}
	s.Notes = append(s.Notes, noReaction)
	return r, err
}

func (w *whatifJob) print(r *whatifResult) {
	clock := r.Log.clock()
	w.printf("%s", r.Log.title())
	w.printf("A figure that changes under %s reads: original -> changed (difference)", cmp.Or(r.Game, "the built-in game"))
	w.printf("")
	if p := r.Parting; p == nil {
		w.printf("The runs never part: every event is the same in both.")
	} else {
		w.printf("The runs part at %s:", clock.At(p.Tick))
		w.printf("  original  %s", eventText(p.Original))
		w.printf("  changed   %s", eventText(p.Changed))
	}
	for _, by := range w.tables() {
		w.printf("")
		stats.PrintBeside(w.out, r.Original, r.Changed, by)
	}
	v := &r.Verdicts
	w.printf("")
	w.printf("Deaths: %d -> %d. Verdicts that changed: %d of %d.", deaths(r.Original), deaths(r.Changed), v.Changed, v.Compared)
	kinds, first := text.Table{Align: "rll"}, text.Table{Align: "rrllll"}
	for _, k := range v.Kinds {
		kinds.Add(fmt.Sprintf("%6d", k.Count), k.Ability, k.Original+" -> "+k.Changed)
	}
	kinds.Print(w.out)
	if len(v.First) > 0 {
		w.printf("")
		w.printf("The first %d:", len(v.First))
	}
	for _, c := range v.First {
		first.Add(fmt.Sprintf("%10s", clock.Time(c.Tick)), fmt.Sprint(c.Tick), c.Player, c.Ability, c.Original+" -> "+c.Changed, c.GUID.String())
	}
	first.Print(w.out)
}

func eventText(line *timeline.Line) string {
	if line == nil {
		return "nothing like it in this tick"
	}
	return line.Text
}

func deaths(s *stats.Summary) (total int64) {
	for i := range s.Players {
		total += s.Players[i].Deaths
	}
	return total
}
