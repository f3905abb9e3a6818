package bot

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

const (
	// joinInterval and maxJoining keep a crowd from overflowing the server's accept queue.
	joinInterval = 4 * time.Millisecond
	maxJoining   = 64
	// warmUp lets news of the last join reach everyone before bytes are counted.
	warmUp           = 200 * time.Millisecond
	progressInterval = 250 * time.Millisecond
	defaultTimeout   = 10 * time.Second
	forever          = time.Duration(math.MaxInt64)
)

// Config describes a crowd for [Run].
type Config struct {
	// URL is the server's address, as for [client.Dial].
	URL  string
	Bots int
	// Duration is how long they play once all have joined. 0 plays until the context ends.
	Duration time.Duration
	// Matches, if not 0, has each bot stop sooner, once it has seen that many end.
	Matches int
	// Style is how each plays. Every bot derives a seed of its own from Style.Seed, for its link too.
	Style Style
	// Room is the room that all join. If it is empty, they fill the server's rooms in turn.
	Room string
	// Units are handed out to the bots in turn. With none, they spread over the game's player units.
	Units []string
	// Teams are handed out likewise. With none, the server chooses.
	Teams        []string
	NoPrediction bool
	// Login, if set, puts a bot's credentials in its options just before it connects.
	// Bots count from 0, and calls may overlap.
	Login func(bot int, options *client.Options) error
	// Link is each bot's added delay and loss. Its Seed is not used.
	Link client.Link
	// Timeout bounds each wait for the server: to join, for more of a level, for the last verdicts and
	// for the snapshot. The default is 10 s plus ten times the link's delay.
	Timeout time.Duration
	// Progress, if set, is called a few times a second on Run's goroutine.
	Progress func(Progress)
}

// Phase is a stage of a [Run].
type Phase string

// The phases, in order.
const (
	Joining  Phase = "joining"
	Playing  Phase = "playing"
	Checking Phase = "checking"
)

// Progress is the state of a [Run] so far.
type Progress struct {
	Phase Phase
	// Elapsed is the time spent in this phase.
	Elapsed time.Duration
	// Report has the counts so far. Its byte rates come once play has ended.
	Report Report
}

func (c *Config) check() error {
	switch {
	case c.Bots < 1:
		return errors.New("Config.Bots must be at least 1")
	case c.Duration < 0:
		return errors.New("Config.Duration is negative")
	case c.Matches < 0:
		return errors.New("Config.Matches is negative")
	case c.Timeout < 0:
		return errors.New("Config.Timeout is negative")
	case !(c.Style.Rate >= 0):
		return errors.New("Config.Style.Rate must be at least 0")
	}
	return nil
}

// farewell is how long a transport gets to send a goodbye.
const farewell = 50 * time.Millisecond

// crowd is what the bots of one Run share.
type crowd struct {
	config Config
	tally  *tally

	started, stopped, dismissed atomic.Bool
	// checking counts the bots that have yet to finish their check, and connected those that have yet to leave.
	checking, connected sync.WaitGroup
}

// Run joins a crowd of bots to a server and lets them play. Then they stop
// casting, wait for their verdicts, and compare their state with a fresh snapshot.
//
// A bot whose room comes to its normal end makes that check against the room's last state.
//
// The end of ctx cuts joining and play short, but the bots still make that
// check. Run fails only if the configuration is wrong or the first bot cannot
// join. Later faults are in the report: see [Report.OK].
func Run(ctx context.Context, config Config) (Report, error) {
	c := &crowd{config: config, tally: newTally(config.Bots)}
	if err := config.check(); err != nil {
		return c.tally.snapshot(), err
	}
	if config.Timeout == 0 {
		c.config.Timeout = defaultTimeout + 10*(config.Link.Latency+config.Link.Jitter)
	}
	// The first bot goes alone, to fetch the rules and levels for all.
	rules, err := c.join(ctx, 0, nil)
	if err != nil {
		return c.tally.snapshot(), err
	}
	c.during(Joining, func() {
		c.joinRest(ctx, rules)
		pause(ctx, warmUp+config.Link.Jitter)
	})
	c.started.Store(true)
	c.during(Playing, func() { c.awaitEnd(ctx) })
	c.stopped.Store(true)
	c.during(Checking, c.checking.Wait)
	// Nobody leaves earlier, so that each is checked against a full room.
	c.dismissed.Store(true)
	c.connected.Wait()
	// If the program exited with the goodbyes on their way, the server would keep each seat for its grace.
	time.Sleep(farewell + config.Link.Latency/2 + config.Link.Jitter)
	return c.tally.snapshot(), nil
}

