package scenario

import "time"

// timings move the frames against the ticks. The smallest batch splits rules, snapshots and changes.
var timings = []struct {
	frameRate, maxBatch int
	phase               time.Duration
}{
	{frameRate: 30, phase: time.Millisecond},
	{frameRate: 60, phase: 15 * time.Millisecond, maxBatch: 80},
	{frameRate: 30, phase: 31 * time.Millisecond},
	{frameRate: 50, phase: 9 * time.Millisecond},
	{frameRate: 144, phase: 22 * time.Millisecond},
}

// Variations gives each of the script's round trips one timing, or all of them.
func (s *Script) Variations(thorough bool) (settings []Setting) {
	for i, roundTrip := range s.RoundTrips {
		for j, timing := range timings {
			if thorough || j == (len(s.name)+i)%len(timings) {
				setting := Setting{FrameRate: timing.frameRate, Phase: timing.phase, Seed: uint64(2 + i*len(timings) + j)}
				setting.Link.RoundTrip, setting.Link.MaxBatch = roundTrip, timing.maxBatch
				settings = append(settings, setting)
			}
		}
	}
	return settings
}
