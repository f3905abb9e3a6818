package sim

import "strings"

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
		return w.sim.grace > 0
	case strings.Contains(warning, "was cut at its limit"), strings.Contains(warning, "a formula has no value"):
		return w.sim.FlawedGame
	}
	return strings.Contains(warning, kickReason)
}
