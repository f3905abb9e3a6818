package main

import (
	"errors"
	"flag"
	"io"
	"log/slog"
	"strings"
)

// console is the server's own log, on standard error. The flags named --log-* are for ability logs.
type console struct {
	json  bool
	level slog.Level
}

var consoleLevels = map[string]slog.Level{
	"debug": slog.LevelDebug, "info": slog.LevelInfo, "warn": slog.LevelWarn, "error": slog.LevelError,
}

func (c *console) define(flags *flag.FlagSet) {
	flags.Func("console-format", "the `FORMAT` of messages: text or json (default text)", func(text string) error {
		if c.json = strings.EqualFold(text, "json"); !c.json && !strings.EqualFold(text, "text") {
			return errors.New("it must be text or json")
		}
		return nil
	})
	flags.Func("console-level", "`LEVEL`: debug, info, warn or error (default info)", func(text string) error {
		var known bool
		if c.level, known = consoleLevels[strings.ToLower(text)]; !known {
			return errors.New("it must be debug, info, warn or error")
		}
		return nil
	})
}

func (c *console) logger(stderr io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: c.level}
	if c.json {
		return slog.New(slog.NewJSONHandler(stderr, options))
	}
	return slog.New(slog.NewTextHandler(stderr, options))
}