// during runs work and reports progress until it returns.
func (c *crowd) during(phase Phase, work func()) {
	if c.config.Progress == nil {
		work()
		return
	}
	began, done := time.Now(), make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	for {
		c.config.Progress(Progress{Phase: phase, Elapsed: time.Since(began), Report: c.tally.snapshot()})
		select {
		case <-done:
			return
		case <-ticker.C:
		}
	}
}

func (c *crowd) joinRest(ctx context.Context, rules *gas.Rules) {
	var joining sync.WaitGroup
	slots := make(chan struct{}, maxJoining)
	for i := 1; i < c.config.Bots && pause(ctx, joinInterval); i++ {
		slots <- struct{}{}
		joining.Go(func() {
			// The tally has any error.
			_, _ = c.join(ctx, i, rules)
			<-slots
		})
	}
	joining.Wait()
}

// join connects one bot and starts its goroutine. It returns the game's rules.
func (c *crowd) join(ctx context.Context, index int, rules *gas.Rules) (*gas.Rules, error) {
	style := c.config.Style
	// The odd multiplier keeps runs with neighbouring seeds from sharing bots.
	style.Seed = style.Seed*0x9e3779b97f4a7c15 + uint64(index)
	options := client.Options{
		Room: c.config.Room, Unit: cmp.Or(inTurn(c.config.Units, index), client.AnyUnit), Team: inTurn(c.config.Teams, index),
		NoPrediction: c.config.NoPrediction, AuditAtEnd: true, Rules: rules, Link: c.config.Link,
	}
	options.Link.Seed = style.Seed
	limited, cancel := withPatience(ctx, c.config.Timeout)
	defer cancel()
	conn, err := c.dial(limited, index, options)
	if err != nil {
		if ctx.Err() == nil {
			if limited.expired() && !errors.Is(err, client.ErrNoPlayer) {
				err = fmt.Errorf("no answer within %v: %w", c.config.Timeout, err)
			}
			c.tally.fault(&c.tally.report.JoinFailures, 1, index, err.Error())
		}
		return nil, err
	}
	rules = conn.View().Rules()
	if c.config.Matches > 0 && !hasMatch(rules) {
		conn.Close()
		c.tally.fault(&c.tally.report.JoinFailures, 1, index, errNoMatch.Error())
		return nil, errNoMatch
	}
	c.tally.add(&c.tally.report.Joined, 1)
	c.checking.Add(1)
	c.connected.Go(newMember(c, index, conn, style).run)
	return rules, nil
}

// inTurn returns a bot's share of the choices, or "" if there are none.
func inTurn(choices []string, index int) string {
	if len(choices) == 0 {
		return ""
	}
	return choices[index%len(choices)]
}

func (c *crowd) dial(ctx *patience, index int, options client.Options) (*client.Client, error) {
	if c.config.Login != nil {
		if err := c.config.Login(index, &options); err != nil {
			return nil, err
		}
	}
	own := options.Downloading
	options.Downloading = func(received, total int64) {
		ctx.renew()
		if own != nil {
			own(received, total)
		}
	}
	return client.Dial(ctx, c.config.URL, options)
}

// awaitEnd returns when the time is up, ctx ends, or every bot is done.
func (c *crowd) awaitEnd(ctx context.Context) {
	ctx, allGone := context.WithCancel(ctx)
	go func() {
		defer allGone()
		c.checking.Wait()
	}()
	pause(ctx, cmp.Or(c.config.Duration, forever))
}

// pause reports whether the time passed before ctx ended.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
