package limit

import (
	"fmt"
	"log/slog"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABucketGivesItsBurstAndThenItsRate(t *testing.T) {
	var b Bucket
	takeAll := func(now time.Duration) (n int) {
		for b.Take(Rate{Count: 60, Period: time.Second, Burst: 10 * time.Second}, now, 1) {
			n++
		}
		return n
	}
	assert.Equal(t, 600, takeAll(0))
	assert.Equal(t, 60, takeAll(time.Second))
	assert.Equal(t, 600, takeAll(time.Hour), "no more is saved up")
}

func TestSource(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.1:5": "192.0.2.1/32", "[::ffff:192.0.2.1]:6": "192.0.2.1/32",
		"[2001:db8:1:2:3::4]:5": "2001:db8:1:2::/64", "[fe80::1%eth0]:5": "fe80::/64",
	} {
		assert.Equal(t, want, Source(address).String())
	}
	for _, exempt := range []string{"127.0.0.1:5", "127.9.9.9:5", "[::1]:5", "[::ffff:127.0.0.1]:5", "memory"} {
		assert.False(t, Source(exempt).IsValid(), exempt)
	}
}

func TestAddressesAreForgottenOnlyWhenIdle(t *testing.T) {
	a, staying := Addresses{Most: 1}, Source("192.0.2.1:1")
	require.NoError(t, a.Take(staying, 0))
	for i := range 1000 {
		source := Source(fmt.Sprintf("[2001:db8:%x::1]:1", i))
		require.NoError(t, a.Take(source, 0))
		a.Release(source)
	}
	assert.Equal(t, PerAddress, KindOf(a.Take(staying, time.Minute)))
	assert.Len(t, a.uses, 1)
}

func TestLogLeavesOutAFloodAndSaysSo(t *testing.T) {
	var l Log
	var text strings.Builder
	to := slog.New(slog.NewTextHandler(&text, nil))
	for range 1000 {
		l.Warn(to, 0, "again")
	}
	l.Warn(to, time.Second, "later")
	assert.Equal(t, 101, strings.Count(text.String(), "\n"))
	assert.Contains(t, text.String(), "msg=later skipped=900\n")
}

func TestAKindSurvivesWrapping(t *testing.T) {
	err := fmt.Errorf("outer: %w", NotReading.Errorf("inner: %w", os.ErrDeadlineExceeded))
	assert.Equal(t, "not_reading", KindOf(err).String())
	require.ErrorIs(t, err, os.ErrDeadlineExceeded)
	assert.Equal(t, None, KindOf(os.ErrClosed))
}
