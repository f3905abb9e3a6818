// Package demo plays the arena on a real server and narrates what its clients see.
// Every number that it prints comes from a client's events or view, or from the server's world.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

const (
	maxTakes = 6
	// minBrawl is long enough for byte rates to mean something.
	minBrawl = 2 * time.Second
)

// errRetake marks a scene that the dice or the timing spoiled. Any other error is a fault.
var errRetake = errors.New("the timing went otherwise")

func retake(why string) error { return fmt.Errorf("%w: %s", errRetake, why) }

type scene struct {
	title string
	play  func(*stage) error
}

var scenes = []scene{
	{title: "A cast shows at once, and the server confirms it", play: (*stage).confirmedCast},
	{title: "A refused cast is rolled back", play: (*stage).refusedCast},
	{title: "Only the server rolls the dice", play: (*stage).chanceEffect},
	{title: "A late joiner sees an effect part-way through", play: (*stage).lateJoin},
}

// Options set up a demo.
type Options struct {
	// Duration is the least time for the scenes and the brawl together.
	Duration time.Duration
	// Watch lets the bots fight on afterwards, until the context ends.
	Watch bool
	// LogDir is the folder for the log. The default is in the user's cache.
	LogDir string
	// Program starts the commands that it suggests.
	Program string
}

// Run plays the scenes and then a brawl. It fails if a scene could not be shown or a client differs from the server.
func Run(ctx context.Context, out io.Writer, options Options) error {
	game, err := ruleset.Load(arena.Files)
	if err != nil {
		return err
	}
	if err = run(ctx, out, game, options); err != nil && ctx.Err() != nil {
		return errors.New("interrupted before the end")
	}
	return err
}

func run(ctx context.Context, out io.Writer, game *ruleset.Game, options Options) error {
	v, err := openVenue(game, options.LogDir)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%s is running on %s at %d ticks a second.\n", game.Name, v.url, game.Rules.TickRate())
	fmt.Fprintf(out, "Watch it live in the inspector: %s\n", v.inspector)
	s := newStage(ctx, out, v.room, v.url, game.Rules)
	if err = s.show(options.Duration); err == nil && options.Watch {
		fmt.Fprintf(out, "\nThe bots fight on until Ctrl-C. Watch them at %s\n", v.inspector)
		err = s.encore()
	}
	s.close()
	v.close() // which completes the log
	if err != nil {
		return err
	}
	v.log.suggest(out, v.room, options.Program, s.refused)
	return nil
}

func (s *stage) show(duration time.Duration) error {
	if err := s.assemble(); err != nil {
		return err
	}
	fmt.Fprintf(s.out, "%d bots joined over WebSockets. We follow %s, whose link adds %d ms to each round trip.\n",
		len(s.actors), s.hero.name, s.hero.latency.Milliseconds())
	fmt.Fprintln(s.out, "Until the brawl, the others hold their fire and regeneration is off.")
	began := time.Now()
	for i, sc := range scenes {
		fmt.Fprintf(s.out, "\n%d. %s\n", i+1, sc.title)
		if err := s.perform(sc); err != nil {
			return fmt.Errorf("scene %d was not shown: %w", i+1, err)
		}
	}
	return s.finale(len(scenes)+1, max(duration-time.Since(began), minBrawl))
}

// perform plays a scene until it comes out, and prints only that take.
func (s *stage) perform(sc scene) (err error) {
	for range maxTakes {
		s.lines = nil
		if err = sc.play(s); !errors.Is(err, errRetake) {
			s.printLines()
			break
		}
		fmt.Fprintf(s.out, "   (Once more, as %v.)\n", err)
	}
	return err
}
