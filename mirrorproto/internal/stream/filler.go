package stream

import "github.com/gasmirror/gasmirror/internal/limit"

const (
	// maxFiller is well above the largest batch and what TLS reads ahead.
	maxFiller = 256 << 10
	// batchOverhead covers the headers of TLS and WebSocket.
	batchOverhead = 128
)

var errFiller = limit.ByteRate.Errorf("received over %d bytes that were no part of a batch", maxFiller)

// filler counts the bytes read that no batch accounts for, such as WebSocket
// pings and empty frames, which no handler sees and could limit. It is the reader's own.
type filler int

func (f *filler) read(n int) error {
	*f += filler(n)
	if *f > maxFiller {
		return errFiller
	}
	return nil
}

func (f *filler) delivered(n int) { *f = max(*f-filler(2*n+batchOverhead), 0) }
