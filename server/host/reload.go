package host

import (
	"errors"
	"io"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
)

// loadGame reads the game to start with.
func (s *service) loadGame(stderr io.Writer) error {
	checked := s.program.check(s.gameDir)
	switch {
	case checked.OK:
		s.config.Game = checked.game
		return nil
	case s.logsJSON():
		s.logFaults(checked.Faults)
	default:
		cli.PrintFaults(stderr, checked.Faults)
	}
	return cli.ErrReported
}

// reload reads the game's files again, for new rooms. If they have faults, it logs each and the old rules stay.
func (s *service) reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.gameDir == "" {
		const why = "the built-in game has no files to reload"
		s.log.Warn(why)
		return errors.New(why)
	}
	checked := s.program.check(s.gameDir)
	if checked.OK {
		for _, line := range lines(s.server.Reload(checked.game)) {
			checked.addFault(line)
		}
	}
	if checked.OK {
		s.log.Info("reloaded the game for new rooms", "game", checked.Name)
		return nil
	}
	s.logFaults(checked.Faults)
	s.log.Error("the reload failed, and the old rules stay", "faults", len(checked.Faults))
	var faults ruleset.Faults
	for _, fault := range checked.Faults {
		faults = append(faults, ruleset.Fault(fault))
	}
	return faults
}

func (s *service) logFaults(faults []cli.Fault) {
	for _, fault := range faults {
		s.log.Error("fault in the game", "path", fault.File, "line", fault.Line, "fault", fault.Message)
	}
}
