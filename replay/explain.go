package replay

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/explain"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

func explainCommand(j *job) *cobra.Command {
	command := &cobra.Command{
		Use:   "explain LOG GUID",
		Short: "Say what became of one activation, and why",
		Long: `Prints what was asked, when it arrived, which check failed and by how much, and where
each number of the outcome came from. GUID is as the timeline prints it, or a start
or end of it that only one activation has. In its place, "match" stands for the last
result of a round or a match.`,
		RunE: j.runs(func(operands []string) error {
			log, guid := logFirst(operands)
			if guid == matchOperand {
				var err error
				if guid, err = j.lastResult(log); err != nil {
					return err
				}
			}
			return j.read(log, func(s *session) error { return j.explain(s, guid) })
		}),
	}
	j.defineReading(command.Flags())
	return command
}

func (j *job) explain(s *session, guid string) error {
	finder, err := explain.NewFinder(guid)
	if err != nil {
		return cli.Usagef("%v", err)
	}
	if s.player, err = finder.Open(s.file, s.options(playback.Options{From: s.lead()})); err != nil {
		return s.failure(err)
	}
	err = s.each(func(f *playback.Frame) bool { finder.Frame(f); return !finder.Done() })
	found, unfound := finder.Found()
	switch {
	case unfound != nil:
		return cmp.Or(s.conclude(err), s.failure(fmt.Errorf("%w; '%s timeline' lists the GUIDs", unfound, j.program)))
	case j.json:
		err = cmp.Or(j.printJSON(struct {
			Log *extent `json:"log"`
			*explain.Explanation
		}{&s.extent, found}), err)
	default:
		err = cmp.Or(found.WriteText(j.out), err)
	}
	s.seen = true // it may have ended just before --from
	return s.conclude(err)
}
