package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/internal/engine/core"
)

// Clock is a tick rate. Time counts from the room's tick 0.
type Clock int

func (c Clock) millis(t core.Tick) int64 { return (int64(t)*1000 + int64(c)/2) / int64(c) }

// Time writes a tick as 1m30.033s, which a Moment reads back as the same tick.
func (c Clock) Time(t core.Tick) string {
	ms := c.millis(t)
	switch hours, minutes := ms/3_600_000, ms/60_000%60; {
	case hours > 0:
		return fmt.Sprintf("%dh%02dm%02d.%03ds", hours, minutes, ms/1000%60, ms%1000)
	case minutes > 0:
		return fmt.Sprintf("%dm%02d.%03ds", minutes, ms/1000%60, ms%1000)
	}
	return fmt.Sprintf("%d.%03ds", ms/1000, ms%1000)
}

// At writes a tick with its time.
func (c Clock) At(t core.Tick) string { return fmt.Sprintf("%s (tick %d)", c.Time(t), t) }

// Seconds is Time for programs.
func (c Clock) Seconds(t core.Tick) json.Number {
	return json.Number(strconv.FormatFloat(float64(c.millis(t))/1000, 'f', -1, 64))
}

// Moment is a flag that holds a time or a tick.
type Moment struct {
	text string
	time time.Duration
	tick core.Tick
}

func (m *Moment) String() string { return m.text }

func (m *Moment) Set(text string) error {
	if tick, err := strconv.ParseUint(text, 10, 32); err == nil {
		*m = Moment{text: text, tick: core.Tick(tick)}
		return nil
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < 0 {
		return errors.New("it must be a time such as 1m30s, or a tick such as 2700")
	}
	*m = Moment{text: text, time: d}
	return nil
}

// Given reports whether the flag was used.
func (m *Moment) Given() bool { return m.text != "" }

// Tick returns the nearest tick.
func (m *Moment) Tick(c Clock) core.Tick {
	return m.tick + core.Tick(min(math.Round(m.time.Seconds()*float64(c)), math.MaxUint32))
}
