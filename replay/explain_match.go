package replay

import (
	"errors"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
)

// matchOperand stands for the GUID of the last result.
const matchOperand = "match"

// lastResult returns the GUID of the ruling that ended the last round or match up to --to.
func (j *job) lastResult(log string) (guid string, err error) {
	err = j.read(log, func(s *session) error {
		if s.file.header.Rules.Full().Match == nil {
			return s.failure(errors.New("its game has no match"))
		}
		if err := s.start(playback.Options{From: s.lead()}); err != nil {
			return err
		}
		err := s.each(func(f *playback.Frame) bool {
			if m, _ := playback.MatchOf(f.World); m.Result.Outcome != gas.Undecided {
				guid = m.GUID.String()
			}
			return true
		})
		if guid == "" {
			return errors.Join(err, s.failure(errors.New("no round ends in it")))
		}
		return nil // an error further on comes again with the explanation
	})
	return guid, err
}
