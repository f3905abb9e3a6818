package main

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

func TestMain(m *testing.M) {
	if os.Getenv(bareVariable) != "" {
		main()
		return
	}
	m.Run()
}

// The run is too short and the machine too busy for its speeds to mean anything, so it may miss those.
func TestSmoke(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the benchmark reads /proc")
	}
	var out strings.Builder
	err := runAll(t.Context(), strings.Fields("-parts cost,soak -bots 10 -rounds 1 -settle 100ms -window 400ms -soak 3s"), &out)
	if !errors.Is(err, errMissed) {
		require.NoError(t, err, out.String())
	}
	for _, want := range []string{
		`(?s)ws: .*batches/s to a client +[1-9][\d.]+, bare [1-9].*kcp: .*batches/s to a client +[1-9][\d.]+, bare [1-9]`,
		`bytes/s from a client +[1-9]\d+, bare [1-9]`,
		`ok +goroutines`,
	} {
		assert.Regexp(t, want, out.String())
	}
}

func TestEachTargetCanBeMissed(t *testing.T) {
	good := run{cores: 0.5, botCores: 1, casts: 2, accepted: 2, packets: 60, resident: 39e3, live: 30e3, rates: [counts]float64{
		batchesUp: 30, bytesUp: 700, batchesDown: 30, bytesDown: 1000, bodyBytes: 200, frames: 30, timelyTicks: 30,
	}}
	for want, spoil := range map[string]func(*round){
		"":                             func(*round) {},
		"batches/s to a client":        func(r *round) { r.bare.rates[batchesDown] = 31 },
		"bytes/s from a client":        func(r *round) { r.bare.rates[bytesUp] = 600 },
		"the bots' cores":              func(r *round) { r.bare.botCores = 0.5 },
		"CPU over the bare server's":   func(r *round) { r.bare.cores = 0.39 },
		"KB a client, heap and stacks": func(r *round) { r.real.live = 41e3 },
		"bytes/s of our bodies":        func(r *round) { r.real.rates[bodyBytes] = 251 },
		"% of casts accepted":          func(r *round) { r.real.accepted = 1.8 },
		"% of two casts a second":      func(r *round) { r.real.casts, r.real.accepted = 1.8, 1.8 },
		"% of ticks on time":           func(r *round) { r.real.rates[timelyTicks] = 29 },
	} {
		b, r := &bench{out: io.Discard}, round{real: good, bare: good}
		spoil(&r)
		b.judge([]round{r})
		assert.Equal(t, want, strings.Join(b.misses, ";"))
	}
}

func TestScriptKeepsEachBatchInItsTick(t *testing.T) {
	const ahead = time.Minute // the server's clock, of the tapes'
	tapes := []*tape{{}, {}}
	for tick := range 4 {
		for client, tape := range tapes {
			at := time.Duration(tick)*period + time.Millisecond
			var w mirrorproto.Writer
			w.Float64((ahead + at).Seconds())
			w.Raw(make([]byte, tick))
			tape.add(at+time.Duration(client)*2*period, mirrorproto.Channel(client), w.Bytes())
		}
	}
	assert.Equal(t, [][]packet{
		{{Client: 0, Size: 10}, {Client: 1, Size: 10, Channel: mirrorproto.Unreliable}},
		{{Client: 0, Size: 11}, {Client: 1, Size: 11, Channel: mirrorproto.Unreliable}},
	}, script(tapes, 2*period+time.Millisecond))
}
