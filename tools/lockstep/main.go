// Command lockstep serves the game beside it in virtual time to one client that a C# test plays, over a simulated link.
//
//	lockstep [-rtt 100ms] [-jitter 10ms] [-loss 0.05]
//
// It reads one order a line, and answers only "run".
//
//	dial                  connects the client
//	send CHANNEL HEX      sends one of its batches
//	run NANOSECONDS       lets time pass, and prints "CHANNEL HEX" for each batch that has arrived and then an empty line
//	apply EFFECT NET_ID   has the server apply an effect
//	rival                 adds a second player
//	walk X Z              has the rival walk
//	cast ABILITY X Z      has the rival cast in a direction
package main

import (
	"bufio"
	"embed"
	"errors"
	"flag"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

//go:embed game.yaml
var files embed.FS

func main() {
	var link sim.Link
	flag.DurationVar(&link.RoundTrip, "rtt", 0, "the round trip")
	flag.DurationVar(&link.Jitter, "jitter", 0, "the most that is added in each direction")
	flag.Float64Var(&link.Loss, "loss", 0, "the share of datagrams that are lost")
	flag.Parse()
	if err := serve(link); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type stage struct {
	*sim.Sim
	link  sim.Link
	wire  *sim.Wire
	rival *sim.Client
	out   *bufio.Writer
}

func serve(link sim.Link) error {
	game, err := ruleset.Load(files)
	if err != nil {
		return err
	}
	s := &stage{link: link, out: bufio.NewWriter(os.Stdout)}
	if s.Sim, err = sim.New(server.Config{Game: game, Grace: 10 * time.Second}, 1); err != nil {
		return err
	}
	orders := bufio.NewScanner(os.Stdin)
	for orders.Scan() {
		order, arguments, _ := strings.Cut(orders.Text(), " ")
		if err := s.obey(order, arguments); err != nil {
			return fmt.Errorf("%s: %w", order, err)
		}
	}
	return orders.Err()
}

func (s *stage) obey(order, arguments string) error {
	switch order {
	case "dial":
		s.wire = s.Connect(s.link, s.Server.Accept, func(mirrorproto.Conn) mirrorproto.Handler { return s })
		return nil
	case "send":
		var channel mirrorproto.Channel
		var batch []byte
		_, err := fmt.Sscanf(arguments, "%d %x", &channel, &batch)
		return errors.Join(err, s.wire.Up.Send(channel, batch))
	case "run":
		var length time.Duration
		_, err := fmt.Sscan(arguments, &length)
		return errors.Join(err, s.Run(length), s.out.WriteByte('\n'), s.out.Flush())
	case "apply":
		var a gas.Application
		_, err := fmt.Sscan(arguments, &a.Effect, &a.Target)
		return errors.Join(err, s.World().Apply(a))
	case "rival":
		s.rival = s.Join(sim.Link{}, client.Options{})
		return nil
	case "walk":
		direction, err := parseDirection(arguments)
		return errors.Join(err, s.rival.Walk(direction, gas.Vec{}))
	case "cast":
		ability, aim, _ := strings.Cut(arguments, " ")
		direction, err := parseDirection(aim)
		_, refusal := s.rival.Activate(ability, gas.Target{Direction: direction})
		return errors.Join(err, refusal)
	}
	return errors.New("there is no such order")
}

func parseDirection(text string) (gas.Vec, error) {
	var x, z int64
	_, err := fmt.Sscan(text, &x, &z)
	return gas.Vec{X: attributes.FromInt(x), Z: attributes.FromInt(z)}, err
}

func (s *stage) Receive(channel mirrorproto.Channel, batch []byte) {
	fmt.Fprintf(s.out, "%d %x\n", channel, batch)
}

// Closed leaves it to the next batch that the test sends to fail.
func (s *stage) Closed(error) {}
