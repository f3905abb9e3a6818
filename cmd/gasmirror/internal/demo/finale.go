package demo

import (
	"errors"
	"fmt"
	"math"
	"text/tabwriter"
	"time"

	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
)

const castsPerSecond = 2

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
	played := s.brawl(length, false)
	s.untilAll("the last verdicts", func(a *actor) bool { return a.Pending() == 0 })
	for _, a := range s.actors {
		a.RequestAudit()
	}
	s.untilAll("the snapshots", func(a *actor) bool {
		_, done := a.Audit()
		return done
	})
	if s.err != nil {
		return s.err
	}
	return s.printResults(played)
}

// encore lets everyone walk and fight until the context ends, which is no failure.
func (s *stage) encore() error {
	// Stuns give a watcher effects and refusals to look at.
	s.onServer(func(w *gas.World) error { return w.Grant(s.rival.id, stun, 1) })
	s.brawl(math.MaxInt64, true)
	if s.ctx.Err() != nil {
		return nil
	}
	return s.err
}

func (s *stage) brawl(length time.Duration, move bool) (played time.Duration) {
	var bots []*bot.Bot
	for i, a := range s.actors {
		bots = append(bots, bot.New(a.Client, bot.Style{Random: true, Rate: castsPerSecond, Move: move, Seed: uint64(i)}))
		a.before = a.Stats()
	}
	s.begin()
	for ; played < length && s.err == nil; played = time.Since(s.began) {
		for _, b := range bots {
			b.Play()
		}
		s.step()
		for _, a := range s.actors {
			a.after = a.Stats()
			a.heard = a.heard[:0] // so that a long brawl does not pile events up
		}
	}
	return played
}

func (s *stage) printResults(played time.Duration) (err error) {
	const row = "   %s\t%v\t%v\t%v\t%s\t%s\t%s\t\n"
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', tabwriter.AlignRight)
	rates := func(in, out int64) string {
		return fmt.Sprintf("%.0f / %.0f", float64(in)/played.Seconds(), float64(out)/played.Seconds())
	}
	fmt.Fprintf(table, row, "Client", "Round trip", "Accepted", "Refused", "Abilities B/s in/out", "With Mirror B/s in/out", "State")
	for _, a := range s.actors {
		state := "matches"
		if difference, _ := a.Audit(); difference != "" {
			state = "DIFFERS"
			err = errors.Join(err, fmt.Errorf("%s differs from the server: %s", a.name, difference))
		}
		fmt.Fprintf(table, row, a.name, fmt.Sprintf("%d ms", a.RoundTrip().Milliseconds()), a.counts[gas.Accepted], a.counts[gas.Refused],
			rates(a.after.AbilityReceived-a.before.AbilityReceived, a.after.AbilitySent-a.before.AbilitySent),
			rates(a.after.Received-a.before.Received, a.after.Sent-a.before.Sent), state)
	}
	err = errors.Join(err, table.Flush())
	if err == nil {
		fmt.Fprintf(s.out, "\nAll %d clients match the server. To start a game of your own: gasmirror init mygame\n", len(s.actors))
	}
	return err
}
