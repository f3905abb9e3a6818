package mirrorproto_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

var webLimits = mp.Limits{MaxBatch: 16384, Threshold: 16384}

// timedMessage holds an id and a body.
type timedMessage struct {
	Time float64
	Hex  hexBytes
}

func (m timedMessage) ID() uint16          { return binary.LittleEndian.Uint16(m.Hex) }
func (m timedMessage) Encode(w *mp.Writer) { w.Raw(m.Hex[2:]) }

type batchCase struct {
	Name      string
	Threshold int
	Messages  []timedMessage
	Batches   []hexBytes
}

func flush(t *testing.T, b *mp.Batcher) (batches []hexBytes) {
	t.Helper()
	require.NoError(t, b.Flush(func(batch []byte) error {
		batches = append(batches, bytes.Clone(batch))
		return nil
	}))
	return batches
}

func unbatch(batches ...hexBytes) (messages []timedMessage, err error) {
	for _, batch := range batches {
		r := mp.ReadBatch(batch)
		for r.Next() {
			id := binary.LittleEndian.AppendUint16(nil, r.ID())
			messages = append(messages, timedMessage{Time: r.Time(), Hex: append(id, r.Body()...)})
		}
		err = errors.Join(err, r.Err())
	}
	return messages, err
}

func TestBatchVectors(t *testing.T) {
	for _, c := range loadCases[batchCase](t, "batches.json") {
		t.Run(c.Name, func(t *testing.T) {
			require.Equal(t, c.Messages, must(unbatch(c.Batches...)))
			b := mp.NewBatcher(mp.Limits{MaxBatch: 297433, Threshold: c.Threshold})
			for _, m := range c.Messages {
				require.NoError(t, b.Add(m.Time, m.ID(), m.Hex[2:]))
			}
			require.Equal(t, c.Batches, flush(t, b))
			for _, m := range c.Messages {
				require.NoError(t, mp.AddMessage(b, m.Time, m))
			}
			require.Equal(t, c.Batches, flush(t, b))
		})
	}
}

func TestBatcherRefusesWhatCannotBeSent(t *testing.T) {
	for maxBatch, maxMessage := range map[int]int{297433: 297421, 1194: 1184, 16384: 16373} {
		limits := mp.Limits{MaxBatch: maxBatch, Threshold: 1194}
		require.Equal(t, maxMessage, limits.MaxMessage())
		b := mp.NewBatcher(limits)
		require.NoError(t, b.Add(1, 7, make([]byte, maxMessage-2)))
		require.ErrorIs(t, b.Add(1, 7, make([]byte, maxMessage-1)), mp.ErrTooLarge)
		require.ErrorIs(t, mp.AddMessage(b, 1, timedMessage{Hex: make([]byte, maxMessage+1)}), mp.ErrTooLarge)
		require.ErrorContains(t, mp.AddMessage(b, 1, mp.Scene{Name: "\xff"}), "UTF-8")
		require.NoError(t, mp.AddMessage(b, 1.5, mp.Ready{}))
		batches := flush(t, b)
		require.Len(t, batches, 2)
		require.Len(t, batches[0], maxBatch)
		require.EqualValues(t, unhex("000000000000f83f02bcaa"), batches[1])
	}
}

func TestFlushStopsAtAnErrorAndEmptiesTheQueue(t *testing.T) {
	b := mp.NewBatcher(webLimits)
	require.NoError(t, b.Add(1, 7, nil))
	require.NoError(t, b.Add(2, 7, nil))
	calls := 0
	require.ErrorIs(t, b.Flush(func([]byte) error { calls++; return io.ErrClosedPipe }), io.ErrClosedPipe)
	require.Equal(t, 1, calls)
	require.Empty(t, flush(t, b))
}

func TestMalformedBatches(t *testing.T) {
	const stamp = "000000000000f83f"
	for batch, want := range map[string]string{
		"":                           "0 bytes are too few for a timestamp",
		stamp[:14]:                   "7 bytes are too few for a timestamp",
		"000000000000f87f02bcaa":     "timestamp is NaN",
		stamp + "00":                 "message 1: length 0 leaves no room for an id",
		stamp + "02bcaa01bc":         "message 2: length 1 leaves no room for an id",
		stamp + "03bcaa":             "message 1: need 3 bytes but 2 are left",
		stamp + "f9":                 "message 1: need 2 bytes but 0 are left",
		stamp + "ffffffffffffffffff": "message 1: need 18446744073709551615 bytes",
	} {
		_, err := unbatch(unhex(batch))
		require.ErrorContains(t, err, want)
	}
	require.Empty(t, must(unbatch(unhex(stamp))))
}

// clockTick writes and reads the messages that every client exchanges all the time.
func clockTick(b *mp.Batcher, now float64) error {
	err := errors.Join(
		mp.AddMessage(b, now, mp.TimeSnapshot{ScaledTime: now}),
		mp.AddMessage(b, now, mp.Ping{LocalTime: now}),
		mp.AddMessage(b, now, mp.Pong{LocalTime: now}))
	return errors.Join(err, b.Flush(func(batch []byte) (err error) {
		r := mp.ReadBatch(batch)
		for err == nil && r.Next() {
			switch r.ID() {
			case mp.IDTimeSnapshot:
				err = new(mp.TimeSnapshot).Decode(r.Body())
			case mp.IDPing:
				err = new(mp.Ping).Decode(r.Body())
			case mp.IDPong:
				err = new(mp.Pong).Decode(r.Body())
			}
		}
		return errors.Join(err, r.Err())
	}))
}

func TestClockMessagesDoNotAllocate(t *testing.T) {
	b := mp.NewBatcher(webLimits)
	var err error
	least := 1.0
	for range 50 { // the race detector makes a pool drop things at random
		least = min(least, testing.AllocsPerRun(1, func() { err = clockTick(b, 1.5) }))
	}
	require.Zero(t, least)
	require.NoError(t, err)
}

func BenchmarkClockTick(b *testing.B) {
	batcher := mp.NewBatcher(webLimits)
	b.ReportAllocs()
	for b.Loop() {
		if err := clockTick(batcher, 1.5); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzBatch(f *testing.F) {
	for _, c := range loadCases[batchCase](f, "batches.json") {
		f.Add([]byte(c.Batches[0]), uint16(c.Threshold))
	}
	f.Fuzz(func(t *testing.T, batch []byte, threshold uint16) {
		messages, _ := unbatch(batch) // those before an error count too
		b := mp.NewBatcher(mp.Limits{MaxBatch: len(batch) + 16, Threshold: int(threshold)})
		for _, m := range messages {
			require.NoError(t, mp.AddMessage(b, m.Time, m))
		}
		batches := flush(t, b)
		require.Equal(t, messages, must(unbatch(batches...)))
		for _, out := range batches {
			if len(out) > int(threshold) {
				require.Len(t, must(unbatch(out)), 1)
			}
		}
	})
}
