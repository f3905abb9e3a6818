//go:build unix

package main

import (
	"slices"
	"sync"
	"time"
)

var totals = struct {
	sync.Mutex
	counts   map[string]float64 // by the names that tools/load reads
	verdicts []time.Duration
}{counts: map[string]float64{}}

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
func takeReport() map[string]float64 {
	totals.Lock()
	defer totals.Unlock()
	counts, verdicts := totals.counts, totals.verdicts
	totals.counts, totals.verdicts = map[string]float64{}, nil
	if len(verdicts) > 0 {
		slices.Sort(verdicts)
		counts["median verdict"] = verdicts[len(verdicts)/2].Seconds()
	}
	return counts
}
