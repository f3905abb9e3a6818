package gametest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// warmUp is how long join lets a client learn the server's clock.
const warmUp = 500 * time.Millisecond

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
	r.due = r.world.Tick() + 1
	return cmp.Or(r.enter(r.entities[a.words[0]], &a), r.reachDue())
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
	p.entry = a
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

// newcomer returns the script's client that a player of the room is, until it has joined, and otherwise nil.
func (r *runner) newcomer(room *server.Room, seated *server.Player) *player {
	i := slices.IndexFunc(r.players, func(p *player) bool { return p.seat.Wire().Down.RemoteAddr() == seated.Address() })
	if i < 0 || r.players[i].seated != nil || room != r.rig.Room() {
		return nil
	}
	return r.players[i]
}

type playerHook = func(*server.Room, *server.Player)

// addPlayerHook moves a new player in the tick that it spawns in, so that nothing meets it at the game's start.
func (r *runner) addPlayerHook(own playerHook) playerHook {
	return func(room *server.Room, seated *server.Player) {
		if own != nil {
			own(room, seated)
		} else if unit := seated.Unit(); unit != "" {
			if err := seated.SetUnit(unit); err != nil {
				seated.Kick(err.Error())
			}
		}
		if p := r.newcomer(room, seated); p != nil && seated.Entity() != 0 && p.entry.word("POINT") != "" {
			r.fail(r.enter(seated.Entity(), &p.entry))
		}
	}
}

// joinHook gives a new player its name before the game's own hook runs, and its place after.
func (r *runner) joinHook(own playerHook) playerHook {
	return func(room *server.Room, seated *server.Player) {
		p := r.newcomer(room, seated)
		if p != nil {
			p.seated = seated
			seated.SetName(p.name)
		}
		if own != nil {
			own(room, seated)
		}
		if p != nil {
			r.fail(r.enter(seated.Entity(), &p.entry))
		}
	}
}

// enter puts a new player where its line says.
func (r *runner) enter(id gas.EntityID, a *arguments) error {
	if a.word("POINT") == "" && a.word("facing") == "" {
		return nil
	}
	place := r.world.Entity(id).Position()
	if a.word("POINT") != "" {
		place = a.point
	}
	return r.world.Teleport(id, place, a.facingFrom(place))
}
