package burst

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnAllowanceLastsUntilTheOutboxHasDrained(t *testing.T) {
	const usual = 160
	var a Allowance
	assert.Equal(t, usual, a.Limit(usual, 150, 10))
	assert.False(t, a.Lasts(usual, 150), "a full outbox is no burst")

	a.Announce(1000)
	assert.Equal(t, usual+4000, a.Limit(usual, 0, 500))
	assert.Equal(t, usual+4000, a.Limit(usual, 0, 500), "the socket took the first half at once")
	for range 10 {
		a.Announce(300)
		assert.Equal(t, usual+4000, a.Limit(usual, 500, 300), "further bursts do not add up")
	}
	assert.Equal(t, usual+4000, a.Limit(usual, 11, 1))
	assert.Equal(t, usual, a.Limit(usual, 10, 1))
	assert.Equal(t, usual, a.Limit(usual, 150, 1))
}
