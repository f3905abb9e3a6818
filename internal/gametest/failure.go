package gametest

import (
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

// Failure is why a script cannot be read, or did not pass.
type Failure struct {
	File string
	// Line is 0 for a failure of the whole script, and Text is then empty.
	Line  int
	Text  string
	Cause error
}

func (s *Script) failure(l *line, cause error) error {
	return &Failure{File: s.name, Line: l.number, Text: strings.TrimSpace(l.text), Cause: cause}
}

func (f *Failure) Error() string {
	if f.Text == "" {
		return f.at(f.Cause.Error())
	}
	return f.at(clip(f.Text) + ": " + f.Cause.Error())
}

func (f *Failure) Unwrap() error { return f.Cause }

func (f *Failure) at(text string) string {
	return ruleset.Fault{File: f.File, Line: f.Line, Message: text}.Error()
}

// clip shortens a line that no person would have typed.
func clip(text string) string {
	const most = 400
	if runes := []rune(text); len(runes) > most {
		return string(runes[:most]) + "..."
	}
	return text
}

// mismatch is a failure of the game, which its log can explain. It has either a cause, or what was wanted and got.
type mismatch struct {
	want, got string
	cause     error
	topic     topic
}

func (m *mismatch) Error() string {
	if m.cause != nil {
		return m.cause.Error()
	}
	return fmt.Sprintf("got %s, want %s", m.got, m.want)
}
