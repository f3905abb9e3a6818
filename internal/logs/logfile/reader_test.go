package logfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var testHead = []byte("rules and seed")

func record(tick uint32) []byte { return fmt.Appendf(nil, "tick %d;", tick) }

// play appends ticks as a room does, with a keyframe at every tenth and when asked.
func play(w *Writer, first, last uint32) {
	for tick := first; tick <= last; tick++ {
		w.Append(tick, w.WantsKey() || tick%10 == 0, record(tick))
	}
}

func sample() []byte {
	var log bytes.Buffer
	w := NewWriter(&log, testHead, 5)
	play(w, 10, 39)
	w.Close()
	return log.Bytes()
}

var sampleChunks = []string{"key 10-14", "ticks 15-19", "key 20-24", "ticks 25-29", "key 30-34", "ticks 35-39"}

func describe(c Chunk) string {
	return fmt.Sprintf("%s %d-%d", map[Kind]string{Key: "key", Ticks: "ticks", Gap: "gap"}[c.Kind], c.First, c.Last)
}

func chunksOf(src io.Reader) (chunks []Chunk, err error) {
	r, err := NewReader(src)
	for err == nil {
		var c Chunk
		if c, err = r.Next(); err == nil {
			c.Body = bytes.Clone(c.Body)
			chunks = append(chunks, c)
		}
	}
	return chunks, err
}

// outline describes a log's chunks and how it ends.
func outline(log []byte) ([]string, error) {
	chunks, err := chunksOf(bytes.NewReader(log))
	lines := []string{}
	for _, c := range chunks {
		lines = append(lines, describe(c))
	}
	return lines, err
}

func requireClosed(t *testing.T, log []byte, want ...string) {
	t.Helper()
	got, err := outline(log)
	require.Equal(t, io.EOF, err)
	require.Equal(t, want, got)
}

func open(t *testing.T, src io.Reader) *Reader {
	r, err := NewReader(src)
	require.NoError(t, err)
	return r
}

func TestRoundTrip(t *testing.T) {
	requireClosed(t, sample(), sampleChunks...)
	r := open(t, bytes.NewBuffer(sample()))
	c, err := r.Next()
	require.NoError(t, err)
	assert.Equal(t, "tick 10;tick 11;tick 12;tick 13;tick 14;", string(c.Body))
	assert.Equal(t, testHead, r.Head())
}

func TestEveryCutIsATornEndThatKeepsWholeChunks(t *testing.T) {
	log := sample()
	chunks, _ := chunksOf(bytes.NewReader(log))
	ends := []int{}
	for _, c := range chunks[1:] {
		ends = append(ends, int(c.Offset))
	}
	ends = append(ends, len(log)-headerSize)
	for n := range log {
		got, err := outline(log[:n])
		require.ErrorIs(t, err, ErrTorn, "cut at %d", n)
		whole, _ := slices.BinarySearch(ends, n+1)
		require.Equal(t, sampleChunks[:whole], got, "cut at %d", n)
	}
}

func TestEveryFlipIsDamageAtItsPlace(t *testing.T) {
	closed := sample()
	chunks, _ := chunksOf(bytes.NewReader(closed))
	places := append([]Chunk{{}, {Offset: int64(preambleSize)}}, chunks...)
	places = append(places, Chunk{Offset: int64(len(closed) - headerSize)})
	for _, log := range [][]byte{closed, closed[:len(closed)-headerSize]} {
		at := 0
		for i := range log {
			if at+1 < len(places) && int64(i) == places[at+1].Offset {
				at++
			}
			for _, mask := range []byte{0x01, 0x80, 0xff} {
				log[i] ^= mask
				_, err := outline(log)
				log[i] ^= mask
				var damage *DamageError
				require.ErrorAs(t, err, &damage, "byte %d", i)
				c := places[at]
				require.Equal(t, c.Offset, damage.Offset, "byte %d", i)
				if c.Kind != 0 && int64(i) >= c.Offset+headerSize {
					require.ErrorContains(t, err, fmt.Sprintf("at byte %d, in ticks %d to %d", c.Offset, c.First, c.Last))
				} else if at > 2 {
					require.ErrorContains(t, err, fmt.Sprintf("after tick %d", places[at-1].Last))
				}
			}
		}
	}
}

// crafted returns the start of a log, and then whatever add packs.
func crafted(add func(p *packer)) []byte {
	p := newPacker()
	p.begin(0, testHead)
	add(p)
	return p.out
}

// forged returns a log whose one chunk has a header that was edited and given a right checksum.
func forged(body []byte, edit func(h *header)) []byte {
	return crafted(func(p *packer) {
		at := int64(len(p.out))
		p.chunk(Key, 1, 1, body)
		h, _ := parseHeader(p.out[at:], at)
		edit(&h)
		h.put(p.out[at:], at)
	})
}

