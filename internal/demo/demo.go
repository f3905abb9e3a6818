// Package demo plays the arena on a real server and narrates what its clients see.
// Every number that it prints comes from a client's events or view, or from the server's world.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"time"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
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

// Run plays the scenes and then a brawl, for at least duration in all. It
// fails if a scene could not be shown or a client differs from the server.
func Run(ctx context.Context, out io.Writer, duration time.Duration) error {
	game, err := ruleset.Load(arena.Files)
	if err != nil {
		return err
	}
	if err = run(ctx, out, game, duration); err != nil && ctx.Err() != nil {
		return errors.New("interrupted before the end")
	}
	return err
}

func run(ctx context.Context, out io.Writer, game *ruleset.Game, duration time.Duration) error {
	srv, err := server.New(server.Config{Game: game, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		return err
	}
	defer srv.Close()
	room, err := srv.OpenRoom("demo")
	if err != nil {
		return err
	}
	listener, err := simpleweb.Listen("127.0.0.1:0", srv.Accept, simpleweb.Options{})
	if err != nil {
		return err
	}
	defer listener.Close()

	s := newStage(ctx, out, room, "ws://"+listener.Addr().String(), game.Rules)
	defer s.close()
	fmt.Fprintf(out, "%s is running on %s at %d ticks a second.\n", game.Name, s.url, game.Rules.TickRate())
	if err := s.assemble(); err != nil {
		return err
	}
	fmt.Fprintf(out, "%d bots joined over WebSockets. We follow %s, whose link adds %d ms to each round trip.\n",
		len(s.actors), s.hero.name, s.hero.latency.Milliseconds())
	fmt.Fprintln(out, "Until the brawl, the others hold their fire and regeneration is off.")
	began := time.Now()
	for i, sc := range scenes {
		fmt.Fprintf(out, "\n%d. %s\n", i+1, sc.title)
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
