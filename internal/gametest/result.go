package gametest

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// result is how a script has fared. But for latencies, it is that of its last run.
type result struct {
	path      string
	latencies []string
	seed      uint64
	failure   error
	// when is the game's time of the failure, and why its explanation.
	when, why string
	output    string
	warnings  []string
	log       []byte
	logPath   string
}

func (res *result) play(ctx context.Context, script *Script, game *Game, setting Setting, verbose bool) {
	*res = result{path: res.path, latencies: append(res.latencies, timeText(setting.Link.RoundTrip)), seed: setting.Seed}
	r, err := script.start(ctx, game, setting)
	if err != nil {
		res.failure = err
		return
	}
	r.keepsEvents = r.keepsEvents || verbose
	r.printsEvents = verbose
	res.failure = r.play()
	res.output, res.warnings = r.printed(script), r.console.warnings
	res.when = fmt.Sprintf("tick %d, %s into the game", r.world.Tick(), timeText(r.rules().Duration(r.world.Tick())))
	if m, err := r.match(); err == nil {
		res.when += " (the match: " + r.standing(&m) + ")"
	}

	wrong, explainable := errors.AsType[*mismatch](res.failure)
	if explainable {
		r.askServer(wrong.topic.request)
	}
	res.log = r.rig.Log()
	if explainable {
		res.why = r.explain(wrong.topic, res.log)
	}
}

func (res *result) write(report io.Writer) error {
	var b strings.Builder
	indent := func(text string) {
		for line := range strings.Lines(text) {
			b.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
		}
	}
	if res.failure == nil {
		fmt.Fprintf(&b, "ok    %s%s\n", res.path, res.latencyText())
	} else {
		fmt.Fprintf(&b, "FAIL  %s\n", res.path)
		headline, details := res.describeFailure()
		b.WriteString(headline + "\n")
		indent(details)
	}
	for _, warning := range res.warnings {
		indent("the server warned: " + warning)
	}
	indent(res.output)
	indent(res.why)
	if res.logPath != "" {
		indent("log: " + res.logPath)
	}
	if res.failure != nil {
		b.WriteString("\n")
	}
	_, err := io.WriteString(report, printable(b.String()))
	return err
}

func (res *result) latencyText() string {
	if all := strings.Join(res.latencies, ", "); all != "0s" {
		return "  at " + all
	}
	return ""
}

func (res *result) describeFailure() (headline, details string) {
	f, ok := errors.AsType[*Failure](res.failure)
	if !ok {
		return res.failure.Error(), ""
	}
	headline, details = f.at(clip(f.Text)), clipLines(f.Cause.Error())+"\n"
	if f.Text == "" {
		headline, details = f.at(clipLines(f.Cause.Error())), ""
	}
	if wrong, is := errors.AsType[*mismatch](f.Cause); is && wrong.cause == nil {
		where := strings.TrimSuffix(f.Cause.Error(), wrong.Error())
		details = fmt.Sprintf("expected  %s\ngot       %s%s\n", clip(wrong.want), where, wrong.got)
	}
	if res.when != "" {
		details += fmt.Sprintf("at        %s, with latency %s and seed %d\n", res.when, res.latencies[len(res.latencies)-1], res.seed)
	}
	return headline, details
}

func clipLines(text string) string {
	lines := strings.Split(text, "\n")
	for i := range lines {
		lines[i] = clip(lines[i])
	}
	return strings.Join(lines, "\n")
}

// printable escapes what could move a terminal's cursor, or reorder or hide its text.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || strconv.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// logName is the path of a run's log in the folder of logs.
func logName(script string, setting Setting) string {
	name := strings.TrimSuffix(script, path.Ext(script))
	if roundTrip := setting.Link.RoundTrip; roundTrip > 0 {
		name += fmt.Sprintf("-%dms", roundTrip.Milliseconds())
	}
	return filepath.FromSlash(name + logfile.Ext)
}

// keepLog writes a log, in place of that of an earlier run, with the levels that it needs beside it.
func keepLog(dir, name string, log []byte, game *Game) (string, error) {
	file := filepath.Join(dir, name)
	folder := filepath.Dir(file)
	err := os.MkdirAll(folder, 0o777)
	for _, level := range record.LevelFiles((*rules.Sealed)(game.loaded.Rules)) {
		err = cmp.Or(err, atomic.WriteFile(filepath.Join(folder, level.Name), bytes.NewReader(level.Data)))
	}
	if err = cmp.Or(err, atomic.WriteFile(file, bytes.NewReader(log))); err != nil {
		return "", fmt.Errorf("keeping the log: %w", err)
	}
	return file, nil
}
