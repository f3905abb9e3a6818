package record_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// sample returns the head and the records of a short log.
func sample(t testing.TB) (head, body []byte) {
	r := newRoom(t, 4)
	r.Present(1, "Ash")
	r.Attach(logfile.NewWriter(&r.log, r.head, 1000))
	r.run(1)
	r.cast(1, "Mark", 2)
	require.NoError(t, r.Apply(gas.Application{Effect: "Might", Target: 1}))
	for range 16 {
		r.fight()
		r.run(1)
	}
	require.NoError(t, r.Despawn(3))
	r.Note(record.Note{Kind: record.Stray, Entity: 1})
	r.run(1)
	r.End("over")
	file, err := logfile.NewReader(&r.log)
	require.NoError(t, err)
	chunk, err := file.Next()
	require.NoError(t, err)
	return r.head, chunk.Body
}

// decode wraps records in a sound file, and counts its entries.
func decode(head, body []byte) (entries int, err error) {
	var log bytes.Buffer
	w := logfile.NewWriter(&log, head, 1)
	w.Append(0, true, body)
	w.Close()
	r, err := record.NewReader(&log, nil)
	for ; err == nil; entries++ {
		if _, err = r.Next(); errors.Is(err, io.EOF) {
			return entries, nil
		}
	}
	return entries, err
}

func TestWhatALaterWriterAddsIsSkipped(t *testing.T) {
	head, body := sample(t)
	want, err := decode(head, body)
	require.NoError(t, err)
	unknownRecord, unknownNote := []byte{100, 3, 1, 2, 3}, []byte{10, 3, 99, 1, 2}
	got, err := decode(append(head, 1, 2, 3), slices.Concat(unknownRecord, body, unknownNote, []byte{0, 0}))
	require.NoError(t, err)
	assert.Equal(t, want+1, got)
}

func TestMalformedRecordsAreDamage(t *testing.T) {
	head, body := sample(t)
	for name, body := range map[string][]byte{
		"no keyframe":       {0, 0},
		"cut short":         body[:len(body)-1],
		"an unknown entity": slices.Concat(body, []byte{8, 2, 30 << 2, 0}),
		"an unknown object": slices.Concat(body, []byte{9, 2, 0, 30<<2 | 2}),
		"a long checksum":   slices.Concat(body, []byte{0, 5, 1, 2, 3, 4, 5}),
	} {
		_, err := decode(head, body)
		var damage *logfile.DamageError
		if assert.ErrorAs(t, err, &damage, name) {
			assert.Positive(t, damage.Offset, name)
		}
	}
}

func FuzzReader(f *testing.F) {
	head, body := sample(f)
	f.Add(head, body)
	f.Fuzz(func(t *testing.T, head, body []byte) {
		entries, _ := decode(head, body)
		require.LessOrEqual(t, entries, len(body)/2+1, "an entry takes two bytes or more")
	})
}
