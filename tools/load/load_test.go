package main

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The runs are too short and the machine too busy for their speeds to mean anything, so they may have faults.
func TestBotsPlayOnEachTransportAndLeaveNoGoroutine(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
	var out strings.Builder
	b := &bench{out: &out}
	require.NoError(t, b.parse(strings.Fields("-clients 10 -rounds 1 -settle 100ms -window 600ms -soak 2s")))
	builds, err := buildAll(t.Context(), t.TempDir(), "")
	require.NoError(t, err)
	for _, transport := range b.transports {
		out.Reset()
		require.NoError(t, b.compare(t.Context(), builds, workload{transport, 10}))
		for _, row := range []string{"bytes/s to a client", "bytes/s from a client", "median verdict, ms", "% of casts accepted"} {
			assert.Regexp(t, row+` +[1-9]`, out.String())
		}
	}

	b.transports, b.faults = []string{"ws"}, nil // killed KCP bots would take ten seconds to time out
	require.NoError(t, b.runSoak(t.Context(), builds[0]))
	assert.Regexp(t, `(?m)^[1-9]\d+ joins`, out.String())
	assert.NotContains(t, b.faults, errors.New("goroutines were left"))
}

func TestALoadThatIsShortOrUnequalIsAFault(t *testing.T) {
	newSample := func() *sample {
		return &sample{seconds: 1, workload: workload{clients: 1}, counts: map[string]float64{
			"frames": 60, "casts": 2, "accepted": 2, "bytes up": 2000, "datagrams up": 100,
		}}
	}
	for count, want := range map[string]string{
		"nothing":      "",
		"frames":       "other: % of frames run is 90.00, not 100",
		"casts":        "other: casts/s of a bot is 1.80, not 2",
		"accepted":     "other: % of casts accepted is 90.00, not 100",
		"bytes up":     "the loads differ in bytes/s from a client",
		"datagrams up": "the loads differ in datagrams/s from a client",
	} {
		b, spoiled := &bench{out: io.Discard}, newSample()
		spoiled.counts[count] *= 0.9
		require.NoError(t, b.tabulate(workload{}, []build{{}, {name: "other"}}, [][]*sample{{newSample()}, {spoiled}}))
		if want == "" {
			assert.Empty(t, b.faults)
		} else {
			assert.ErrorContains(t, errors.Join(b.faults...), want)
		}
	}
}
