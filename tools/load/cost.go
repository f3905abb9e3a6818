package main

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// round is two runs in a row, so that the machine's mood weighs on them alike.
type round struct{ real, bare run }

func (b *bench) round(ctx context.Context, transport string) (r round, err error) {
	var rec recording
	if r.real, rec, err = b.runReal(ctx, transport, b.bots); err == nil {
		r.bare, err = b.runBare(ctx, transport, rec)
	}
	return r, err
}

// spread is one figure of each round, in order of size.
type spread []float64

func (s spread) median() float64 { return (s[(len(s)-1)/2] + s[len(s)/2]) / 2 }

func (s spread) format(verb string) string {
	return fmt.Sprintf(verb+" ("+verb+" to "+verb+")", s.median(), s[0], s[len(s)-1])
}

func (b *bench) cost(ctx context.Context, transport string) error {
	b.say("\n%s: %d bots, %d rounds of %v for each server", transport, b.bots, b.rounds, b.window)
	var rounds []round
	for i := range b.rounds {
		r, err := b.round(ctx, transport)
		if err != nil {
			return err
		}
		b.say("  round %d: %.3f cores, bare %.3f", i+1, r.real.cores, r.bare.cores)
		rounds = append(rounds, r)
	}
	b.judge(rounds)
	return nil
}

// judge prints each figure as the median of the rounds, with the least and the most.
func (b *bench) judge(rounds []round) {
	of := func(figure func(*round) float64) (s spread) {
		for i := range rounds {
			s = append(s, figure(&rounds[i]))
		}
		slices.Sort(s)
		return s
	}
	alike := func(name, verb string, tolerance float64, figure func(*run) float64) {
		apart := of(func(r *round) float64 { return 100 * math.Abs(figure(&r.bare)/figure(&r.real)-1) }).median()
		b.check(apart <= tolerance, name, verb+", bare "+verb+": %.1f%% apart, at most %v%%",
			of(func(r *round) float64 { return figure(&r.real) }).median(), of(func(r *round) float64 { return figure(&r.bare) }).median(), apart, tolerance)
	}
	alike("batches/s to a client", "%.1f", 2, func(r *run) float64 { return r.rates[batchesDown] })
	alike("batches/s from a client", "%.1f", 2, func(r *run) float64 { return r.rates[batchesUp] })
	alike("bytes/s to a client", "%.0f", 2, func(r *run) float64 { return r.rates[bytesDown] })
	alike("bytes/s from a client", "%.0f", 2, func(r *run) float64 { return r.rates[bytesUp] })
	alike("kernel packets/s a client", "%.1f", 10, func(r *run) float64 { return r.packets })
	alike("the bots' cores", "%.2f", 15, func(r *run) float64 { return r.botCores })

	b.say("       %-29s %s, bare %s", "cores",
		of(func(r *round) float64 { return r.real.cores }).format("%.3f"), of(func(r *round) float64 { return r.bare.cores }).format("%.3f"))
	atMost := func(name, verb string, limit float64, figure func(*round) float64) {
		s := of(figure)
		b.check(s.median() <= limit, name, "%s, at most %v", s.format(verb), limit)
	}
	atLeast := func(name string, limit float64, figure func(*round) float64) {
		s := of(func(r *round) float64 { return 100 * figure(r) })
		b.check(s.median() >= 100*limit, name, "%s, at least %.0f", s.format("%.1f"), 100*limit)
	}
	atMost("CPU over the bare server's", "%.3f", maxOverBare, func(r *round) float64 { return r.real.cores / r.bare.cores })
	atMost("KB a client, resident", "%.1f", maxKilobytes, func(r *round) float64 { return r.real.resident / 1000 })
	atMost("KB a client, heap and stacks", "%.1f", maxKilobytes, func(r *round) float64 { return r.real.live / 1000 })
	atMost("bytes/s of our bodies", "%.0f", maxBodyBytes, func(r *round) float64 { return r.real.rates[bodyBytes] })
	atLeast("% of two casts a second", minAccepted, func(r *round) float64 { return r.real.casts / castRate })
	atLeast("% of casts accepted", minAccepted, func(r *round) float64 { return r.real.acceptedShare() })
	atLeast("% of ticks on time", minTimely, func(r *round) float64 { return r.real.rates[timelyTicks] / tickRate })
	atLeast("% of the bots' frames run", minTimely, func(r *round) float64 { return r.real.rates[frames] / tickRate })
}

// search doubles the crowd until 30 Hz fails, and then halves the gap until it is within a tenth.
func (b *bench) search(ctx context.Context, transport string) error {
	b.say("\n%s: the most clients that hold %d Hz", transport, tickRate)
	most, failed := 0, 0
	for bots := b.bots; bots > most && (failed == 0 || failed-most > most/10); {
		r, _, err := b.runReal(ctx, transport, bots)
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err != nil:
			b.say("  %d: %v", bots, err)
		default:
			b.say("  %d: %.1f%% of ticks on time, %.1f%% of frames, %.1f%% accepted; server %.2f cores, bots %.2f", bots,
				100*r.rates[timelyTicks]/tickRate, 100*r.rates[frames]/tickRate, 100*r.acceptedShare(), r.cores, r.botCores)
		}
		if err == nil && r.held() && r.acceptedShare() >= minAccepted {
			most = bots
		} else {
			failed = bots
		}
		if bots = 2 * most; failed > 0 {
			bots = (most + failed) / 20 * 10
		}
	}
	b.check(most >= b.bots, "most clients", "%d, at least %d", most, b.bots)
	return nil
}
