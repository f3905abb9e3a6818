package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"
)

const (
	soakSamples = 20
	// soakRoom leaves a room's other seats to those who dropped, during their grace.
	soakRoom = 5
	// maxGrowth bounds the last quarter's memory over the second's. The first is the warm-up.
	maxGrowth = 1.1
)

// soak has bots on both transports come and go, each staying for a thirtieth of it on average.
func (b *bench) soak(ctx context.Context) error {
	b.say("\nsoak: %d bots for %v", b.bots, b.soakTime)
	stay := b.soakTime / 30
	server, err := b.startServer(ctx, "--grace", (stay / 8).String())
	if err != nil {
		return err
	}
	defer server.kill()
	p := probe{ctx: ctx}
	before := p.goroutines(server)
	c := newCrowd(ctx)
	defer c.stop()
	for slot := range b.bots {
		c.running.Go(func() { c.comeAndGo(server, slot, stay) })
		time.Sleep(joinInterval)
	}
	var resident, live [4]float64 // the mean of each quarter
	for i := range soakSamples {
		if err := c.pause(b.soakTime / soakSamples); err != nil {
			return err
		}
		resident[4*i/soakSamples] += p.resident(server.pid()) / 1e6 * 4 / soakSamples
		live[4*i/soakSamples] += p.live(server) / 1e6 * 4 / soakSamples
	}
	c.stop()
	after := p.goroutines(server)
	for deadline := time.Now().Add(stay + patience); after > before && time.Now().Before(deadline); after = p.goroutines(server) {
		time.Sleep(100 * time.Millisecond)
	}
	if p.err != nil {
		return p.err
	}
	b.check(c.counts[joins].Load() > int64(b.bots), "joins", "%d", c.counts[joins].Load())
	b.check(resident[3] <= maxGrowth*resident[1], "MB resident, by quarter", "%.1f", resident)
	b.check(live[3] <= maxGrowth*live[1], "MB heap and stacks", "%.1f", live)
	b.check(after <= before, "goroutines", "%d before, %d after", before, after)
	return nil
}

// comeAndGo keeps one place filled. Half the rooms last for the whole soak, and the rest are replaced.
func (c *crowd) comeAndGo(server *process, slot int, stay time.Duration) {
	random := rand.New(rand.NewPCG(uint64(slot), 0))
	for c.ctx.Err() == nil {
		room := fmt.Sprint("soak-", slot/soakRoom)
		if slot/soakRoom%2 == 1 {
			room += fmt.Sprint("-", int(c.now()/(3*stay)))
		}
		p, err := c.newPlayer(c.ctx, server.urls[transports[slot%len(transports)]], random.IntN(1<<30), room, nil)
		if err != nil {
			c.fail(err)
			return
		}
		c.play(p, scatter(slot), c.now()+stay/2+time.Duration(random.Int64N(int64(stay))))
		if random.IntN(4) == 0 {
			p.Close() // only the transport, with no goodbye, so that its entity waits out the grace
		}
		p.leave()
	}
}
