package limit

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// wrongGuesses returns how many an address gets without waiting.
func wrongGuesses(g *Guesses, address string, now time.Duration) (n int) {
	for ; ; n++ {
		turn, err := g.Begin(address, now, 0)
		if err != nil {
			return n
		}
		g.End(turn, false)
	}
}

func TestGuessesAreCountedByHousehold(t *testing.T) {
	g := &Guesses{PerMinute: 3}
	for _, pair := range [][2]string{
		{"192.0.2.1:1", "[::ffff:192.0.2.1]:2"}, {"[2001:db8::1]:1", "[2001:db8::2]:1"}, {"127.0.0.1:1", "127.0.0.1:2"}, {"steam:1", "steam:1"},
	} {
		assert.Equal(t, 3, wrongGuesses(g, pair[0], 0), pair[0])
		assert.Zero(t, wrongGuesses(g, pair[1], 0), pair[1])
	}
	assert.Equal(t, 1, wrongGuesses(g, "192.0.2.1:1", 20*time.Second))
}

func TestGuessesThatWereCheckedTogetherArePaidForLater(t *testing.T) {
	g := &Guesses{PerMinute: 3}
	var turns []Turn
	for range 30 {
		turn, err := g.Begin("192.0.2.1:1", 0, 0)
		require.NoError(t, err)
		turns = append(turns, turn)
	}
	for _, turn := range turns {
		g.End(turn, false)
	}
	turn, err := g.Begin("192.0.2.1:1", 0, time.Minute)
	assert.Equal(t, GuessRate, KindOf(err))
	assert.Equal(t, 28*20*time.Second, turn.At)
}

func TestARightGuessForgivesNoWrongOne(t *testing.T) {
	g := &Guesses{PerMinute: 3}
	for _, right := range []bool{false, true, false, true} {
		turn, err := g.Begin("192.0.2.1:1", 0, 0)
		require.NoError(t, err)
		g.End(turn, right)
	}
	assert.Equal(t, 1, wrongGuesses(g, "192.0.2.1:1", 0))
}

func TestAFloodOfGuessersIsBoundedAndLocksNobodyOut(t *testing.T) {
	g := &Guesses{PerMinute: 1}
	for i := range maxGuessers + 1000 {
		require.Equal(t, 1, wrongGuesses(g, fmt.Sprint("guesser ", i), 0))
	}
	assert.Len(t, g.wrong, maxGuessers)
	wrongGuesses(g, "192.0.2.1:1", time.Minute)
	assert.Len(t, g.wrong, 1)
}
