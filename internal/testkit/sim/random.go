package sim

import (
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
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
		flaky := s.config.Grace > 0 && random.IntN(2) == 0
		if flaky && random.IntN(2) == 0 {
			link.MaxBatch = 256 // so that a cut can fall within a tick's messages
		}
		if r := (*rules.Sealed)(game.Rules).Full(); r.Units[r.UnitByName[game.Players[0]]].Motor && random.IntN(2) == 0 {
			link.Loss = 0.05
		}
		players := game.Players
		c := s.Join(link, client.Options{Unit: players[random.IntN(len(players))], FrameRate: 20 + random.IntN(41)})
		c.Bot = bot.New(c.Client, bot.Style{Random: true, Rate: []float64{2, 5, bot.MaxRate}[random.IntN(3)], Move: random.IntN(4) > 0, Seed: random.Uint64()})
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
	} else if s.config.Grace > 0 && random.IntN(2) == 0 {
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

// Redial gives the client a new connection like its last, whatever has become of that.
func (c *Client) Redial() { c.Wire = c.sim.Connect(c.Wire.Link, c.sim.Server.Accept, c.Accept) }

// cutOff reports whether the client is out of touch with the server, whether or not it knows.
func (c *Client) cutOff() bool {
	return !c.left && (c.Reconnecting() || c.Wire.Up.Severed() || c.Wire.Down.Severed())
}

// cutter breaks one client's connections at random, one outage after another.
type cutter struct {
	*Client
	random *rand.Rand
	end    time.Duration
}

func (k *cutter) upTo(d time.Duration) time.Duration {
	return time.Duration(k.random.Int64N(int64(d) + 1))
}

// start waits for the welcome, before which there is nothing to resume. Some first cuts fall within the joining.
func (k *cutter) start() {
	switch {
	case k.Room() == "":
		k.after(time.Millisecond, k.start)
	case k.random.IntN(4) == 0:
		k.cut(0, 0)
	default:
		k.plan()
	}
}

func (k *cutter) plan() {
	if wait := time.Second + k.upTo(min(k.end, 8*time.Second)); k.sim.Now()+wait < k.end {
		k.after(wait, func() { k.cut(0, k.upTo(400*time.Millisecond)) })
	}
}

// cut loses one direction, and the other after a lag. Either side, both or neither notices before the client dials again.
func (k *cutter) cut(failures int, lag time.Duration) {
	wire := k.Wire
	first, second := wire.Up, wire.Down
	if k.random.IntN(2) == 0 {
		first, second = second, first
	}
	first.Sever()
	k.after(lag, second.Sever)
	for _, end := range []*End{wire.Up, wire.Down} {
		if k.random.IntN(2) == 0 {
			k.after(lag+k.upTo(time.Second), end.Notice)
		}
	}
	k.after(lag+k.upTo(1500*time.Millisecond), func() { k.redial(failures) })
}

// redial now and then fails too, at any point of the exchange, or is overtaken by the next attempt.
func (k *cutter) redial(failures int) {
	k.Redial()
	switch luck := k.random.IntN(8); {
	case failures == 2 || luck > 2 || k.sim.Now()+time.Second > k.end:
		k.plan()
	case luck == 0:
		k.Wire.Up.Hold(k.upTo(1500 * time.Millisecond))
		k.after(k.upTo(500*time.Millisecond), func() { k.redial(failures + 1) })
	default:
		k.after(k.upTo(2*k.Wire.RoundTrip+100*time.Millisecond), func() { k.cut(failures+1, 0) })
	}
}

// verdicts holds the clients' verdicts to the world's, however they travelled.
type verdicts map[uuid.UUID]gas.Reason

func isVerdict(ev *gas.Event) bool { return ev.Kind == gas.Accepted || ev.Kind == gas.Refused }

// give enters the world's verdict, and reports whether the request had had none.
func (v verdicts) give(ev *gas.Event) bool {
	_, had := v[ev.GUID]
	v[ev.GUID] = ev.Reason
	return !had || ev.GUID == uuid.Nil
}

// hear reports whether a client's verdict can be true.
func (v verdicts) hear(ev *gas.Event) bool {
	reason, given := v[ev.GUID]
	switch {
	case given:
		return reason == ev.Reason
	case ev.Reason == gas.Disconnected:
		return v.give(ev) // so that it fails if it runs later
	}
	// The server turns these down before they reach the world, or as their entity leaves it.
	return ev.Reason == gas.NotAllowed || ev.Reason == gas.QueueFull
}
