package session

import (
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/server/internal/link"
)

func TestMessagesAreCopiedAndComeOnceInOrder(t *testing.T) {
	var b inbox
	body := []byte{1, 2}
	require.True(t, b.put(link.Message{Arrived: time.Hour, ID: 65535, Body: body}))
	require.True(t, b.put(link.Message{ID: 2}))
	body[0] = 9
	got := slices.Collect(b.drain())
	require.True(t, b.put(link.Message{ID: 3, Body: body}))
	assert.Equal(t, []link.Message{{Arrived: time.Hour, ID: 65535, Body: []byte{1, 2}}, {ID: 2, Body: []byte{}}}, got)
	assert.Equal(t, []link.Message{{ID: 3, Body: body}}, slices.Collect(b.drain()))
	assert.Empty(t, slices.Collect(b.drain()))
}

func TestTheBoundIsPerTickAndABurstIsNotKept(t *testing.T) {
	var b inbox
	assert.False(t, b.put(link.Message{Body: make([]byte, MaxInboxBytes-headBytes+1)}))
	assert.True(t, b.put(link.Message{Body: make([]byte, MaxInboxBytes-headBytes)}))
	assert.False(t, b.put(link.Message{}), "empty messages count too")
	for range 2 {
		assert.Len(t, slices.Collect(b.drain()), 1)
		assert.True(t, b.put(link.Message{}))
	}
	assert.LessOrEqual(t, cap(b.filling)+cap(b.spare), 2*keepBytes)
}

func TestAReaderAndARoomRunAtOnce(t *testing.T) {
	const count = 20000
	var b inbox
	go func() {
		for i := range uint16(count) {
			for !b.put(link.Message{ID: i, Body: []byte{byte(i)}}) {
				runtime.Gosched()
			}
		}
	}()
	for next := uint16(0); next < count; runtime.Gosched() {
		for m := range b.drain() {
			require.True(t, m.ID == next && m.Body[0] == byte(next), "message %d", next)
			next++
		}
	}
}
