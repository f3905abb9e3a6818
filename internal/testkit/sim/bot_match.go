package sim

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
)

// BotMatch has a bot for each link play one match as the command's do, and settles. It fails if that is not over within limit.
func (s *Sim) BotMatch(links []Link, limit time.Duration) (gas.Match, error) {
	random := rand.New(rand.NewPCG(s.seed, 2))
	for _, link := range links {
		s.Join(link, client.Options{Unit: client.AnyUnit, FrameRate: 20 + random.IntN(11)})
	}
	// None says that it is ready until all are there.
	s.runUntil("a bot has not joined", limit, func() bool {
		return !slices.ContainsFunc(s.Clients, func(c *Client) bool { return !c.Joined() })
	})
	for _, c := range s.Clients {
		c.Bot = bot.New(c.Client, bot.Style{Rate: 2, Move: true, Seed: random.Uint64()})
	}
	var match gas.Match
	s.runUntil("the match is not over", limit, func() bool {
		match, _ = s.World().Match()
		return match.Phase == gas.MatchOver
	})
	if s.err != nil {
		return match, s.err
	}
	return match, s.Settle()
}

func (s *Sim) runUntil(failure string, limit time.Duration, done func() bool) {
	for s.Run(100*time.Millisecond) == nil && !done() {
		if s.Now() > limit {
			s.failf("%s", failure)
		}
	}
}
