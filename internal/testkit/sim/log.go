package sim

import (
	"context"
	"log/slog"
	"strings"
)

const kickReason = "kicked by the simulator"

// logWatcher fails a run in which the server warns of anything unforeseen.
type logWatcher struct{ sim *Sim }

func (*logWatcher) Enabled(_ context.Context, level slog.Level) bool { return level >= slog.LevelWarn }
func (w *logWatcher) WithAttrs([]slog.Attr) slog.Handler             { return w }
func (w *logWatcher) WithGroup(string) slog.Handler                  { return w }

func (w *logWatcher) Handle(_ context.Context, record slog.Record) error {
	text := record.Message
	for attr := range record.Attrs {
		text += " " + attr.String()
	}
	if !w.foreseen(text) {
		w.sim.failf("the server logged: %s", text)
	}
	return nil
}

func (w *logWatcher) foreseen(warning string) bool {
	switch {
	case strings.Contains(warning, "cannot be resumed"):
		// An attempt to resume is rightly refused if the next has overtaken it. A client that hears of that fails.
		return w.sim.grace > 0
	case strings.Contains(warning, "was cut at its limit"), strings.Contains(warning, "a formula has no value"):
		return w.sim.FlawedGame
	}
	return strings.Contains(warning, kickReason)
}
