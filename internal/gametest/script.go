// Package gametest runs scripts, in the language of docs/game-tests.md, against the real server and real clients in virtual time.
package gametest

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/textfile"
	"github.com/gasmirror/gasmirror/internal/virtual"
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
	for i, text := range slices.Collect(strings.Lines(text)) {
		l := line{number: i + 1, text: strings.TrimRight(text, " \t\r\n")}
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
	expects := func(l line) bool { return l.command != nil && strings.HasPrefix(l.command.name, "expect ") }
	if !slices.ContainsFunc(s.lines, expects) {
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

// Game is a script's game. Any number of runs may share it.
type Game struct {
	loaded *ruleset.Game
	// vocabulary holds each word that an expectation may name.
	vocabulary map[string]bool
}

// Loaded returns the game as a server takes it.
func (g *Game) Loaded() *ruleset.Game { return g.loaded }

var wordPattern = regexp.MustCompile(`[\w.]+`)

// addMeshes lets a game name the OBJ files beside the scripts.
func addMeshes(files fstest.MapFS, dir fs.FS) error {
	names, _ := fs.Glob(dir, "*.obj") // the pattern is valid
	for _, name := range names {
		data, err := fs.ReadFile(dir, name)
		if err != nil {
			return err
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	return nil
}

// Load loads the script's game. dir holds the files that it names.
func (s *Script) Load(dir fs.FS) (_ *Game, err error) {
	files := fstest.MapFS{"inline.yaml": {Data: []byte(s.game)}}
	if s.gameFile != "" {
		data, err := fs.ReadFile(dir, s.gameFile)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
		shared, err := textfile.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", s.name, s.gameFile, err)
		}
		files[s.gameFile] = &fstest.MapFile{Data: []byte(shared)}
	}
	game := &Game{vocabulary: map[string]bool{"predicted": true, "resumed": true, "critical": true}}
	for _, file := range files {
		for _, word := range wordPattern.FindAll(file.Data, -1) {
			game.vocabulary[string(word)] = true
		}
	}
	if err = addMeshes(files, dir); err == nil {
		game.loaded, err = ruleset.Load(files)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	for reason := gas.NotGranted; reason <= gas.Unanswered; reason++ {
		game.vocabulary[reason.String()] = true
	}
	return game, nil
}

// timings move the frames against the ticks. The smallest batch splits rules, snapshots and changes.
var timings = []Setting{
	{FrameRate: 30, Phase: time.Millisecond},
	{FrameRate: 60, Phase: 15 * time.Millisecond, Link: virtual.Link{MaxBatch: 80}},
	{FrameRate: 30, Phase: 31 * time.Millisecond},
	{FrameRate: 50, Phase: 9 * time.Millisecond},
	{FrameRate: 144, Phase: 22 * time.Millisecond},
}

// Variations gives each of the script's round trips one timing, or all of them.
func (s *Script) Variations(thorough bool) (settings []Setting) {
	for i, roundTrip := range s.RoundTrips {
		for j, setting := range timings {
			if thorough || j == (len(s.name)+i)%len(timings) {
				setting.Seed = uint64(2 + i*len(timings) + j)
				setting.Link.RoundTrip = roundTrip
				settings = append(settings, setting)
			}
		}
	}
	return settings
}
