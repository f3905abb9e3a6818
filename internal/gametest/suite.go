package gametest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// Folder is where a game keeps its tests.
const Folder = "tests"

const (
	scriptExt   = ".txt"
	maxScripts  = 2000
	defaultSeed = 1
)

// Suite is a game with its tests.
type Suite struct {
	// Files are the game's, and Game is what they load as.
	Files fs.FS
	Game  *ruleset.Game
	// Tests holds the scripts, and TestsDir is what messages call it.
	Tests    fs.FS
	TestsDir string
	// Config has the game's Go code.
	Config server.Config

	// Latencies and Seed serve the scripts that have no such line. The defaults are no latency and seed 1.
	Latencies []time.Duration
	Seed      *uint64
	// Only, if set, picks the tests with one of these in their names.
	Only []string
	// LogDir, if set, is where each run leaves its ability log.
	LogDir string
	// Verbose also prints what each client hears.
	Verbose bool
}

// ErrFailed says that a test has failed, and that the report says why.
var ErrFailed = errors.New("a test failed")

// Run plays every test, one after another since a game's hooks may share state, and writes a report.
func (s *Suite) Run(ctx context.Context, report io.Writer) error {
	names, err := s.find()
	if err != nil {
		return err
	}
	game, failed := newGame(s.Game), 0
	for _, name := range names {
		passed, err := s.runFile(ctx, name, game, report)
		if err = cmp.Or(context.Cause(ctx), err); err != nil {
			return err
		}
		if !passed {
			failed++
		}
	}
	if failed > 0 {
		fmt.Fprintf(report, "%d of %s failed.\n", failed, cli.Count(len(names), "test"))
		return ErrFailed
	}
	_, err = fmt.Fprintf(report, "%s passed.\n", cli.Count(len(names), "test"))
	return err
}

// find returns the scripts' paths in s.Tests, in order.
func (s *Suite) find() (names []string, err error) {
	var others []string
	err = fs.WalkDir(s.Tests, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), "."), entry.IsDir():
		case strings.EqualFold(path.Ext(name), scriptExt), isLinkedFolder(s.Tests, name, entry):
			names = append(names, name)
		default:
			others = append(others, name)
		}
		if len(names)+len(others) > maxScripts {
			return fmt.Errorf("it holds more than the limit of %d files", maxScripts)
		}
		return nil
	})
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("reading %s: %w", s.TestsDir, err)
	case len(names) == 0 && len(others) > 0:
		return nil, fmt.Errorf("there are no tests: the name of one must end in %s, unlike %s", scriptExt, s.pathOf(others[0]))
	case len(names) == 0:
		return nil, fmt.Errorf("there are no tests: write one in %s, as docs/game-tests.md shows", s.pathOf("NAME"+scriptExt))
	}
	return s.pick(names)
}

// isLinkedFolder finds what a walk would pass over in silence. Reading it then fails with the cause.
func isLinkedFolder(dir fs.FS, name string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return false
	}
	info, err := fs.Stat(dir, name)
	return err == nil && info.IsDir()
}

func (s *Suite) pick(names []string) ([]string, error) {
	if len(s.Only) == 0 {
		return names, nil
	}
	var picked []string
	for _, part := range s.Only {
		named := func(name string) bool {
			return strings.Contains(strings.ToLower(name), strings.ToLower(filepath.ToSlash(part))) || s.pathOf(name) == filepath.Clean(part)
		}
		if !slices.ContainsFunc(names, named) {
			return nil, fmt.Errorf("no test has %q in its name%s", part, suggest.Nearest(part, names))
		}
		for _, name := range names {
			if named(name) {
				picked = append(picked, name)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(picked))), nil
}

func (s *Suite) pathOf(name string) string {
	return filepath.Join(s.TestsDir, filepath.FromSlash(name))
}

func (s *Suite) read(name string) (*Script, error) {
	wrong := func(err error) error { return &Failure{File: s.pathOf(name), Cause: err} }
	switch info, err := fs.Stat(s.Tests, name); {
	case err != nil:
		return nil, wrong(err)
	case info.IsDir():
		return nil, wrong(errors.New("a link to a folder is not followed; link to its files"))
	case !info.Mode().IsRegular():
		return nil, wrong(errors.New("this is not an ordinary file"))
	}
	file, err := s.Tests.Open(name)
	if err != nil {
		return nil, wrong(err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxScriptBytes+1))
	if err != nil {
		return nil, wrong(err)
	}
	return Parse(s.pathOf(name), string(text))
}

// gameOf returns the suite's game, with whatever the script adds, unless it names another.
func (s *Suite) gameOf(script *Script, name string, plain *Game) (*Game, error) {
	switch {
	case script.gameFile != "":
		beside, err := fs.Sub(s.Tests, path.Dir(name))
		if err != nil {
			return nil, err
		}
		return script.Load(beside)
	case script.inlineGame() != "":
		return script.extend(s.Files)
	}
	return plain, nil
}

func (s *Suite) settings(script *Script) (settings []Setting) {
	latencies, seed := script.latencies, cmp.Or(script.seed, s.Seed, new(uint64(defaultSeed)))
	if latencies == nil {
		latencies = s.Latencies
	}
	if latencies == nil {
		latencies = []time.Duration{0}
	}
	for _, roundTrip := range latencies {
		settings = append(settings, Setting{Link: virtual.Link{RoundTrip: roundTrip}, Phase: standardPhase})
	}
	settings = append(settings, script.Variations(false)...)
	for i := range settings {
		settings[i].Seed, settings[i].Config = *seed, s.Config
	}
	return settings
}

// runFile plays a script in each of its settings, until it fails. Its error is none of the script's.
func (s *Suite) runFile(ctx context.Context, name string, game *Game, report io.Writer) (passed bool, err error) {
	result := result{path: s.pathOf(name)}
	script, err := s.read(name)
	if err == nil {
		game, err = s.gameOf(script, name, game)
	}
	if err != nil {
		result.failure = err
		return false, result.write(report)
	}
	settings := s.settings(script)
	for _, setting := range settings {
		result.play(ctx, script, game, setting, s.Verbose)
		if ctx.Err() != nil {
			return false, nil
		}
		if s.LogDir != "" && result.log != nil {
			if result.logPath, err = keepLog(s.LogDir, logName(name, setting), result.log, game); err != nil {
				return false, err
			}
		}
		if result.failure != nil {
			break
		}
	}
	return result.failure == nil, result.write(report)
}
