package viewer

import (
	"io"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// segmentsPerSecond keeps a live page close behind its room.
const segmentsPerSecond = 5

// Send passes one named event to a live page.
type Send func(event string, data any) error

// Stream runs a room's stream again as it comes, and sends "room", then "segment" and "explanations" events and
// lastly "end". After each segment it calls between. It returns once the stream ends or a call fails.
func Stream(log io.Reader, extensions gas.Extensions, send Send, between func(tickRate int) error) error {
	f, err := openFeed(log, playback.Options{Extensions: extensions})
	if err != nil {
		return send("end", End{Kind: "failed", Text: "The room cannot be watched: " + err.Error()})
	}
	room := roomOf(f.player)
	if err := send("room", room); err != nil {
		return err
	}
	for count := 0; ; count++ {
		segment, batch, over := f.next(int64(max(room.TickRate/segmentsPerSecond, 1)))
		// One that is still running is sent whole each time, so less often.
		if count%segmentsPerSecond == 0 || over != nil {
			batch.add(f.collector.Running())
		}
		if len(batch) > 0 {
			err = send("explanations", batch)
		}
		if err == nil && segment != nil {
			err = send("segment", segment)
		}
		if err != nil {
			return err
		}
		if over != nil {
			end, _ := f.endOf(over) // the page is told of a failure
			return send("end", end)
		}
		if err := between(room.TickRate); err != nil {
			return err
		}
	}
}
