package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// warmUp is how long join lets a client learn the server's clock.
const warmUp = 500 * time.Millisecond

// player is a named client, with all that it has shown.
type player struct {
	*client.Client
	seat   Seat
	seated *server.Player // nil until it has joined
	name   string
	// onJoin runs on the server, when it first has an entity.
	onJoin func()
	left   bool

	bot     *bot.Bot
	route   route
	asked   int
	frameAt time.Duration
	// held keeps the events of a request until it has a name. It is nil at other times.
	held  *[]gas.Event
	heard []event
	shown map[reading][]string // nil unless the script asks
}

type reading struct {
	entity    gas.EntityID
	attribute string
}

// absence returns why the client can do nothing more, or nil.
func (p *player) absence() error {
	switch {
	case p.left:
		return fmt.Errorf("%s has left", p.name)
	case p.seat.Err() != nil:
		return fmt.Errorf("%s is disconnected: %w", p.name, p.seat.Err())
	}
	return nil
}

func (r *runner) join(a arguments) error {
	r.muted = true
	defer func() { r.muted = false }()
	resets := r.resets
	if err := r.connect(a); err != nil || r.last.turnedAway != nil {
		return err
	}
	if err := r.sleep(warmUp); err != nil || r.resets == resets {
		return err
	}
	// Its coming has started a round, which put it at a start.
	r.players[len(r.players)-1].onJoin()
	r.due = r.world.Tick() + 1
	return r.reachDue()
}

func (r *runner) connect(a arguments) error {
	name, unit, team := a.words[0], a.word("UNIT"), a.word("team")
	if err := cmp.Or(r.claim(name), r.checkRole(name, unit, team)); err != nil {
		return err
	}
	link := r.setting.Link
	if a.word("TIME") != "" {
		link.RoundTrip = a.time
	}
	start := r.rules().Duration(r.world.Tick()+1) + r.setting.Phase
	if err := cmp.Or(checkRoundTrip(link.RoundTrip), r.sleep(max(start-r.net.Now(), 0))); err != nil {
		return err
	}
	p := r.addPlayer(name, link, client.Options{Unit: unit, Team: team})
	p.onJoin = func() { r.fail(r.enter(p, &a)) }
	err := r.wait(func() bool { return p.Joined() || p.seat.Err() != nil })
	r.last = &request{turnedAway: p.seat.Err()}
	if err != nil || !p.Joined() {
		return err
	}
	if got := p.seated; got != nil && (cmp.Or(unit, got.Unit()) != got.Unit() || cmp.Or(team, got.Team()) != got.Team()) {
		return &mismatch{want: roleText(cmp.Or(unit, got.Unit()), team), got: roleText(got.Unit(), got.Team()) + ", as the server chose"}
	}
	return nil
}

func roleText(unit, team string) string {
	if team == "" {
		return unit
	}
	return unit + " on team " + team
}

func (r *runner) checkRole(name, unit, team string) error {
	game := r.game.loaded
	switch {
	case len(r.players) == maxClients:
		return fmt.Errorf("a test may have %d clients at most", maxClients)
	case unit == "" && slices.Contains(r.game.names["UNIT"], name):
		return fmt.Errorf("%s is a unit, and the client needs a name before it, as in: join hero %[1]s", name)
	case unit != "" && !slices.Contains(game.Players, unit):
		return fmt.Errorf("%s is not among the game's players (%s); spawn places any unit", unit, strings.Join(game.Players, ", "))
	case team != "" && !slices.Contains(game.PlayerTeams, team):
		return fmt.Errorf("%s is not among the teams of the game's players (%s)", team, strings.Join(game.PlayerTeams, ", "))
	}
	return nil
}

func checkRoundTrip(d time.Duration) error {
	if d > maxRoundTrip {
		return errors.New("a round trip may be " + timeText(maxRoundTrip) + " at most")
	}
	return nil
}

