// Package sim runs the real server and real clients over seeded links, in
// virtual time, and checks every client against the server as they play.
package sim

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/internal/net/tap"
	"github.com/gasmirror/gasmirror/server"
)

// Sim is one room with its clients.
type Sim struct {
	*Net
	Server  *server.Server
	Room    *server.Room
	Clients []*Client
	// NoAudits keeps the audits' snapshots off the wire, for counting bytes.
	NoAudits bool
	// NoReplay spares the time that VerifyLog takes.
	NoReplay bool
	// FlawedGame says that the game may hold a loop, or a formula with no value, which the server warns of.
	FlawedGame bool
	// Tap, if set, gives each client that joins a tap.
	Tap func(*Client) tap.Tap

	seed      uint64
	config    server.Config // as given
	rules     *gas.Rules
	oracle    *oracle
	verdicts  verdicts
	overranAt gas.Tick // the latest tick that a limit cut short
	err       error
	log       bytes.Buffer
	verified  int // bytes of the log
}

// New starts a server with the given configuration, on a virtual clock and with seeded randomness.
func New(config server.Config, seed uint64) (*Sim, error) {
	s := &Sim{Net: NewNet(seed), seed: seed, config: config, rules: config.Game.Rules, oracle: newOracle(&config), verdicts: verdicts{}}
	s.oracle.hidesSizes = s.hasHiddenSize
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	config.Clock, config.Random = s.Now, rand.NewChaCha8(key)
	warnings := slog.NewTextHandler(logWatcher{sim: s}, &slog.HandlerOptions{Level: slog.LevelWarn})
	config.Logger = cmp.Or(config.Logger, slog.New(warnings))
	config.Hooks.Tick = func(r *server.Room, events []gas.Event) {
		if s.config.Hooks.Tick != nil {
			s.config.Hooks.Tick(r, events)
		}
		if r == s.Room {
			s.record(events)
		}
	}
	var err error
	if s.Server, err = server.New(config); err != nil {
		return nil, err
	}
	if s.Room, err = s.Server.OpenRoom("sim"); err != nil {
		return nil, err
	}
	s.tickAt(1)
	return s, watch.Copy(s.Room, &s.log)
}

// record keeps what the clients are later held to.
func (s *Sim) record(events []gas.Event) {
	if err := s.oracle.record(s.Room); err != nil {
		s.failf("%v", err)
	}
	for i := range events {
		switch ev := &events[i]; {
		case ev.Kind == gas.Overrun:
			s.overranAt = s.World().Tick()
		case isVerdict(ev) && !s.verdicts.give(ev):
			s.failf("request %v has had a verdict before", ev.GUID)
		}
	}
}

func (s *Sim) tickAt(tick gas.Tick) {
	s.At(s.rules.Duration(tick), func() {
		s.Server.Advance()
		s.tickAt(tick + 1)
	})
}

// ExpectDelays tells the checks that Go code will put updates off, in ways that the settings of its entities do not show.
func (s *Sim) ExpectDelays() { s.oracle.Paced, s.oracle.putOffByGo = true, true }

// World returns the room's world. Between runs, the caller may read it and queue inputs.
func (s *Sim) World() *gas.World { return s.Room.World() }

// Run lets time pass. It returns the first check that failed, with the seed.
func (s *Sim) Run(d time.Duration) error {
	if s.err == nil {
		s.RunUntil(s.Now()+d, func() bool { return s.err != nil })
	}
	return s.err
}

// Halt makes Run and Settle return an error, and lets no more time pass.
func (s *Sim) Halt() { s.failf("halted") }

// Settle stops the bots, lifts the stalls, lets outages end and waits. Then every request must
// have had its verdict, every client must pass an audit, and the log must verify.
func (s *Sim) Settle() error {
	var wait time.Duration
	for _, c := range s.Clients {
		c.Bot, c.Wire.StallEvery = nil, 0
		wait = max(wait, 2*(c.Wire.RoundTrip+c.Wire.Jitter+c.Wire.StallFor))
	}
	wait += 2500 * time.Millisecond
	for end := s.Now() + s.config.Grace; s.Now() < end && slices.ContainsFunc(s.Clients, (*Client).cutOff); {
		if err := s.Run(100 * time.Millisecond); err != nil {
			return err
		}
	}
	if err := s.Run(wait); err != nil {
		return err
	}
	for _, c := range s.Clients {
		if !c.left {
			c.checkSettled()
		}
	}
	return s.VerifyLog()
}

func (s *Sim) failf(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("seed %d, at %v, server tick %d: %s", s.seed, s.Now(), s.World().Tick(), fmt.Sprintf(format, args...))
	}
}
