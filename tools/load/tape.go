package main

import (
	"math"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// The reference workload, with examples/arena.
const (
	tickRate = 30
	period   = time.Second / tickRate
	castRate = 2
	unit     = "Mage"
	ability  = "Firebolt"
)

// tape is all that a bot's client was given. Played to a new client with the
// same seed, it makes that do the same work and send the same batches.
type tape struct {
	frames   []frame
	arrivals []arrival
	bytes    []byte
}

type frame struct {
	at       time.Duration
	arrivals int // how many had come by then
}

type arrival struct {
	at         time.Duration
	channel    mirrorproto.Channel
	start, end int // in the tape's bytes
}

// newTape has room for a usual run, since growing would take time from the bots.
func newTape() *tape {
	const ticks = 20 * tickRate
	return &tape{frames: make([]frame, 0, ticks), arrivals: make([]arrival, 0, 2*ticks), bytes: make([]byte, 0, 40*ticks)}
}

func (t *tape) add(at time.Duration, ch mirrorproto.Channel, batch []byte) {
	t.arrivals = append(t.arrivals, arrival{at: at, channel: ch, start: len(t.bytes), end: len(t.bytes) + len(batch)})
	t.bytes = append(t.bytes, batch...)
}

func (t *tape) batch(a arrival) []byte { return t.bytes[a.start:a.end] }

// stampOf returns when the server began the tick that sent batch.
func stampOf(batch []byte) time.Duration {
	r := mirrorproto.ReadBatch(batch)
	r.Next()
	return time.Duration(math.Round(r.Time() * float64(time.Second)))
}

// packet is a batch for the bare server to send.
type packet struct {
	Client  int32
	Size    uint16
	Channel mirrorproto.Channel
}

// script lists, for each tick, the batches that the tapes received from the given time on.
func script(tapes []*tape, from time.Duration) (ticks [][]packet) {
	// The least delay of any batch takes the server's clock to the tapes'.
	offset := time.Duration(math.MaxInt64)
	for _, t := range tapes {
		for _, a := range t.arrivals {
			offset = min(offset, a.at-stampOf(t.batch(a)))
		}
	}
	tickOf := func(stamp time.Duration) int { return int(stamp * tickRate / time.Second) }
	for client, t := range tapes {
		for _, a := range t.arrivals {
			if tick := tickOf(stampOf(t.batch(a))) - tickOf(from-offset); tick >= 0 {
				for len(ticks) <= tick {
					ticks = append(ticks, nil)
				}
				ticks[tick] = append(ticks[tick], packet{Client: int32(client), Size: uint16(a.end - a.start), Channel: a.channel})
			}
		}
	}
	return ticks
}
