package gametest

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
)

// console keeps the first of what the server and the game's hooks warn of.
type console struct {
	mu       sync.Mutex // a hook may log from a goroutine of its own
	warnings []string
}

const maxWarnings = 10

// handler returns the server's. An error in the log, such as a hook's panic, also goes to fail.
func (c *console) handler(fail func(error)) slog.Handler {
	text := new(bytes.Buffer)
	dropTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey || a.Key == slog.LevelKey || a.Key == "room" || a.Key == "stack" {
			return slog.Attr{}
		}
		return a
	}
	format := slog.NewTextHandler(text, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: dropTime})
	return consoleHandler{Handler: format, console: c, text: text, fail: fail}
}

type consoleHandler struct {
	slog.Handler
	console *console
	text    *bytes.Buffer // what Handler has written
	fail    func(error)
}

func (h consoleHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	h.Handler = h.Handler.WithAttrs(attrs)
	return h
}

func (h consoleHandler) Handle(ctx context.Context, record slog.Record) error {
	h.console.mu.Lock()
	defer h.console.mu.Unlock()
	h.text.Reset()
	err := h.Handler.Handle(ctx, record)
	text := strings.TrimSpace(h.text.String())
	if record.Level < slog.LevelError {
		h.console.warnings = append(h.console.warnings, text)[:min(len(h.console.warnings)+1, maxWarnings)]
		return err
	}
	record.Attrs(func(a slog.Attr) bool {
		if a.Key == "stack" {
			text += "\n" + a.Value.String()
		}
		return true
	})
	h.fail(errors.New("the server logged an error: " + text))
	return err
}
