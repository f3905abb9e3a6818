package sim

import (
	"bytes"
	"context"
	"strings"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const kickReason = "kicked by the simulator"

// logWatcher fails a run in which the server warns of anything unforeseen.
type logWatcher struct{ sim *Sim }

// Write takes one line of the log.
func (w logWatcher) Write(line []byte) (int, error) {
	if !w.foreseen(string(line)) {
		w.sim.failf("the server logged: %s", line)
	}
	return len(line), nil
}

func (w logWatcher) foreseen(warning string) bool {
	switch {
	case strings.Contains(warning, "cannot be resumed"):
		// An attempt to resume is rightly refused if the next has overtaken it. A client that hears of that fails.
		return w.sim.config.Grace > 0
	case strings.Contains(warning, "was cut at its limit"), strings.Contains(warning, "a formula has no value"):
		return w.sim.FlawedGame
	}
	return strings.Contains(warning, kickReason)
}

// Log closes the server and returns the room's whole ability log.
func (s *Sim) Log() []byte {
	s.Server.Close()
	return s.log.Bytes()
}

// Levels supplies what the log names.
func (s *Sim) Levels() *record.Levels { return record.LevelsOf((*rules.Sealed)(s.rules)) }

// VerifyLog runs the log again, from its start and from each keyframe, as far as
// it has been written: up to a second ago. It returns the first check that failed.
func (s *Sim) VerifyLog() error {
	if s.NoReplay || s.log.Len() == s.verified {
		return s.err
	}
	s.verified = s.log.Len()
	options := playback.VerifyOptions{Extensions: s.config.Extensions, Levels: s.Levels()}
	for _, each := range [...]bool{false, true} {
		if s.err != nil {
			break
		}
		options.EachKeyframe = each
		result, err := playback.Verify(context.Background(), bytes.NewReader(s.log.Bytes()), options)
		switch {
		case err != nil:
			s.failf("the log cannot be replayed: %v", err)
		case result.Difference != nil:
			s.failf("the log does not verify: %v", result.Difference)
		case result.Gaps > 0 || result.Last < s.World().Tick()-gas.Tick(s.rules.TickRate()):
			s.failf("the log has %d gaps and ends at tick %d", result.Gaps, result.Last)
		case result.Keyframes == 1:
			return nil
		}
	}
	return s.err
}
