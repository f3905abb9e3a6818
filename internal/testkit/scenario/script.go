// Package scenario runs the scripts in testdata/scenarios, whose README describes
// the language, against the real server and real clients in virtual time.
package scenario

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	outputPrefix = "  "
	gamePrefix   = "|"
)

// Script is a parsed scenario file.
type Script struct {
	// RoundTrips are the further round trips at which its expectations must hold.
	RoundTrips []time.Duration

	name     string
	gameFile string
	game     string // the inline part
	lines    []line // all but the outputs
}

type line struct {
	number  int
	text    string
	command *command // nil for a line that does nothing
	args    arguments
}

// Parse reads a script, as its file holds it. Errors begin with name and the line's number.
func Parse(name, content string) (*Script, error) {
	s := &Script{name: name}
	text, err := textfile.Decode([]byte(content))
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		return nil, s.errorAt(&line{number: bad.Line}, errors.New(bad.Problem))
	}
	number := 0
	for text := range strings.Lines(text) {
		number++
		l := line{number: number, text: strings.TrimRight(text, " \t\r\n")}
		if strings.HasPrefix(l.text, outputPrefix) {
			if len(s.lines) == 0 || s.lines[len(s.lines)-1].command == nil {
				return nil, s.errorAt(&l, errors.New("an indented line is output, and must follow a command"))
			}
			continue
		}
		if err := s.parseLine(&l); err != nil {
			return nil, s.errorAt(&l, err)
		}
		s.lines = append(s.lines, l)
	}
	if !slices.ContainsFunc(s.lines, func(l line) bool { return l.command != nil && l.command.expects() }) {
		return nil, fmt.Errorf("%s: the script has no expect, so nothing states its right result", name)
	}
	return s, nil
}

func (s *Script) errorAt(l *line, err error) error {
	return fmt.Errorf("%s:%d: %w", s.name, l.number, err)
}

func (s *Script) parseLine(l *line) (err error) {
	words := strings.Fields(l.text)
	switch {
	case len(words) == 0 || strings.HasPrefix(l.text, "#"):
		return nil
	case !strings.HasPrefix(l.text, words[0]):
		return errors.New("a command starts in the first column, and output after two spaces")
	case strings.HasPrefix(l.text, gamePrefix), words[0] == "game", words[0] == "vary":
		return s.parseHeader(l.text, words)
	}
	l.command, l.args, err = lookUp(words)
	return err
}

func (s *Script) parseHeader(text string, words []string) error {
	if slices.ContainsFunc(s.lines, func(l line) bool { return l.command != nil }) {
		return errors.New("the game and vary must come before the first command")
	}
	switch words[0] {
	case "game":
		if len(words) != 2 || s.gameFile != "" {
			return errors.New("usage, once only: game FILE")
		}
		s.gameFile = words[1]
	case "vary":
		if len(words) == 1 {
			return errors.New("usage: vary TIME [TIME]")
		}
		for _, word := range words[1:] {
			roundTrip, err := parseTime(word)
			if err != nil {
				return err
			}
			s.RoundTrips = append(s.RoundTrips, roundTrip)
		}
	default:
		s.game += strings.TrimPrefix(text[len(gamePrefix):], " ") + "\n"
	}
	return nil
}

// format writes the script with each line's output, if any, after it.
func (s *Script) format(outputs [][]string) string {
	var b strings.Builder
	for i, l := range s.lines {
		b.WriteString(l.text + "\n")
		if i < len(outputs) {
			for _, output := range outputs[i] {
				b.WriteString(outputPrefix + output + "\n")
			}
		}
	}
	return b.String()
}
