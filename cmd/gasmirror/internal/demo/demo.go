// Package demo plays the arena on a real server and narrates what its clients see.
// Every number that it prints comes from a client's events or view, or from the server's world.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server/admin"
)

const (
	anyLoopbackPort = "127.0.0.1:0"
	maxTakes        = 6
	// minBrawl is long enough for byte rates to mean something.
	minBrawl = 2 * time.Second
)

// errRetake marks a scene that the dice or the timing spoiled. Any other error is a fault.
var errRetake = errors.New("the timing went otherwise")

type scene struct {
	title string
	play  func(*stage)
}

var scenes = []scene{
	{title: "A cast shows at once, and the server confirms it", play: (*stage).confirmedCast},
	{title: "A refused cast is rolled back", play: (*stage).refusedCast},
	{title: "Only the server rolls the dice", play: (*stage).chanceEffect},
	{title: "A late joiner sees an effect part-way through", play: (*stage).lateJoin},
}

type options struct {
	duration time.Duration // the least for the scenes and the brawl together
	watch    bool
	logDir   string
}

// Command returns "gasmirror demo".
func Command() *cobra.Command {
	var options options
	command := &cobra.Command{
		Use:   "demo",
		Short: "Watch prediction, rollback and a late join on a real server",
		Long: `Starts a server on a free loopback port, connects bots to it over WebSockets with
added latency, and narrates what they see. It ends by checking every client
against the server, and fails if anything was not shown or differed.

It prints the address of the live inspector, and leaves a log to try replay on.`,
		Args: cli.Operands,
		RunE: func(command *cobra.Command, _ []string) error {
			if options.duration < 0 {
				return cli.Usagef("--duration must not be negative")
			}
			game, err := ruleset.Load(arena.Files)
			if err == nil {
				err = run(command.Context(), command.OutOrStdout(), game, options)
			}
			if err != nil && command.Context().Err() != nil {
				return errors.New("interrupted before the end")
			}
			return err
		},
	}
	flags := command.Flags()
	flags.DurationVar(&options.duration, "duration", 10*time.Second, "the least `TIME` that the fight lasts")
	flags.BoolVar(&options.watch, "watch", false, "then keep the bots moving and fighting until Ctrl-C")
	flags.StringVar(&options.logDir, "log-dir", "", "leave the log in `DIR`, not in your cache folder")
	return command
}

// invocation returns what to type to run this program again. A binary that go run built does not last.
func invocation(path string) string {
	if strings.Contains(path, "go-build") {
		return "go run ./cmd/gasmirror"
	}
	return cli.Quote(path)
}

// run plays the scenes and then a brawl. It fails if a scene could not be shown or a client differs from the server.
func run(ctx context.Context, out io.Writer, game *ruleset.Game, options options) error {
	v, err := openVenue(game, options.logDir)
	if err != nil {
		return err
	}
	defer v.Close()
	socket, err := simpleweb.Listen(anyLoopbackPort, v.Accept, simpleweb.Options{})
	if err != nil {
		return err
	}
	defer socket.Close()
	web, err := cli.ListenHTTP(anyLoopbackPort, admin.Handler(v.Server, admin.Options{}), quiet)
	if err != nil {
		return err
	}
	defer web.Close()
	s := &stage{ctx: ctx, out: out, room: v.room, url: "ws://" + socket.Addr().String(), rules: game.Rules, frames: time.Tick(game.Rules.Duration(1))}
	fmt.Fprintf(out, "%s is running on %s at %d ticks a second.\n", game.Name, s.url, game.Rules.TickRate())
	fmt.Fprintf(out, "Watch it live in the inspector: http://%s/\n", web.Addr())
	if err = s.show(options.duration); err == nil && options.watch {
		fmt.Fprintf(out, "\nThe bots fight on until Ctrl-C. Watch them at http://%s/\n", web.Addr())
		err = s.encore()
	}
	for _, a := range s.actors {
		a.Close()
	}
	v.Close() // which completes the log
	if err == nil {
		v.suggest(out, invocation(os.Args[0]), s.refused)
	}
	return err
}

func (s *stage) show(duration time.Duration) error {
	if s.assemble(); s.err != nil {
		return s.err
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
func (s *stage) perform(sc scene) error {
	for range maxTakes {
		s.lines, s.err = nil, nil
		if sc.play(s); !errors.Is(s.err, errRetake) {
			s.printLines()
			break
		}
		fmt.Fprintf(s.out, "   (Once more, as %v.)\n", s.err)
	}
	return s.err
}
