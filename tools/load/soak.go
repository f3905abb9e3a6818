package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

const (
	samplesInQuarter = 5
	// maxGrowth bounds the last quarter's memory over the second's. The first is the warm-up.
	maxGrowth = 1.1
	// maxWindDown covers the transports' timeouts, once the bots have gone without a word.
	maxWindDown = 30 * time.Second
)

// runSoak has the first number of clients come and go, each staying for about a thirtieth of the time.
func (b *bench) runSoak(ctx context.Context, programs build) error {
	stay := b.soak / 30
	server, err := programs.startServer(ctx, "--grace", (stay / 8).String(), "--console-level", "error") // drops are expected
	if err != nil {
		return err
	}
	defer server.kill()
	p := probe{ctx: ctx}
	before := p.goroutines(server)

	args := []string{"-stay", stay.String()}
	for _, transport := range b.transports {
		args = append(args, server.urls[transport])
	}
	bots, err := programs.startBots(ctx, workload{clients: b.clients[0]}, args...)
	if err != nil {
		return err
	}
	var megabytes [4]float64 // the mean of each quarter
	for i := range len(megabytes) * samplesInQuarter {
		p.keep(pause(ctx, b.soak/4/samplesInQuarter))
		megabytes[i/samplesInQuarter] += p.live(server) / 1e6 / samplesInQuarter
	}
	counts, err := bots.report()
	bots.kill()

	after := p.goroutines(server)
	for start := time.Now(); after > before && time.Since(start) < maxWindDown+stay; {
		p.keep(pause(ctx, 100*time.Millisecond))
		after = p.goroutines(server)
	}
	fmt.Fprintf(b.out, "%.0f joins\nMB of heap and stacks, by quarter: %.1f\n", counts["joins"], megabytes)
	fmt.Fprintf(b.out, "goroutines: %d before, %d after\n", before, after)
	if megabytes[3] > maxGrowth*megabytes[1] {
		b.fault("memory grew")
	}
	if after > before {
		b.fault("goroutines were left")
	}
	return errors.Join(err, p.err)
}
