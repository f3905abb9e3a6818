package logfile

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errFull = errors.New("no space left")

// picky refuses the writes for which fail says so, after taking a part of them.
type picky struct {
	bytes.Buffer
	fail func(b []byte) bool
	part int
}

func (p *picky) Write(b []byte) (int, error) {
	if p.fail(b) {
		p.Buffer.Write(b[:p.part])
		return p.part, errFull
	}
	return p.Buffer.Write(b)
}

func failing(writes ...int) *picky {
	n := 0
	return &picky{fail: func([]byte) bool {
		if n++; len(writes) == 0 || writes[0] != n {
			return false
		}
		writes = writes[1:]
		return true
	}}
}

func TestGaps(t *testing.T) {
	for name, c := range map[string]struct {
		dst  *picky
		want []string
	}{
		"at the start":  {failing(1, 2), []string{"gap 1-6", "key 7-8"}},
		"in the middle": {failing(2), []string{"key 1-3", "gap 4-6", "key 7-8"}},
		"at the end":    {failing(2, 3), []string{"key 1-3", "gap 4-8"}},
		"throughout":    {failing(1, 2, 3), []string{"gap 1-8"}},
	} {
		t.Run(name, func(t *testing.T) {
			w := NewWriter(c.dst, testHead, 3)
			play(w, 1, 8)
			w.Close()
			requireClosed(t, c.dst.Bytes(), c.want...)
			assert.Equal(t, testHead, open(t, c.dst).Head())
			assert.ErrorIs(t, w.stream.err, errFull)
		})
	}
}

func TestAPartialWriteToAStreamLeavesATornEnd(t *testing.T) {
	dst := failing(2)
	dst.part = 30
	w := NewWriter(dst, testHead, 3)
	play(w, 1, 30)
	assert.True(t, w.Abandoned())
	w.Close()
	got, err := outline(dst.Bytes())
	assert.ErrorIs(t, err, ErrTorn)
	assert.Equal(t, []string{"key 1-3"}, got)
}

// Whatever overflows or fails, also while the room runs on during a write, each tick is in the log or in a counted gap.
func TestEveryTickIsKeptOrMarked(t *testing.T) {
	p := newPacker()
	padding := make([]byte, 4<<10)
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var dst picky
		w := newWriter(&dst, testHead)
		counted, tick := 0, uint32(0)
		w.onLoss = func(_ error, ticks int, _ bool) { counted += ticks }
		run := func() {
			for range random.IntN(80) {
				tick++
				w.Append(tick, w.WantsKey() || tick%50 == 0, append(record(tick), padding...))
				require.Less(t, len(w.filling.data), 2*minBuffer)
			}
		}
		dst.fail = func([]byte) bool { run(); return random.IntN(3) == 0 }
		for range 20 {
			run()
			w.flush(p)
		}
		dst.fail = func([]byte) bool { return false }
		w.Close()
		require.True(t, w.flush(p))

		chunks, err := chunksOf(&dst)
		require.Equal(t, io.EOF, err)
		lost, before := 0, Chunk{Kind: Gap}
		for _, c := range chunks {
			require.Equal(t, before.Last+1, c.First, "seed %d", seed)
			require.False(t, before.Kind == Gap && c.Kind == Ticks, "seed %d: no keyframe after a gap", seed)
			var want []byte
			for n := c.First; n <= c.Last; n++ {
				if c.Kind == Gap {
					lost++
				} else {
					want = append(append(want, record(n)...), padding...)
				}
			}
			require.True(t, bytes.Equal(want, c.Body), "seed %d: %s", seed, describe(c))
			before = c
		}
		require.Equal(t, tick, before.Last)
		require.Positive(t, lost)
		require.Equal(t, lost, counted)
	}
}

func TestSteadyWritingDoesNotAllocate(t *testing.T) {
	w, p, data, tick := newWriter(io.Discard, testHead), newPacker(), record(1), uint32(0)
	second := func() {
		for range 30 {
			tick++
			w.Append(tick, w.WantsKey(), data)
		}
		w.flush(p)
	}
	second()
	assert.Zero(t, testing.AllocsPerRun(20, second))
}

func TestAKeyframeLargerThanTheBufferIsKept(t *testing.T) {
	var log bytes.Buffer
	w := NewWriter(&log, testHead, 5)
	w.Append(1, true, make([]byte, 8*minBuffer))
	play(w, 2, 3)
	w.Close()
	requireClosed(t, log.Bytes(), "key 1-3")
}

func TestASlowWatcherGetsAGap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, log := NewPipe(testHead)
		r := open(t, log)
		next := func() string {
			c, err := r.Next()
			require.NoError(t, err)
			return describe(c)
		}
		play(w, 1, 3)
		assert.Equal(t, "key 1-3", next())

		for tick := range uint32(1000) {
			w.Append(4+tick, w.WantsKey(), make([]byte, 1024))
		}
		assert.Equal(t, "ticks 4-267", next())
		play(w, 1004, 1005)
		w.Close()
		assert.Equal(t, "gap 268-1003", next())
		assert.Equal(t, "key 1004-1005", next())
		_, err := r.Next()
		assert.Equal(t, io.EOF, err)
	})
}

func TestAWatcherLeavesDuringARead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, log := NewPipe(testHead)
		var err error
		go func() { _, err = io.ReadAll(log) }()
		synctest.Wait()
		assert.False(t, w.Abandoned())
		require.NoError(t, log.Close())
		synctest.Wait()
		assert.ErrorIs(t, err, io.ErrClosedPipe)
		assert.True(t, w.Abandoned())
	})
}
