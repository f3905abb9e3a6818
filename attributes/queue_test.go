package attributes

import (
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
)

func TestQueueConfirm(t *testing.T) {
	first, second := uuid.UUID{1}, uuid.UUID{2}
	casts := []expectation{
		{tick: 8, value: 55},
		{tick: 10, guid: first, value: 35},
		{tick: 12, guid: second, value: 15},
		{tick: 12, value: 20},
	}
	for name, c := range map[string]struct {
		entries []expectation
		tick    int64
		server  Value
		miss    Miss
		left    int
	}{
		"a change with nothing queued":     {tick: 5, server: 45},
		"a change with only timers queued": {entries: casts[:1], tick: 5, server: 45},
		"a wrong timer":                    {entries: casts[:1], tick: 8, server: 45},
		"no change before the first entry": {entries: casts, tick: 7, server: 50, left: 4},
		"a match keeps later entries":      {entries: casts, tick: 11, server: 35, left: 2},
		"the last entry of a tick counts":  {entries: casts, tick: 12, server: 20},
		"an early change":                  {entries: casts, tick: 7, server: 45, miss: Miss{Expected: 50, GUID: first}},
		"a wrong timer before a cast":      {entries: casts, tick: 8, server: 45, miss: Miss{Expected: 55, GUID: first}},
		"a wrong cast":                     {entries: casts, tick: 10, server: 45, miss: Miss{Expected: 35, GUID: first}},
		"the last retired cast is named":   {entries: casts, tick: 12, server: 15, miss: Miss{Expected: 20, GUID: second}},
	} {
		t.Run(name, func(t *testing.T) {
			var q Queue
			q.Push(1, second, 99)
			q.Reset(50)
			for _, e := range c.entries {
				q.Push(e.tick, e.guid, e.value)
			}
			miss, ok := q.Confirm(c.tick, c.server)
			assert.Equal(t, c.miss, miss)
			assert.Equal(t, c.miss == Miss{}, ok)
			assert.Len(t, q.entries, c.left)

			q.Push(99, first, 0)
			_, ok = q.Confirm(c.tick, c.server)
			assert.True(t, ok, "the server's value is now the confirmed one")
		})
	}
}

func TestQueueReusesItsStorage(t *testing.T) {
	var q Queue
	tick := int64(0)
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 1000 {
			tick++
			q.Push(tick+5, uuid.UUID{1}, Value(tick))
			q.Confirm(tick, Value(max(tick-5, 0)))
		}
	}))
	assert.Len(t, q.entries, 5)
}
