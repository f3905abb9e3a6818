package main

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"testing/fstest"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/examples/classic"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/gametest"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/internal/testkit/churn"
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
	"moba":       example(variant.NoWaves(variant.OwnerMoved())),
	"fog":        example(variant.OwnerMoved(), variant.Fog),
	"budget":     example(variant.OwnerMoved(), variant.Budget),
	"shifting":   example(variant.OwnerMoved(), variant.Shifting),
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

// everything serves the engine's own test game, which has the features that the examples lack, and Go code that no client has.
func everything() (config server.Config, err error) {
	text, err := os.ReadFile("gas/testdata/everything.yaml")
	if err != nil {
		return config, err
	}
	text = bytes.Replace(text, []byte("\n  Hero:\n"), []byte("\n  Hero:\n    assetId: 1\n"), 1)
	config.Game, err = ruleset.Load(fstest.MapFS{
		"game.yaml":    {Data: text},
		"players.yaml": {Data: []byte("players: [Hero]\nstarts: [{at: [0, 0, 0]}, {at: [2, 0, -1]}, {at: [-2, 0, 5]}, {at: [-3, 0, -1]}]\n")},
	})
	config.Extensions = gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Bite": func(c *gas.Context) attributes.Value { return c.Random(-6*attributes.One, 0) }},
		Abilities:    map[string]gas.CustomAbility{"Rite": {Check: func(c *gas.Context) bool { return c.Random(0, 3*attributes.One) > 0 }}},
	}
	return config, err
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
		return seededRuns(args[0], first, count)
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
		script, err := gametest.Parse(name, string(text))
		if err != nil {
			return nil, err
		}
		game, err := script.Load(dir)
		if err != nil {
			return nil, err
		}
		for i, setting := range append([]gametest.Setting{gametest.Standard}, script.Variations(false)...) {
			title := fmt.Sprintf("%s at %v and %d frames a second", name, setting.Link.RoundTrip, setting.FrameRate)
			runs = append(runs, run{name: title, again: "scenarios " + name, close: true, play: func(t *trace) error {
				transcript, err := script.Run(game, scenario.Checked(setting, t.tap))
				if err == nil && i == 0 && transcript != string(text) {
					return errors.New("the transcript differs from the file")
				}
				return err
			}})
		}
	}
	return runs, nil
}

// generated are the runs in which each seed has a game of its own.
var generated = map[string]func(*trace, uint64) error{
	"random": playGenerated,
	"walk":   playWalkers,
	"level":  playLevel,
	"churn":  func(t *trace, seed uint64) error { return churn.Play(seed, t.tap) },
}

// playGenerated plays a game of the seed's own. What the simulator's checks find in it is for its tests to report.
func playGenerated(t *trace, seed uint64) error {
	_, err := trial.New(seed).Play(func(s *sim.Sim) {
		s.NoReplay = true
		s.Tap = func(*sim.Client) tap.Tap { return t.tap }
	})
	return err
}

func seededRuns(game string, first, count uint64) (runs []run, err error) {
	play := generated[game]
	if load, ok := games[game]; ok {
		config, err := load()
		if err != nil {
			return nil, err
		}
		play = func(t *trace, seed uint64) error { return playAtRandom(t, seed, config) }
	} else if play == nil {
		return nil, fmt.Errorf("there is no game %q", game)
	}
	for seed := first; seed < first+count; seed++ {
		name, again := fmt.Sprintf("%s seed %d", game, seed), fmt.Sprintf("%s %d 1", game, seed)
		runs = append(runs, run{name: name, again: again, play: func(t *trace) error { return play(t, seed) }})
	}
	return runs, nil
}

func playAtRandom(t *trace, seed uint64, config server.Config) error {
	config.Grace = 10 * time.Second // so that connections are cut too
	s, err := sim.New(config, seed)
	if err != nil {
		return err
	}
	s.NoReplay = true
	s.Tap = func(c *sim.Client) tap.Tap {
		c.OnFrame = fumbler(c, seed+uint64(len(s.Clients))<<32)
		return t.tap
	}
	// Most runs are short. A few are long enough for deaths, respawns and the longer cooldowns.
	if seed%50 == 0 {
		return s.RandomPlay(config.Game, 40*time.Second)
	}
	return s.RandomPlay(config.Game, 3*time.Second)
}

// fumbler returns a frame's work that now and then does what a bot knows better
// than to do: it presses any key at any time, and aims anywhere.
func fumbler(c *sim.Client, seed uint64) func() {
	random := rand.New(rand.NewPCG(seed, 2))
	coordinate := func() attributes.Value {
		if random.IntN(40) == 0 {
			return attributes.Value(random.Int64() >> random.IntN(40))
		}
		return attributes.Value(random.Int64N(int64(40*attributes.One))) - 20*attributes.One
	}
	vec := func() gas.Vec { return gas.Vec{X: coordinate(), Y: coordinate() / 16, Z: coordinate()} }
	return func() {
		if c.Bot == nil || random.IntN(16) != 0 {
			return
		}
		names := []string{"NoSuchAbility"}
		for ability := range c.Self().Abilities() {
			names = append(names, ability.Name)
		}
		name := names[random.IntN(len(names))]
		target := gas.Target{Entity: gas.EntityID(random.IntN(12)), Point: vec(), Direction: vec()}
		// The trace has the errors.
		switch random.IntN(12) {
		case 0:
			switch target.Entity % 3 {
			case 0:
				_, _ = c.Stop(name)
			case 1:
				_, _ = c.Request(func() (uuid.UUID, error) { return c.Release(name, target) })
			default:
				_, _ = c.Request(func() (uuid.UUID, error) { return c.Cancel(name) })
			}
			return
		case 1:
			_ = c.Move(target.Point, target.Direction)
			return
		case 2:
			target.Direction = gas.Vec{}
		case 3, 4:
			input := []string{"Heat", "Hold"}[random.IntN(2)] // the moba has one, and everything the other
			target.Inputs = map[string]attributes.Value{input: coordinate() / 4}
		case 5, 6:
			for range random.IntN(10) {
				target.Entities = append(target.Entities, gas.EntityID(random.IntN(12)))
			}
		}
		_, _ = c.Activate(name, target)
	}
}
