package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/examples/classic"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/testkit/scenario"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/trial"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/variant"
	"github.com/gasmirror/gasmirror/server"
)

// run is one room's life.
type run struct {
	name string
	// again holds the arguments that repeat it.
	again string
	// close runs compare the state after every call; others after each frame and request.
	close bool
	play  func(*trace) error
}

var games = map[string]func() (server.Config, error){
	"arena":      example(arena.Files),
	"classic":    example(classic.Files),
	"moba":       example(moba.Files),
	"fog":        example(moba.Files, variant.Fog),
	"budget":     example(moba.Files, variant.Budget),
	"shifting":   example(moba.Files, variant.Shifting),
	"everything": everything,
}

func example(files fs.FS, variants ...func(*server.Config)) func() (server.Config, error) {
	return func() (config server.Config, err error) {
		if config.Game, err = ruleset.Load(files); err != nil {
			return config, err
		}
		for _, vary := range variants {
			vary(&config)
		}
		return config, nil
	}
}

func plan(args []string) ([]run, error) {
	switch {
	case len(args) == 1 && args[0] == "scenarios":
		return scenarios("*.txt")
	case len(args) == 2 && args[0] == "scenarios":
		return scenarios(args[1])
	case len(args) == 3:
		first, badFirst := strconv.ParseUint(args[1], 10, 64)
		count, badCount := strconv.ParseUint(args[2], 10, 32)
		if err := cmp.Or(badFirst, badCount); err != nil {
			return nil, err
		}
		if args[0] == "random" {
			return trials(first, count), nil
		}
		return randomRuns(args[0], first, count)
	}
	return nil, errors.New("the arguments are `scenarios [FILE]` or `GAME FIRST-SEED COUNT`")
}

func scenarios(pattern string) (runs []run, err error) {
	dir := os.DirFS("testdata/scenarios")
	names, _ := fs.Glob(dir, pattern)
	if len(names) == 0 {
		return nil, fmt.Errorf("testdata/scenarios has no %s", pattern)
	}
	for _, name := range names {
		text, err := fs.ReadFile(dir, name)
		if err != nil {
			return nil, err
		}
		script, err := scenario.Parse(name, string(text))
		if err != nil {
			return nil, err
		}
		game, err := script.Load(dir)
		if err != nil {
			return nil, err
		}
		for i, setting := range append([]scenario.Setting{scenario.Standard}, script.Variations(false)...) {
			title := fmt.Sprintf("%s at %v and %d frames a second", name, setting.Link.RoundTrip, setting.FrameRate)
			runs = append(runs, run{name: title, again: "scenarios " + name, close: true, play: func(t *trace) error {
				setting.Tap = func(*sim.Client) tap.Tap { return t.tap }
				transcript, err := script.Run(game, setting)
				if err == nil && i == 0 && transcript != string(text) {
					return errors.New("the transcript differs from the file")
				}
				return err
			}})
		}
	}
	return runs, nil
}

// trials plays a generated game for each seed. What the simulator's own checks find in them is for its tests to report.
func trials(first, count uint64) (runs []run) {
	for seed := first; seed < first+count; seed++ {
		runs = append(runs, run{name: fmt.Sprintf("random seed %d", seed), again: fmt.Sprintf("random %d 1", seed), play: func(t *trace) error {
			_, err := trial.New(seed).Play(func(s *sim.Sim) {
				s.NoReplay = true
				s.Tap = func(*sim.Client) tap.Tap { return t.tap }
			})
			return err
		}})
	}
	return runs
}

func randomRuns(name string, first, count uint64) (runs []run, err error) {
	load, ok := games[name]
	if !ok {
		return nil, fmt.Errorf("there is no game %q", name)
	}
	config, err := load()
	if err != nil {
		return nil, err
	}
	config.Grace = 10 * time.Second // so that connections are cut too
	for seed := first; seed < first+count; seed++ {
		// Most runs are short. A few are long enough for deaths, respawns and the longer cooldowns.
		length := 3 * time.Second
		if seed%50 == 0 {
			length = 40 * time.Second
		}
		runs = append(runs, run{name: fmt.Sprintf("%s seed %d", name, seed), again: fmt.Sprintf("%s %d 1", name, seed), play: func(t *trace) error {
			s, err := sim.New(config, seed)
			if err != nil {
				return err
			}
			s.NoReplay = true
			s.Tap = func(c *sim.Client) tap.Tap {
				c.OnFrame = fumbler(c, seed+uint64(len(s.Clients))<<32)
				return t.tap
			}
			return s.RandomPlay(config.Game, length)
		}})
	}
	return runs, nil
}
