package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"text/tabwriter"
)

// loadTolerance is the share by which the bots may miss the workload, or differ between two builds.
const loadTolerance = 0.05

// figure is a row of the results.
type figure struct {
	name, verb string
	of         func(*sample) float64
	load       bool    // it describes what the bots do, so two builds must agree on it
	nominal    float64 // what the workload asks for, if anything
}

func perClient(count string) func(*sample) float64 {
	return func(s *sample) float64 { return s.rate(count) }
}

// perLead is for what only the bots that stay whole clients count.
func perLead(count string) func(*sample) float64 {
	return func(s *sample) float64 { return s.counts[count] / s.counts["lead frames"] * s.rate("frames") }
}

func quotient(count, total string, scale float64) func(*sample) float64 {
	return func(s *sample) float64 { return scale * s.counts[count] / s.counts[total] }
}

func framesRun(s *sample) float64 { return 100 * s.rate("frames") / float64(s.frameRate()) }

var figures = []figure{
	{name: "cores", verb: "%.4f", of: func(s *sample) float64 { return s.server.seconds / s.seconds }},
	{name: "wake-ups a second", verb: "%.0f", of: func(s *sample) float64 { return s.server.wakeUps / s.seconds }},
	{name: "KB a client", verb: "%.1f", of: func(s *sample) float64 { return s.grown / float64(s.clients) / 1000 }},
	{name: "median verdict, ms", verb: "%.1f", of: func(s *sample) float64 { return 1000 * s.counts["median verdict"] }},
	{name: "mean verdict, ms", verb: "%.1f", of: quotient("verdict seconds", "verdicts", 1000)},
	{name: "bytes/s to a client", verb: "%.0f", of: perClient("bytes down")},
	{name: "  of abilities", verb: "%.0f", of: perLead("ability bytes down")},
	{name: "bytes/s from a client", verb: "%.0f", of: perClient("bytes up"), load: true},
	{name: "  of abilities", verb: "%.0f", of: perLead("ability bytes up")},
	{name: "datagrams/s to a client", verb: "%.1f", of: perClient("datagrams down")},
	{name: "datagrams/s from a client", verb: "%.1f", of: perClient("datagrams up"), load: true},
	{name: "% of frames run", verb: "%.1f", of: framesRun, load: true, nominal: 100},
	{name: "casts/s of a bot", verb: "%.2f", of: perClient("casts"), load: true, nominal: 2},
	{name: "% of casts accepted", verb: "%.1f", of: quotient("accepted", "casts", 100), load: true, nominal: 100},
	{name: "the bots' cores", verb: "%.2f", of: func(s *sample) float64 { return s.bots.seconds / s.seconds }},
}

// compare measures the builds in turns, so that a busy spell of the machine weighs on them alike.
func (b *bench) compare(ctx context.Context, builds []build, w workload) error {
	samples := make([][]*sample, len(builds))
	for range b.rounds {
		for i, programs := range builds {
			s, err := b.measure(ctx, programs, w, i == 0)
			if err != nil {
				return fmt.Errorf("%v: %w", w, err)
			}
			samples[i] = append(samples[i], s)
		}
	}
	return b.tabulate(w, builds, samples)
}

// tabulate prints each build's figures and their ratios, and checks the load.
func (b *bench) tabulate(w workload, builds []build, samples [][]*sample) error {
	table := tabwriter.NewWriter(b.out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\n%v", w)
	for _, programs := range builds {
		fmt.Fprintf(table, "\t%s", programs.name)
	}
	if len(builds) > 1 {
		fmt.Fprint(table, "\tratio")
	}
	for _, f := range figures {
		notMeasured := f.of(samples[0][0]) == 0 && f.nominal == 0
		if notMeasured {
			continue
		}
		fmt.Fprintf(table, "\n%s", f.name)
		for i, programs := range builds {
			values := spreadOf(len(samples[i]), func(round int) float64 { return f.of(samples[i][round]) })
			fmt.Fprintf(table, "\t%s", values.format(f.verb))
			if f.nominal > 0 && !isNearOne(values.median()/f.nominal) {
				b.fault("%v, %s: %s is %.2f, not %v", w, programs.name, f.name, values.median(), f.nominal)
			}
		}
		if len(builds) > 1 {
			ratios := spreadOf(len(samples[0]), func(round int) float64 { return f.of(samples[0][round]) / f.of(samples[1][round]) })
			fmt.Fprintf(table, "\t%s", ratios.format("%.3f"))
			if f.load && !isNearOne(ratios.median()) {
				b.fault("%v: the loads differ in %s", w, f.name)
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

func isNearOne(ratio float64) bool { return math.Abs(ratio-1) <= loadTolerance }

// spread is one figure of each round, in order of size.
type spread []float64

func spreadOf(rounds int, value func(round int) float64) spread {
	s := make(spread, rounds)
	for round := range s {
		s[round] = value(round)
	}
	slices.Sort(s)
	return s
}

func (s spread) median() float64 { return (s[(len(s)-1)/2] + s[len(s)/2]) / 2 }

// format gives the median, with the least and the most.
func (s spread) format(verb string) string {
	return fmt.Sprintf(verb+" ("+verb+" to "+verb+")", s.median(), s[0], s[len(s)-1])
}
