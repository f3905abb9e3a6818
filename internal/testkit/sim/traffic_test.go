package sim_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
)

// traffic is per client and second.
type traffic struct {
	bodiesDown, bodiesUp, streamDown, streamUp float64
	casts, accepted, burns                     float64
	log                                        float64 // bytes, for the whole room
}

// referenceTraffic plays the reference workload: a room of ten, each casting twice a second.
func referenceTraffic(t testing.TB, length time.Duration) (per traffic) {
	s, err := sim.New(load(t, arena.Files), 1)
	require.NoError(t, err)
	s.NoAudits = true
	for i := range 10 {
		c := s.Join(sim.Link{RoundTrip: 60 * time.Millisecond, Jitter: 5 * time.Millisecond}, client.Options{FrameRate: 30})
		c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: 2, Seed: uint64(i)})
		require.NoError(t, s.Run(107*time.Millisecond))
	}
	require.NoError(t, s.Run(time.Second))

	share := 1 / length.Seconds() / float64(len(s.Clients))
	count := func(sign float64) {
		for _, c := range s.Clients {
			stats := c.Stats()
			per.bodiesDown += sign * share * float64(stats.AbilityReceived)
			per.bodiesUp += sign * share * float64(stats.AbilitySent)
			per.streamDown += sign * share * float64(stats.Received)
			per.streamUp += sign * share * float64(stats.Sent)
			per.casts += sign * share * float64(c.Tally.Requested)
			per.accepted += sign * share * float64(c.Tally.Accepted)
		}
	}
	count(-1)
	s.Clients[0].OnEvent = func(ev gas.Event) {
		if ev.Kind == gas.EffectApplied && ev.Name == "Burn" {
			per.burns += share
		}
	}
	require.NoError(t, s.Run(length))
	count(1)
	per.log = float64(len(s.Log())) / s.Now().Seconds()
	require.NoError(t, s.VerifyLog())
	return per
}

func TestTheReferenceWorkloadFitsTwoKilobitsASecond(t *testing.T) {
	per := referenceTraffic(t, 20*time.Second)
	assert.InDelta(t, 2, per.casts, 0.05)
	assert.GreaterOrEqual(t, per.accepted, 0.95*per.casts)
	assert.InDelta(t, per.casts/3, per.burns, 0.15)
	assert.LessOrEqual(t, per.bodiesDown+per.bodiesUp, 250.0)
	assert.LessOrEqual(t, per.log*3600, 5e6, "an hour's log")
}

func BenchmarkReferenceTraffic(b *testing.B) {
	var per traffic
	for b.Loop() {
		per = referenceTraffic(b, 5*time.Minute)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(per.bodiesDown, "body-B/s-down")
	b.ReportMetric(per.bodiesUp, "body-B/s-up")
	b.ReportMetric(per.streamDown, "stream-B/s-down")
	b.ReportMetric(per.streamUp, "stream-B/s-up")
	b.ReportMetric(per.casts, "casts/s")
	b.ReportMetric(100*per.accepted/per.casts, "%accepted")
}

func BenchmarkReferenceLog(b *testing.B) {
	var per traffic
	for b.Loop() {
		per = referenceTraffic(b, time.Hour)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(per.log*3600/1e6, "MB/hour")
	b.ReportMetric(100*per.accepted/per.casts, "%accepted")
}
