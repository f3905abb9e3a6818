//go:build unix

package main

import (
	"slices"
	"sync"
	"time"
)

// report is the bots' figures by name, which tools/load reads.
type report map[string]float64

var totals = struct {
	sync.Mutex
	counts   report
	verdicts []time.Duration
}{counts: report{}}

func count(name string, n int) {
	totals.Lock()
	defer totals.Unlock()
	totals.counts[name] += float64(n)
}

func countVerdict(took time.Duration) {
	totals.Lock()
	defer totals.Unlock()
	totals.verdicts = append(totals.verdicts, took)
	totals.counts["verdicts"]++
	totals.counts["verdict seconds"] += took.Seconds()
}

// takeReport returns the figures since its last call.
func takeReport() report {
	totals.Lock()
	defer totals.Unlock()
	counts, verdicts := totals.counts, totals.verdicts
	totals.counts, totals.verdicts = report{}, nil
	if len(verdicts) > 0 {
		slices.Sort(verdicts)
		counts["median verdict"] = verdicts[len(verdicts)/2].Seconds()
	}
	return counts
}
