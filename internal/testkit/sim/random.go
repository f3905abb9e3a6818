package sim

import (
	"math/rand/v2"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/server"
)

// RandomPlay runs one seed: bots at 0 to 400 ms with jitter and stalls, who
// join, leave and switch prediction as they play. If the server has a grace, which
// must be 10 s or more, half of them also lose their connections, and some are kicked. It returns the settled simulation.
func RandomPlay(config server.Config, seed uint64, length time.Duration) (*Sim, error) {
	s, err := New(config, seed)
	if err != nil {
		return nil, err
	}
	return s, s.RandomPlay(config.Game, length)
}

// RandomPlay is the function of that name, for a simulation that the caller has set up.
func (s *Sim) RandomPlay(game *ruleset.Game, length time.Duration) error {
	random := rand.New(rand.NewPCG(s.seed, 1))
	upTo := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d) + 1)) }
	join := func() *Client {
		link := Link{RoundTrip: upTo(400 * time.Millisecond), Jitter: upTo(50 * time.Millisecond)}
		if random.IntN(2) == 0 {
			link.StallEvery, link.StallFor = 4*time.Second, 600*time.Millisecond
		}
		flaky := s.grace > 0 && random.IntN(2) == 0
		if flaky && random.IntN(2) == 0 {
			link.MaxBatch = 256 // so that a cut can fall within a tick's messages
		}
		players := game.Players
		c := s.Join(link, client.Options{Unit: players[random.IntN(len(players))], FrameRate: 20 + random.IntN(41)})
		c.Bot = bot.New(c.Client, bot.Style{Rate: []float64{2, 5, bot.MaxRate}[random.IntN(3)], Move: random.IntN(4) > 0, Seed: random.Uint64()})
		if flaky {
			(&cutter{Client: c, random: rand.New(rand.NewPCG(random.Uint64(), 3)), end: length}).start()
		}
		return c
	}
	for range min(3, game.Seats-1) {
		join()
	}
	s.At(upTo(length), func() { join() })
	if leaver := s.Clients[0]; random.IntN(2) == 0 {
		s.At(upTo(length), leaver.Leave)
	} else if s.grace > 0 && random.IntN(2) == 0 {
		s.At(upTo(length), leaver.kick)
	}
	if c := s.Clients[len(s.Clients)-1]; random.IntN(4) == 0 {
		off := upTo(length)
		s.At(off, func() { c.SetPrediction(false) })
		s.At(off+upTo(length-off), func() { c.SetPrediction(true) })
	}
	// An audit brings all that was put off, and so would cover up an update that never comes.
	s.NoAudits = game.Bandwidth > 0 && s.seed%4 != 0
	if err := s.Run(length); err != nil {
		return err
	}
	s.NoAudits = false
	return s.Settle()
}
