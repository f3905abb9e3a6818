package attributes

import "github.com/google/uuid"

// Queue holds the values that a client expects one attribute to take, so that it can tell a confirmed prediction from
// a wrong one. The zero value is empty, with a confirmed value of 0. Storage is reused; the caller bounds its length
// by how far ahead it predicts.
type Queue struct {
	confirmed Value
	entries   []expectation
}

type expectation struct {
	tick  int64
	guid  uuid.UUID
	value Value
}

// Miss describes a prediction that the server contradicted.
type Miss struct {
	// Expected is the value that the client expected at the server's tick.
	Expected Value
	// GUID is the last activation predicted through that tick, or else the first one after it.
	GUID uuid.UUID
}

// Reset empties the queue and records the server's value.
func (q *Queue) Reset(confirmed Value) {
	q.confirmed = confirmed
	q.entries = q.entries[:0]
}

// Push appends the value expected at tick because of the activation guid. Ticks must not decrease. uuid.Nil marks a
// value that only follows a timer which this client did not cause.
func (q *Queue) Push(tick int64, guid uuid.UUID, v Value) {
	q.entries = append(q.entries, expectation{tick: tick, guid: guid, value: v})
}

// Confirm retires the entries through tick and compares the server's value with the last of them, or with the last
// confirmed value if there are none. A match keeps the later entries. A mismatch empties the queue and adopts the
// server's value, and is a miss (ok is false) only if the queue held an entry of one of this client's activations.
func (q *Queue) Confirm(tick int64, server Value) (miss Miss, ok bool) {
	expected, retired := q.confirmed, 0
	for retired < len(q.entries) && q.entries[retired].tick <= tick {
		expected = q.entries[retired].value
		retired++
	}
	if server == expected {
		q.confirmed = server
		q.entries = q.entries[:copy(q.entries, q.entries[retired:])]
		return Miss{}, true
	}
	guid := q.blame(retired)
	q.Reset(server)
	if guid == uuid.Nil {
		return Miss{}, true
	}
	return Miss{Expected: expected, GUID: guid}, false
}

// blame returns the last activation among the retired entries, or else the first among the rest.
func (q *Queue) blame(retired int) uuid.UUID {
	guid := uuid.Nil
	for i, entry := range q.entries {
		if entry.guid != uuid.Nil && (i < retired || guid == uuid.Nil) {
			guid = entry.guid
		}
	}
	return guid
}
