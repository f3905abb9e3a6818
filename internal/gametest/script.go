// Package gametest runs scripts, in the language of docs/game-tests.md, against the real server and real clients in virtual time.
//
// [Parse] reads a script, [Script.Run] plays it once, and a [Suite] plays and reports those of a game.
package gametest

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

const (
	outputPrefix = "  "
	gamePrefix   = "|"

	maxScriptBytes = 256 << 10
	maxRoundTrips  = 16 // in one line
)

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	// outputPattern tells a line of a transcript from a command that has been indented.
	outputPattern = regexp.MustCompile(`^\s+(@\d|\S+ (@\d|is |repeats )|(object|tags|effect|running|cooldown) )`)
	wordPattern   = regexp.MustCompile(`#.*|["“][^"“”]*["”]|(?:,[\s\pZ]*|[^\s\pZ])+`)
)

// Script is a parsed test.
type Script struct {
	name     string
	gameFile string
	lines    []line // all but the outputs

	latencies []time.Duration // in place of the suite's
	varied    []time.Duration // further round trips, at other timings
	seed      *uint64
}

type line struct {
	number int
	text   string
	yaml   string // if it is a line of the game

	command *command // nil for a line that does nothing
	args    arguments
	// onlyStarts says that the next line does not wait for this one to take effect.
	onlyStarts bool
}

// Parse reads a script, as its file holds it. Its error is a [*Failure].
func Parse(name, content string) (*Script, error) {
	s := &Script{name: name}
	if len(content) > maxScriptBytes {
		return nil, s.failure(&line{}, fmt.Errorf("the file is larger than the limit of %d KiB", maxScriptBytes>>10))
	}
	text, err := textfile.Decode([]byte(content))
	if bad, ok := errors.AsType[*textfile.Error](err); ok {
		return nil, s.failure(&line{number: bad.Line}, errors.New(bad.Problem))
	}
	number, begun := 0, false
	for text := range strings.Lines(lineEnds.Replace(text)) {
		number++
		l := line{number: number, text: strings.TrimRight(text, " \t\n")}
		followsCommand := len(s.lines) > 0 && s.lines[len(s.lines)-1].command != nil
		if followsCommand && outputPattern.MatchString(l.text) {
			continue
		}
		if err := s.parseLine(&l, begun); err != nil {
			return nil, s.failure(&l, err)
		}
		s.lines = append(s.lines, l)
		begun = begun || l.command != nil
	}
	if !s.has(func(c *command) bool { return strings.HasPrefix(c.name, "expect") || c.name == "wait until" }) {
		return nil, s.failure(&line{}, errors.New("the script has no expect, so nothing states its right result"))
	}
	return s, nil
}

func (s *Script) has(is func(*command) bool) bool {
	return slices.ContainsFunc(s.lines, func(l line) bool { return l.command != nil && is(l.command) })
}

// takesTurns reports whether each line takes effect before the next begins. A script with no condition is about
// prediction, and does its own waiting.
func (s *Script) takesTurns() bool {
	return s.has(func(c *command) bool { return strings.Contains(c.params, "CONDITION") })
}

// splitWords drops a comment and quotes, and takes "0, 5" as one word.
func splitWords(text string) (words []string) {
	for _, word := range wordPattern.FindAllString(norm.NFC.String(text), -1) {
		switch unquoted := strings.Trim(word, `"“”`); {
		case strings.HasPrefix(word, "#"):
		case unquoted != word && unquoted != "":
			words = append(words, strings.Join(strings.Fields(unquoted), " "))
		default:
			words = append(words, strings.Join(strings.Fields(word), ""))
		}
	}
	return words
}

func (s *Script) parseLine(l *line, begun bool) (err error) {
	words := splitWords(l.text)
	if len(words) == 0 {
		return nil
	}
	first := strings.ToLower(words[0])
	yaml, isGame := strings.CutPrefix(strings.TrimSpace(l.text), gamePrefix)
	isHeader := isGame || slices.Contains(headers, first)
	switch {
	case isHeader && begun:
		return errors.New("this line must come before the first command")
	case isGame:
		l.yaml = strings.TrimPrefix(strings.ReplaceAll(yaml, "\u00a0", " "), " ")
		return nil
	case isHeader:
		return s.parseHeader(first, words[1:])
	case first == "start" && len(words) > 1:
		l.onlyStarts, words = true, words[1:]
	}
	l.command, l.args, err = lookUp(words)
	if err == nil && l.onlyStarts && l.command.turn == atOnce {
		return fmt.Errorf("start is for what takes effect later, such as a cast or a walk, and not for %s", l.command.name)
	}
	return err
}

var headers = []string{"game", "latency", "seed", "vary"}

func (s *Script) parseHeader(name string, words []string) error {
	switch name {
	case "game":
		if len(words) != 1 || s.gameFile != "" {
			return errors.New("usage, once only: game FILE")
		}
		s.gameFile = words[0]
	case "seed":
		seed, err := strconv.ParseUint(strings.Join(words, " "), 10, 64)
		if err != nil || s.seed != nil {
			return errors.New("usage, once only: seed COUNT")
		}
		s.seed = &seed
	case "latency":
		return addRoundTrips(&s.latencies, name, words)
	case "vary":
		return addRoundTrips(&s.varied, name, words)
	}
	return nil
}

func addRoundTrips(list *[]time.Duration, header string, words []string) error {
	if len(words) == 0 {
		return fmt.Errorf("usage: %s TIME [TIME...]", header)
	}
	roundTrips, err := ParseRoundTrips(strings.Join(words, ","))
	*list = append(*list, roundTrips...)
	if len(*list) > maxRoundTrips {
		return fmt.Errorf("a script may have %d round trips at most", maxRoundTrips)
	}
	return err
}

// ParseRoundTrips reads times with commas between them.
func ParseRoundTrips(text string) (roundTrips []time.Duration, err error) {
	for word := range strings.SplitSeq(text, ",") {
		roundTrip, err := parseTime(strings.TrimSpace(word), maxRoundTrip)
		if err != nil {
			return nil, err
		}
		roundTrips = append(roundTrips, roundTrip)
	}
	return roundTrips, nil
}

// inlineGame returns the script's lines of YAML, each at the number that it has in the script.
func (s *Script) inlineGame() string {
	var b strings.Builder
	written := 0
	for _, l := range s.lines {
		if l.yaml != "" {
			b.WriteString(strings.Repeat("\n", l.number-written-1) + l.yaml + "\n")
			written = l.number
		}
	}
	return b.String()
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
