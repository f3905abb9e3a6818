package cooldowns

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
)

const second Tick = 30

var (
	strict = Tolerance{}
	tenth  = Tolerance{Share: attributes.One / 10}
)

func TestToleranceAddsItsPartsAndRoundsDown(t *testing.T) {
	assert.Equal(t, Tick(7), Tolerance{Ticks: 2, Share: tenth.Share}.Of(59))
}

func TestCooldownEndsOnItsTick(t *testing.T) {
	var c Cooldown
	assert.Zero(t, c.Wait(0, strict))
	c.Start(100, 2*second)
	assert.Equal(t, Tick(1), c.Wait(159, strict))
	assert.Zero(t, c.Wait(160, strict))
	assert.Equal(t, []Tick{60, 0, 0}, []Tick{c.Remaining(100), c.Remaining(160), c.Remaining(500)})
}

func TestChargesReturnOneAtATime(t *testing.T) {
	var c Charges
	c.Spend(0, 5*second)
	assert.Zero(t, c.Wait(second, 2, strict))
	c.Spend(second, 5*second)
	assert.Equal(t, 4*second, c.Wait(second, 2, strict))
	for now := second; now <= 11*second; now++ {
		c.Refill(now)
		require.Equal(t, int(now/(5*second)), c.Available(2), "tick %d", now)
	}
	assert.Zero(t, c.Next)
}

func TestEarlyCastStartsFromTheDueTick(t *testing.T) {
	var c Cooldown
	c.Start(100, 2*second)
	assert.Equal(t, Tick(1), c.Wait(158, Tolerance{Ticks: 1}))
	assert.Zero(t, c.Wait(159, Tolerance{Ticks: 1}))
	c.Start(159, 2*second)
	assert.Equal(t, Tick(220), c.End)
}

func TestToleranceIsGainedOnce(t *testing.T) {
	var c Cooldown
	casts := 0
	for now := range 600 * second {
		if c.Wait(now, tenth) == 0 {
			c.Start(now, 2*second)
			casts++
		}
	}
	assert.Equal(t, 301, casts)
}

func TestAskingEveryTickGainsAtMostOneTolerance(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		length, limit := Tick(1+r.IntN(90)), 1+r.IntN(4)
		tol := Tolerance{Ticks: Tick(r.IntN(8)), Share: attributes.Value(r.IntN(2 * attributes.Scale))}
		var cooldown Cooldown
		var charges Charges
		var casts, spent Tick
		for now := range 20 * second {
			for ; cooldown.Wait(now, tol) == 0; casts++ {
				cooldown.Start(now, length)
			}
			for ; charges.Wait(now, limit, tol) == 0; spent++ {
				charges.Spend(now, length)
			}
			if earned := (now + tol.Of(length)) / length; casts != 1+earned || spent != Tick(limit)+earned {
				t.Fatalf("length %d, limit %d, %+v: %d casts and %d charges by tick %d", length, limit, tol, casts, spent, now)
			}
		}
	}
}

func TestLateRefillsChangeNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	var eager, lazy Charges
	for now := range Tick(20000) {
		eager.Refill(now)
		wait := eager.Wait(now, 3, tenth)
		require.Equal(t, wait, lazy.Wait(now, 3, tenth), "tick %d", now)
		switch roll, amount := r.IntN(40), Tick(r.IntN(40)); {
		case roll == 0:
			eager.Shorten(now, amount-10)
			lazy.Shorten(now, amount-10)
		case roll < 3 && wait == 0:
			eager.Spend(now, amount)
			lazy.Spend(now, amount)
		default:
			continue
		}
		require.Equal(t, eager, lazy, "tick %d", now)
	}
}

func TestShortenCooldown(t *testing.T) {
	for _, c := range []struct{ now, by, end Tick }{
		{now: 10, by: 20, end: 40},
		{now: 10, by: 500, end: 10},
		{now: 10, by: -5, end: 65},
		{now: 60, by: -5, end: 60},
		{now: 70, by: 5, end: 60},
	} {
		cooldown := Cooldown{End: 60, Length: 60}
		cooldown.Shorten(c.now, c.by)
		assert.Equal(t, Cooldown{End: c.end, Length: 60}, cooldown, "%+v", c)
	}
}

func TestShortenCharges(t *testing.T) {
	c := Charges{Spent: 2, Next: 60, Length: 60}
	c.Shorten(10, 20)
	assert.Equal(t, Charges{Spent: 2, Next: 40, Length: 60}, c)
	c.Shorten(10, 50)
	assert.Equal(t, Charges{Spent: 1, Next: 50, Length: 60}, c, "the surplus carries over")
	c.Shorten(10, 500)
	c.Shorten(10, -5)
	assert.Equal(t, Charges{Length: 60}, c)
}

func TestHugeLengthsDoNotWrap(t *testing.T) {
	var cooldown Cooldown
	cooldown.Start(100, math.MaxInt64)
	cooldown.Shorten(100, math.MinInt64)
	assert.Positive(t, cooldown.Wait(1000, tenth))

	var charges Charges
	charges.Spend(100, math.MaxInt64)
	charges.Spend(100, math.MaxInt64)
	assert.Positive(t, charges.Wait(1000, 1, tenth))
	assert.Zero(t, charges.Available(1))
}