func (r *runner) addPlayer(name string, link virtual.Link, options client.Options) *player {
	p := &player{name: name}
	if r.script.has(func(c *command) bool { return c.name == "expect shown" }) {
		p.shown = map[reading][]string{}
	}
	onEvent := func(ev gas.Event) {
		if p.held != nil {
			*p.held = append(*p.held, ev)
			return
		}
		r.hear(p, &ev)
	}
	options.FrameRate = cmp.Or(r.setting.FrameRate, max(60, 2*r.rules().TickRate()))
	p.seat = r.rig.Join(link, options, onEvent, func() { r.frame(p) })
	p.Client = p.seat.Client()
	r.players, r.entities[name] = append(r.players, p), 0
	return p
}

func (r *runner) frame(p *player) {
	r.fail(p.route.follow(p.Client, r.net.Now()-p.frameAt))
	p.frameAt = r.net.Now()
	if p.bot != nil {
		_, _ = p.seat.Request(func() (uuid.UUID, error) { return p.bot.Play(), nil })
	}
	p.look()
}

// notePlayer is the room's Join hook. The game's own, which may be nil, runs once the player has its name.
func (r *runner) notePlayer(room *server.Room, joined *server.Player, own func(*server.Room, *server.Player)) {
	i := slices.IndexFunc(r.players, func(p *player) bool { return p.seat.Wire().Down.RemoteAddr() == joined.Address() })
	first := i >= 0 && r.players[i].seated == nil && room == r.rig.Room()
	if first {
		r.players[i].seated = joined
		joined.SetName(r.players[i].name)
	}
	if own != nil {
		own(room, joined)
	}
	if first {
		r.players[i].onJoin()
	}
}

// enter puts a new player where its line says.
func (r *runner) enter(p *player, a *arguments) error {
	if a.word("POINT") == "" && a.word("facing") == "" {
		return nil
	}
	e := r.world.Entity(p.seated.Entity())
	place := e.Position()
	if a.word("POINT") != "" {
		place = a.point
	}
	return r.world.Teleport(e.ID(), place, a.facingFrom(place))
}

// look records each attribute as a frame would draw it.
func (p *player) look() {
	if p.shown == nil {
		return
	}
	infos := p.View().Rules().Attributes()
	for e := range p.View().Entities() {
		for _, info := range infos {
			key, now := reading{entity: e.ID(), attribute: info.Name}, e.Current(info.Name).String()
			if past := p.shown[key]; e.HasAttribute(info.Name) && (len(past) == 0 || past[len(past)-1] != now) {
				p.shown[key] = append(past, now)
			}
		}
	}
}

func (r *runner) leave(a arguments) error {
	a.client.left = true
	a.client.seat.Leave()
	r.finishesOnArrival(a.client)
	return nil
}

func (r *runner) bot(a arguments) error {
	p := a.client
	if a.word("on|off") == "off" {
		p.bot = nil
		return r.halt(arguments{client: p, entities: []gas.EntityID{r.entities[p.name]}})
	}
	seed := r.setting.Seed*maxClients + uint64(slices.Index(r.players, p))
	p.bot, p.route = bot.New(p.Client, bot.Style{Rate: bot.MaxRate, Move: true, Seed: seed}), nil
	return nil
}

func (*runner) delay(a arguments) error {
	a.client.seat.Wire().RoundTrip = a.time
	return checkRoundTrip(a.time)
}

// onEnds makes a command that acts on the end of a client's wire which its second word names, or on both.
func onEnds(act func(*virtual.End, arguments)) func(*runner, arguments) error {
	return func(_ *runner, a arguments) error {
		side := a.words[1]
		if side != "down" && side != "server" {
			act(a.client.seat.Wire().Up, a)
		}
		if side != "up" && side != "client" {
			act(a.client.seat.Wire().Down, a)
		}
		return nil
	}
}

func stall(end *virtual.End, a arguments)  { end.Hold(a.time) }
func cut(end *virtual.End, _ arguments)    { end.Sever() }
func notice(end *virtual.End, _ arguments) { end.Notice() }

func (*runner) redial(a arguments) error {
	if err := a.client.absence(); err != nil {
		return err
	}
	a.client.seat.Redial()
	return nil
}

func (r *runner) prediction(a arguments) error {
	a.client.seat.SetPrediction(a.words[1] == "on")
	now := r.net.Now()
	return r.wait(func() bool { return a.client.frameAt > now }) // it holds from the next frame
}