func TestBadLogs(t *testing.T) {
	log := sample()
	chunks, _ := chunksOf(bytes.NewReader(log))
	for name, c := range map[string]struct {
		log  []byte
		want string
	}{
		"text":          {[]byte("name: arena\nticks: 30\n"), "not an ability log"},
		"short text":    {[]byte("hi"), "not an ability log"},
		"newer":         {appendPreamble(nil, Version+1), "format version 2, and this program knows up to 1: update gasmirror"},
		"two logs":      {slices.Concat(log, log), "bytes follow the end"},
		"chunk removed": {slices.Concat(log[:chunks[1].Offset], log[chunks[2].Offset:]), "after tick 14"},
		"bomb":          {forged(make([]byte, 8<<20), func(h *header) { h.size = 100 }), "stated size"},
		"short body":    {forged(record(1), func(h *header) { h.size++ }), "stated size"},
		"huge size":     {forged(record(1), func(h *header) { h.size = math.MaxUint32 }), "too large"},
		"huge length":   {forged(record(1), func(h *header) { h.stored = math.MaxUint32 }), "too large"},
		"absent body":   {forged(record(1), func(h *header) { h.stored = MaxBody }), "torn end"},
		"backwards":     {forged(record(1), func(h *header) { h.first = 2 }), "out of order"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := outline(c.log)
		runtime.ReadMemStats(&after)
		assert.ErrorContains(t, err, c.want, name)
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2<<20), name)
	}
}

func TestUnknownKindsAreSkipped(t *testing.T) {
	requireClosed(t, crafted(func(p *packer) {
		p.chunk(99, 7, 3, []byte("from a later writer"))
		p.chunk(Key, 1, 2, record(1))
		p.chunk(kindEnd, 0, 0, nil)
	}), "key 1-2")
}

func TestSkimming(t *testing.T) {
	log := sample()
	chunks, _ := chunksOf(bytes.NewReader(log))
	tornKey := bytes.NewReader(log[:chunks[5].Offset-1])
	embedded := bytes.NewReader(slices.Concat([]byte("prefix"), log))
	_, err := embedded.Seek(6, io.SeekStart)
	require.NoError(t, err)
	badBody := bytes.Clone(log)
	badBody[chunks[1].Offset+headerSize]++

	for i, c := range []struct {
		src        io.Reader
		tick, last uint32
		want       string
	}{
		{bytes.NewReader(log), 0, 39, "key 10-14"},
		{bytes.NewReader(log), 19, 39, "key 10-14"},
		{bytes.NewReader(log), 20, 39, "key 20-24"},
		{bytes.NewReader(log), 1000, 39, "key 30-34"},
		{bytes.NewReader(badBody), 27, 39, "key 20-24"},
		{embedded, 27, 39, "key 20-24"},
		{tornKey, 1000, 29, "key 20-24"},
		{bytes.NewBuffer(log), 27, 0, "key 10-14"},
	} {
		r := open(t, c.src)
		last, ok := r.LastTick()
		assert.Equal(t, c.last, last, i)
		assert.Equal(t, c.last > 0, ok, i)
		require.NoError(t, r.SkipTo(c.tick))
		chunk, err := r.Next()
		require.NoError(t, err)
		assert.Equal(t, c.want, describe(chunk), i)
	}
}

// FuzzReader reads its input as a log, and as a body under right checksums, which mutation alone would not get past.
func FuzzReader(f *testing.F) {
	f.Add(sample(), uint16(25))
	f.Add(newPacker().zstd.EncodeAll(make([]byte, 300), nil), uint16(300))
	start := crafted(func(*packer) {})
	f.Fuzz(func(t *testing.T, data []byte, n uint16) {
		wrapped := slices.Concat(start, make([]byte, headerSize), data)
		header{Key, 1, 1, uint32(len(data)), uint32(n), checksum(data)}.put(wrapped[len(start):], int64(len(start)))
		for _, log := range [][]byte{data, wrapped} {
			r, err := NewReader(bytes.NewReader(log))
			if err == nil {
				r.LastTick()
				err = r.SkipTo(uint32(n))
			}
			for err == nil {
				_, err = r.Next()
			}
			var damage *DamageError
			if errors.As(err, &damage) {
				require.LessOrEqual(t, damage.Offset, int64(len(log)))
			} else if !errors.Is(err, ErrNewer) {
				require.Contains(t, []error{io.EOF, ErrTorn, ErrNotLog}, err)
			}
		}
	})
}
