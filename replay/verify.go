package replay

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

func verifyCommand(j *job) *cobra.Command {
	var eachKeyframe bool
	command := &cobra.Command{
		Use:   "verify LOG...",
		Short: "Run logs again, and name the first thing that differs",
		Long: `Runs each LOG again, or each log in a folder, and compares every tick with its record.
It fails on a difference or a damaged record. A torn end or a gap is only noted.`,
		RunE: j.runs(func(operands []string) error { return j.verifyAll(operands, eachKeyframe) }),
	}
	command.Flags().BoolVar(&eachKeyframe, "each-keyframe", false, "start afresh from every keyframe")
	return command
}

type verified struct {
	OK bool `json:"ok"`
	extent
	Ticks      int                  `json:"ticks"`
	Keyframes  int                  `json:"keyframes"`
	Difference *playback.Difference `json:"difference"`
}

func (j *job) verifyAll(operands []string, eachKeyframe bool) error {
	var paths []string
	for _, operand := range operands {
		logs, err := logsIn(operand)
		if err != nil {
			return err
		}
		paths = append(paths, logs...)
	}
	var results []*verified
	failed := 0
	for _, path := range paths {
		v := &verified{extent: extent{Path: path, Notes: []string{}}}
		if err := j.verify(v, eachKeyframe); err != nil {
			v.Error = cmp.Or(j.stopped(), j.levels.advise(err)).Error()
		}
		v.OK = v.Error == "" && v.Difference == nil
		if !v.OK {
			failed++
		}
		results = append(results, v)
		if !j.json {
			j.printVerified(v)
		}
		if j.flush() != nil || j.ctx.Err() != nil {
			break
		}
	}
	if j.json {
		if err := j.printJSON(map[string]any{"ok": failed == 0 && len(results) == len(paths), "logs": results}); err != nil {
			return err
		}
	} else if len(paths) > 1 {
		j.printf("%d of %d logs verified.", len(results)-failed, len(paths))
	}
	if failed > 0 {
		return cli.ErrReported
	}
	return j.stopped()
}

func (j *job) verify(v *verified, eachKeyframe bool) error {
	f, err := j.open(&v.extent)
	if errors.Is(err, logfile.ErrTorn) {
		v.Torn, v.Notes = true, []string{tornNote}
		return nil
	} else if err != nil {
		return err
	}
	defer f.Close()
	r, err := playback.Verify(j.ctx, f, playback.VerifyOptions{Extensions: j.options.Extensions, Levels: &j.levels.Levels, EachKeyframe: eachKeyframe})
	v.First, v.Last, v.Gaps, v.Torn, v.Recomputed = r.First, r.Last, r.Gaps, r.Torn, r.OtherRevision
	v.Ticks, v.Keyframes, v.Difference = r.Ticks, r.Keyframes, r.Difference
	if r.OtherRevision {
		v.Notes = append(v.Notes, fmt.Sprintf("Engine revision %d wrote the log and this is revision %d, which may play it differently.",
			v.Revision, record.Revision))
	}
	if r.Gaps > 0 {
		v.Notes = append(v.Notes, fmt.Sprintf("The log has %s, with %s lost.", cli.Count(r.Gaps, "gap"), cli.Count(int(r.LostTicks), "tick")))
	}
	if r.Panic != "" {
		v.Notes = append(v.Notes, r.Panic)
	}
	if r.Torn {
		v.Notes = append(v.Notes, tornNote)
	}
	return err
}

func (j *job) printVerified(v *verified) {
	switch d := v.Difference; {
	case d != nil:
		who := "the room"
		if d.Entity != 0 {
			who = fmt.Sprintf("%s (entity %d)", d.Name, d.Entity)
		}
		j.printf("%s: DIFFERS at %s", v.Path, v.clock().At(d.Tick))
		j.printf("  %s: %s", who, d.Field)
		j.printf("  recorded  %s", d.Recorded)
		j.printf("  replayed  %s", d.Replayed)
	case v.Error != "":
		j.printf("%s: FAILED: %s", v.Path, v.Error)
		if v.Ticks > 0 {
			j.printf("  Before that, %s verified.", v.span())
		}
	case v.Ticks == 0:
		j.printf("%s: ok, but it holds no tick", v.Path)
	default:
		j.printf("%s: ok, %s, %s", v.Path, v.span(), cli.Count(v.Keyframes, "keyframe"))
	}
	for _, note := range v.Notes {
		j.printf("  Note: %s", note)
	}
}
