package inbox

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMessagesAreCopiedAndComeOnceInOrder(t *testing.T) {
	var b Inbox
	body := []byte{1, 2}
	require.True(t, b.Put(Message{Arrived: time.Hour, ID: 65535, Body: body}))
	require.True(t, b.Put(Message{ID: 2}))
	body[0] = 9
	got := slices.Collect(b.Drain())
	require.True(t, b.Put(Message{ID: 3, Body: body}))
	assert.Equal(t, []Message{{Arrived: time.Hour, ID: 65535, Body: []byte{1, 2}}, {ID: 2, Body: []byte{}}}, got)
	assert.Equal(t, []Message{{ID: 3, Body: body}}, slices.Collect(b.Drain()))
	assert.Empty(t, slices.Collect(b.Drain()))
}

func TestTheBoundIsPerTickAndABurstIsNotKept(t *testing.T) {
	var b Inbox
	assert.False(t, b.Put(Message{Body: make([]byte, MaxBytes-headBytes+1)}))
	assert.True(t, b.Put(Message{Body: make([]byte, MaxBytes-headBytes)}))
	assert.False(t, b.Put(Message{}), "empty messages count too")
	for range 2 {
		assert.Len(t, slices.Collect(b.Drain()), 1)
		assert.True(t, b.Put(Message{}))
	}
	assert.LessOrEqual(t, cap(b.filling)+cap(b.spare), 2*keepBytes)
}

func TestAReaderAndARoomRunAtOnce(t *testing.T) {
	const count = 20000
	var b Inbox
	go func() {
		for i := range uint16(count) {
			for !b.Put(Message{ID: i, Body: []byte{byte(i)}}) {
				runtime.Gosched()
			}
		}
	}()
	for next := uint16(0); next < count; runtime.Gosched() {
		for m := range b.Drain() {
			require.True(t, m.ID == next && m.Body[0] == byte(next), "message %d", next)
			next++
		}
	}
}
