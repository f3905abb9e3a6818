package gametest

import (
	"time"

	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// Setting is what a script leaves open.
type Setting struct {
	// Link is that of each client. A round trip in a command replaces its own.
	Link virtual.Link
	// FrameRate is by default 60, or twice the game's tick rate if that is more.
	FrameRate int
	// Phase is how long after a tick each client starts its frames.
	Phase time.Duration
	Seed  uint64
	// Config has the game's Go code. Its game, login, logs and clock are replaced.
	Config server.Config
	// Rig starts what the script runs on. The default checks nothing of its own.
	Rig func(config server.Config, seed uint64) (Rig, error)
}

const standardPhase = 5 * time.Millisecond

// Standard is the setting of the transcripts in testdata/scenarios.
var Standard = Setting{Link: virtual.Link{RoundTrip: 100 * time.Millisecond}, FrameRate: 60, Phase: standardPhase, Seed: 1}

// timings move the frames against the ticks. The smallest batch splits rules, snapshots and changes.
var timings = []Setting{
	{FrameRate: 30, Phase: time.Millisecond},
	{FrameRate: 60, Phase: 15 * time.Millisecond, Link: virtual.Link{MaxBatch: 80}},
	{FrameRate: 30, Phase: 31 * time.Millisecond},
	{FrameRate: 50, Phase: 9 * time.Millisecond},
	{FrameRate: 144, Phase: 22 * time.Millisecond},
}

// Variations gives each round trip of the script's vary one timing, or all of them.
func (s *Script) Variations(thorough bool) (settings []Setting) {
	for i, roundTrip := range s.varied {
		for j, setting := range timings {
			if thorough || j == (len(baseName(s.name))+i)%len(timings) {
				setting.Seed = uint64(2 + i*len(timings) + j)
				setting.Link.RoundTrip = roundTrip
				settings = append(settings, setting)
			}
		}
	}
	return settings
}
