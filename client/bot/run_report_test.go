package bot

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

func TestTallyFigures(t *testing.T) {
	tally := newTally(2)
	assert.Equal(t, Report{Bots: 2, Rejected: map[string]int{}, Matches: []Match{}}, tally.snapshot())

	for ms := range time.Duration(200) {
		tally.verdict(&gas.Event{Kind: gas.Accepted}, (ms+1)*time.Millisecond)
	}
	joining := client.Stats{Received: 5000, Sent: 50, AbilityReceived: 4000, AbilitySent: 40}
	tally.traffic(joining, client.Stats{Received: 5400, Sent: 250, AbilityReceived: 4100, AbilitySent: 50}, 3*time.Second)
	tally.traffic(joining, joining, time.Second)

	r := tally.snapshot()
	assert.Equal(t, Latency{Median: 100, P99: 198}, r.VerdictMillis)
	assert.Equal(t, Traffic{Received: 100, Sent: 50, AbilityReceived: 25, AbilitySent: 2.5}, r.BytesPerSecond)
	assert.InDelta(t, 3, r.Seconds, 0)
}
