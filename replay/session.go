package replay

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/replay/internal/text"
)

// extent says what was read of a log, and how far the result can be trusted.
type extent struct {
	Path     string    `json:"path"`
	Game     string    `json:"game"`
	Room     string    `json:"room"`
	Start    time.Time `json:"start,omitzero"`
	TickRate int       `json:"tickRate"`
	Revision int       `json:"revision"`
	First    core.Tick `json:"firstTick"`
	Last     core.Tick `json:"lastTick"`
	Gaps     int       `json:"gaps"`
	Torn     bool      `json:"torn"`
	// Recomputed says that all but verdicts and states may differ from what the room did.
	Recomputed bool     `json:"recomputed"`
	Notes      []string `json:"notes"`
	Error      string   `json:"error,omitempty"`
}

func (e *extent) clock() text.Clock { return text.Clock(e.TickRate) }

// span writes the ticks that were read.
func (e *extent) span() string {
	return fmt.Sprintf("%s to %s (ticks %d to %d)", e.clock().Time(e.First), e.clock().Time(e.Last), e.First, e.Last)
}

func (e *extent) title() string {
	return fmt.Sprintf("%s, room %s, %s", cmp.Or(e.Game, "A game"), e.Room, e.span())
}

const tornNote = "The log has a torn end: its server was killed, or is still writing it."

// session is one log, open for one command.
type session struct {
	extent
	job      *job
	file     *file
	player   *playback.Player // once it has started
	from, to core.Tick
	// seen says that some tick from from to to was read, and reached is the last read at all.
	seen    bool
	reached core.Tick
}

// read runs work on the log that an operand names, which may be a folder that holds a single one.
func (j *job) read(operand string, work func(*session) error) error {
	logs, err := logsIn(operand)
	if err != nil {
		return err
	}
	if len(logs) > 1 {
		return cli.Usagef("%s holds %d logs; name one, such as %s", operand, len(logs), logs[len(logs)-1])
	}
	s := &session{job: j, extent: extent{Path: logs[0], Notes: []string{}}, to: math.MaxInt64}
	if s.file, err = j.open(&s.extent); err != nil {
		return s.failure(err)
	}
	defer s.file.Close()
	s.from = j.from.Tick(s.clock())
	if j.to.Given() {
		s.to = j.to.Tick(s.clock())
	}
	if s.from > s.to {
		return cli.Usagef("--from %v is after --to %v", &j.from, &j.to)
	}
	return work(s)
}

func (s *session) options(o playback.Options) playback.Options {
	o.Extensions, o.WithoutExtensions = s.job.options.Extensions, s.job.withoutExtensions
	o.Levels = &s.job.levels.Levels
	return o
}

func (s *session) start(o playback.Options) (err error) {
	s.player, err = playback.Open(s.file, s.options(o))
	return s.failure(err)
}

// failure gives an error its log's name. It keeps nil.
func (s *session) failure(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, logfile.ErrTorn):
		err = errors.New("the log ends before its first tick, so there is nothing to show")
	case s.job.offersWithout && errors.As(err, new(playback.MissingError)):
		err = fmt.Errorf("%w, or see what was recorded with --without-extensions", err)
	case errors.Is(err, errInterrupted) && s.reached > 0:
		err = fmt.Errorf("%w at %s", errInterrupted, s.clock().At(s.reached))
	}
	err = s.job.levels.advise(err)
	s.Error = err.Error()
	return fmt.Errorf("%s: %w", s.Path, err)
}

// each visits frames up to --to, those before --from too, until visit returns false.
func (s *session) each(visit func(*playback.Frame) bool) error {
	defer s.writeNotes()
	for {
		f, err := s.player.Next()
		switch err = cmp.Or(s.job.stopped(), err); {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return s.failure(err)
		}
		s.observe(s.player, f)
		if f.Tick > s.to || !visit(f) {
			return nil
		}
	}
}

func (s *session) observe(p *playback.Player, f *playback.Frame) {
	s.player, s.reached = p, f.Tick
	if f.Gap && f.Tick >= s.from {
		s.Gaps++
	}
	if f.Tick >= s.from && f.Tick <= s.to {
		s.Last = f.Tick
		if !s.seen {
			s.First, s.seen = f.Tick, true
		}
		s.Recomputed = s.Recomputed || f.Recomputed
	}
}

func (s *session) writeNotes() {
	if s.player == nil {
		return
	}
	if caveat := s.player.Caveat(); caveat != "" {
		s.Notes = append(s.Notes, caveat)
	}
	if s.player.EndsInGap() {
		s.Gaps++
	}
	if s.Gaps > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("The log has %s. What happened there was not logged, and is missing here.", cli.Count(s.Gaps, "gap")))
	}
	s.Torn = s.player.Torn()
	if s.Torn {
		s.Notes = append(s.Notes, tornNote)
	}
}

// outside returns an error if no tick was in the range asked for.
func (s *session) outside() error {
	switch {
	case s.seen:
		return nil
	case s.reached > s.to:
		return s.failure(fmt.Errorf("nothing was logged then; the next tick in the log is %s", s.clock().At(s.reached)))
	}
	if last, ok := s.file.lastTick(); ok {
		return s.failure(fmt.Errorf("the log ends before that, at %s", s.clock().At(last)))
	}
	return s.failure(logfile.ErrTorn)
}

// conclude prints the notes, and passes on the error that cut the reading short.
func (s *session) conclude(err error) error {
	for _, note := range s.Notes {
		s.job.note(note)
	}
	if err == nil {
		return s.outside()
	}
	return err
}

// lead is a tick so long before --from that the requests answered from then on come after it.
func (s *session) lead() core.Tick { return max(s.from-core.Tick(2*s.TickRate), 0) }
