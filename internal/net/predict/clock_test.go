package predict

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

func TestTickForRoundsUp(t *testing.T) {
	c := clock{rate: 50, tick: 100, at: time.Hour}
	for since, want := range map[time.Duration]core.Tick{
		0: 100, 1: 101, 20 * time.Millisecond: 101, 20*time.Millisecond + 1: 102, 24 * time.Hour: 100 + 24*3600*50,
	} {
		assert.Equal(t, want, c.tickFor(time.Hour+since), since)
	}
}

func TestAStallRaisesTheMarginOnce(t *testing.T) {
	c := clock{rate: 50}
	for seq := range uint64(10) {
		c.steer(seq+1, 10, -20)
	}
	assert.Equal(t, 20*time.Millisecond, c.margin)
}

func TestTheMarginIsCappedAndReturnsToZero(t *testing.T) {
	c := clock{rate: 50}
	var seq uint64
	verdicts := func(n int, early core.Tick) time.Duration {
		for range n {
			seq++
			c.steer(seq, seq, early)
		}
		return c.margin
	}
	assert.Equal(t, maxMargin, verdicts(30, -1))
	verdicts(calmVerdicts-1, 1)
	verdicts(1, 0)
	assert.Equal(t, maxMargin, verdicts(calmVerdicts-1, 1), "one just in time starts the count again")
	assert.Equal(t, maxMargin-10*time.Millisecond, verdicts(1, 1))
	assert.Zero(t, verdicts(30*calmVerdicts, 1))
}
