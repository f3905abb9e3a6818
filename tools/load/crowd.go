package main

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// joinInterval keeps a crowd from overflowing the server's accept queue.
const joinInterval = 2 * time.Millisecond

const maxLateFrames = 4

type count int

const (
	batchesUp count = iota
	bytesUp
	batchesDown
	bytesDown
	bodyBytes // of our messages, both ways
	frames
	timelyTicks
	joins
	counts
)

// crowd is the bots of one run. The first fault of any ends its context.
type crowd struct {
	ctx     context.Context
	fail    context.CancelCauseFunc
	began   time.Time
	running sync.WaitGroup
	counts  [counts]atomic.Int64
}

func newCrowd(ctx context.Context) *crowd {
	c := &crowd{began: time.Now()}
	c.ctx, c.fail = context.WithCancelCause(ctx)
	return c
}

func (c *crowd) add(what count, n int) { c.counts[what].Add(int64(n)) }

func (c *crowd) now() time.Duration { return time.Since(c.began) }

// pause waits, and returns the crowd's fault if it has one.
func (c *crowd) pause(d time.Duration) error {
	select {
	case <-time.After(d):
	case <-c.ctx.Done():
	}
	return context.Cause(c.ctx)
}

// stop waits until every bot has left.
func (c *crowd) stop() {
	c.fail(context.Canceled)
	c.running.Wait()
}

// play runs p's frames until the given time, at its own place in each tick, from 0 to 1.
// Real clients' frames are spread evenly too, and a burst would be cheaper for the server.
func (c *crowd) play(p *player, place float64, until time.Duration) {
	phase := time.Duration(place * float64(period))
	for due := -time.Second; c.ctx.Err() == nil && c.now() < until; due += period {
		// A frame that is a little late still runs, so that the server's load does not depend on the machine's.
		if now := c.now(); now-due > maxLateFrames*period {
			due = now + period - (now+period-phase)%period
		}
		time.Sleep(due - c.now())
		if err := p.live(); err != nil {
			c.fail(err)
		}
	}
}

// join starts n bots, and returns once all play. Their tapes are complete after stop.
func (c *crowd) join(url string, n int) ([]*tape, error) {
	tapes := make([]*tape, n)
	for i := range tapes {
		p, err := c.newPlayer(c.ctx, url, i, "", nil)
		if err != nil {
			return nil, err
		}
		tapes[i] = p.tape
		c.running.Go(func() {
			defer p.leave()
			c.play(p, scatter(i), forever)
		})
		early := time.Duration(i)*joinInterval - c.now()
		if early < -patience {
			return nil, fmt.Errorf("the machine was too busy to join more than %d of %d bots", i, n)
		}
		time.Sleep(early)
	}
	for deadline := c.now() + patience; c.counts[joins].Load() < int64(n); {
		if err := c.pause(period); err != nil {
			return nil, err
		} else if c.now() > deadline {
			return nil, fmt.Errorf("only %d of %d bots joined", c.counts[joins].Load(), n)
		}
	}
	return tapes, nil
}

// scatter spreads any run of numbers evenly from 0 to 1, by the golden ratio.
func scatter(i int) float64 { return float64(uint32(i)*2654435769) / (1 << 32) }

// replay connects a bot for each tape, in order. It winds them silently to the
// given time, calls start, and has them play the rest in real time.
func (c *crowd) replay(url string, tapes []*tape, from time.Duration, start func() error) error {
	begin := make(chan struct{})
	defer close(begin)
	var wound sync.WaitGroup
	for i, t := range tapes {
		p, err := c.newPlayer(c.ctx, url, i, "", t)
		if err == nil {
			err = p.Conn.Send(mirrorproto.Reliable, introduction(i))
		}
		if err != nil {
			c.fail(err)
			return err
		}
		wound.Add(1)
		c.running.Go(func() {
			defer p.leave()
			rest := t.frames
			for p.muted = true; len(rest) > 0 && rest[0].at < from; rest = rest[1:] {
				c.replayFrame(p, rest[0])
			}
			p.muted = false
			wound.Done()
			<-begin
			for ; len(rest) > 0 && c.ctx.Err() == nil; rest = rest[1:] {
				time.Sleep(rest[0].at - from - c.now())
				c.replayFrame(p, rest[0])
			}
			<-c.ctx.Done()
		})
	}
	wound.Wait()
	if err := start(); err != nil {
		c.fail(err)
		return err
	}
	c.began = time.Now()
	return nil
}

func (c *crowd) replayFrame(p *player, f frame) {
	if err := errors.Join(p.poll(), p.run(p.tape, f)); err != nil {
		c.fail(err)
	}
}
