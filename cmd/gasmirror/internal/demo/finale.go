package demo

import (
	"errors"
	"fmt"
	"math"
	"text/tabwriter"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
)

const castsPerSecond = 2

// fighter is an actor in the brawl.
type fighter struct {
	*actor
	bot               *bot.Bot
	accepted, refused int
	before, after     client.Stats
}

// finale lets everyone fight, and then checks each client against the server.
func (s *stage) finale(number int, length time.Duration) error {
	fmt.Fprintf(s.out, "\n%d. All %d brawl for %.0f s, and then each compares its state with a fresh snapshot\n",
		number, len(s.actors), length.Seconds())
	s.regenerate(true)
	s.onServer(func(w *gas.World) error { return w.Revoke(s.rival.id, stun) })
	s.until("Stun to be revoked", func() bool {
		_, has := s.rival.Self().Ability(stun)
		return !has
	})
	fighters := s.fighters(false)
	played := s.brawl(fighters, length)
	s.audit()
	if s.err != nil {
		return s.err
	}
	return s.printResults(fighters, played)
}

// encore lets everyone walk and fight until the context ends, which is no failure.
func (s *stage) encore() error {
	// Stuns give a watcher effects and refusals to look at.
	s.onServer(func(w *gas.World) error { return w.Grant(s.rival.id, stun, 1) })
	s.brawl(s.fighters(true), math.MaxInt64)
	if s.ctx.Err() != nil {
		return nil
	}
	return s.err
}

func (s *stage) fighters(move bool) []*fighter {
	fighters := make([]*fighter, len(s.actors))
	for i, a := range s.actors {
		style := bot.Style{Rate: castsPerSecond, Move: move, Seed: uint64(i)}
		fighters[i] = &fighter{actor: a, bot: bot.New(a.Client, style), before: a.Stats()}
	}
	return fighters
}

func (s *stage) brawl(fighters []*fighter, length time.Duration) (played time.Duration) {
	s.begin()
	for ; played < length && s.err == nil; played = time.Since(s.began) {
		for _, f := range fighters {
			f.bot.Play()
		}
		s.step()
		for _, f := range fighters {
			f.after = f.Stats()
			f.countVerdicts()
		}
	}
	return played
}

// countVerdicts uses up the events so far, so that a long brawl does not pile them up.
func (f *fighter) countVerdicts() {
	for _, m := range f.heard {
		switch m.Kind {
		case gas.Accepted:
			f.accepted++
		case gas.Refused:
			f.refused++
		}
	}
	f.heard = f.heard[:0]
}

func (s *stage) audit() {
	s.untilAll("the last verdicts", func(a *actor) bool { return a.Pending() == 0 })
	for _, a := range s.actors {
		a.RequestAudit()
	}
	s.untilAll("the snapshots", func(a *actor) bool {
		_, done := a.Audit()
		return done
	})
}

func (s *stage) printResults(fighters []*fighter, played time.Duration) (err error) {
	const row = "   %s\t%v\t%v\t%v\t%s\t%s\t%s\t\n"
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', tabwriter.AlignRight)
	rates := func(in, out int64) string {
		return fmt.Sprintf("%.0f / %.0f", float64(in)/played.Seconds(), float64(out)/played.Seconds())
	}
	fmt.Fprintf(table, row, "Client", "Round trip", "Accepted", "Refused", "Abilities B/s in/out", "With Mirror B/s in/out", "State")
	for _, f := range fighters {
		f.countVerdicts()
		state := "matches"
		if difference, _ := f.Audit(); difference != "" {
			state = "DIFFERS"
			err = errors.Join(err, fmt.Errorf("%s differs from the server: %s", f.name, difference))
		}
		fmt.Fprintf(table, row, f.name, fmt.Sprintf("%d ms", f.RoundTrip().Milliseconds()), f.accepted, f.refused,
			rates(f.after.AbilityReceived-f.before.AbilityReceived, f.after.AbilitySent-f.before.AbilitySent),
			rates(f.after.Received-f.before.Received, f.after.Sent-f.before.Sent), state)
	}
	err = errors.Join(err, table.Flush())
	if err == nil {
		fmt.Fprintf(s.out, "\nAll %d clients match the server. To start a game of your own: gasmirror init mygame\n", len(fighters))
	}
	return err
}
