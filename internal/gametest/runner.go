package gametest

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// These limits make a wrong script fail, and not hang. All times are virtual.
const (
	patience      = time.Minute // for what a command waits for
	maxTime       = time.Hour   // in one command
	maxRunTime    = 2 * time.Hour
	maxRoundTrip  = 10 * time.Second
	maxClients    = 256
	maxCoordinate = 50_000
)

type runner struct {
	ctx     context.Context
	script  *Script
	game    *Game
	setting Setting

	rig     Rig
	net     *virtual.Net
	world   *gas.World
	console console
	players []*player
	// fault is the first thing that went wrong in the game, whatever the script expects.
	fault error

	// playing says that a round of the match is on, and resets how many have begun.
	playing bool
	resets  int

	schedule

	entities map[string]gas.EntityID
	appeared map[string][]gas.EntityID // by unit
	ordinals map[gas.EntityID]string   // such as Imp#2
	dead     map[gas.EntityID]bool
	marks    map[string]gas.Tick
	requests map[string]*request
	byGUID   map[uuid.UUID]*request
	last     *request
	// lastVerdict is when the server last answered a client's request.
	lastVerdict gas.Tick

	transcript
}

// Run plays the script and returns its text with fresh outputs. It stops at the
// first command, expectation or check of the rig that fails, with a [*Failure].
func (s *Script) Run(game *Game, setting Setting) (transcript string, err error) {
	r, err := s.start(context.Background(), game, setting)
	if err != nil {
		return "", err
	}
	r.keepsEvents, r.printsEvents = true, true
	err = r.play()
	return s.format(r.outputs), err
}

func (s *Script) start(ctx context.Context, game *Game, setting Setting) (_ *runner, err error) {
	r := &runner{
		ctx: ctx, script: s, game: game, setting: setting, schedule: schedule{takesTurns: s.takesTurns()}, transcript: newTranscript(s),
		entities: map[string]gas.EntityID{}, appeared: map[string][]gas.EntityID{}, ordinals: map[gas.EntityID]string{},
		dead: map[gas.EntityID]bool{}, marks: map[string]gas.Tick{}, requests: map[string]*request{}, byGUID: map[uuid.UUID]*request{},
	}
	own := setting.Config
	config := own
	config.Game, config.Grace, config.Login, config.Log, config.Logger = game.loaded, patience, nil, server.LogConfig{}, nil
	config.Hooks.AddPlayer, config.Hooks.Join = r.addPlayerHook(own.Hooks.AddPlayer), r.joinHook(own.Hooks.Join)
	config.Hooks.Tick = func(room *server.Room, events []gas.Event) {
		if own.Hooks.Tick != nil {
			own.Hooks.Tick(room, events)
		}
		if room == r.rig.Room() {
			r.noteTick(events)
		}
	}
	if setting.Rig == nil {
		setting.Rig, config.Logger = newPlainRig, slog.New(r.console.handler(r.fail))
	}
	if r.rig, err = setting.Rig(config, setting.Seed); err != nil {
		return nil, s.failure(&line{}, err)
	}
	r.net, r.world = r.rig.Net(), r.rig.Room().World()
	return r, nil
}

func (r *runner) play() error {
	if r.takesTurns {
		r.due = 1 // the game's own NPCs come in the first tick
	}
	for i := range r.script.lines {
		l := &r.script.lines[i]
		if l.command == nil {
			continue
		}
		err := r.playLine(l, r.script.lines[i+1:])
		r.endLine(i)
		failedCheck := r.rig.Run(0)
		if err = cmp.Or(failedCheck, r.fault, err); err != nil {
			return r.script.failure(l, err)
		}
	}
	err := r.reachDue()
	if err = cmp.Or(r.rig.Settle(), r.fault, err); err != nil {
		return r.script.failure(&line{}, fmt.Errorf("after the last line: %w", err))
	}
	return nil
}

func (r *runner) playLine(l *line, later []line) error {
	if err := r.awaitTurn(l); err != nil {
		return err
	}
	args, err := r.resolve(l.args)
	if err != nil {
		return err
	}
	before := r.last
	r.finished = nil
	if err = l.command.run(r, args); err != nil {
		err = r.blameAbsent(&args, err)
	}
	if p := args.client; p != nil && l.command.turn == byClient && !p.left {
		p.look()
		err = cmp.Or(err, p.Flush())
	}
	if err == nil {
		err = r.endTurn(l)
	}
	// A refusal that nobody asks about would let a test pass without testing anything.
	refused := r.last != before && r.last.refusal() != ""
	mustSucceed := r.takesTurns && !asksForVerdict(later) || l.command.name == "join" && !r.takesTurns
	if err == nil && refused && mustSucceed {
		err = &mismatch{want: `accepted, unless "expect refused" follows`, got: r.last.outcome(), topic: topic{request: r.last}}
	}
	return err
}

// asksForVerdict reports whether the expectations at the start of lines include one about a verdict.
func asksForVerdict(lines []line) bool {
	for _, l := range lines {
		switch c := l.args.condition; {
		case l.command == nil:
		case l.command.name == "expect verdict", c != nil && c.isAboutVerdict():
			return true
		case l.command.turn != atOnce || l.command.name == "join":
			return false
		}
	}
	return false
}

func (r *runner) fail(err error) { r.fault = cmp.Or(r.fault, err) }

func (r *runner) noteTick(events []gas.Event) {
	for _, p := range r.players {
		if p.seated != nil && p.seated.Entity() != 0 {
			r.entities[p.name] = p.seated.Entity() // it gets a new one with a new unit or scene
		}
	}
	for i := range events {
		ev := &events[i]
		switch ev.Kind {
		case gas.EntityAdded:
			r.noteAppearance(ev.Name, ev.Entity)
		case gas.MatchChanged:
			r.noteRound()
		case gas.Died, gas.Respawned:
			r.dead[ev.Entity] = ev.Kind == gas.Died
		case gas.Accepted, gas.Refused:
			r.noteVerdict(ev)
		}
		if err := r.flawIn(ev); err != nil {
			r.fail(&mismatch{cause: err, topic: topic{guid: ev.GUID}})
		}
	}
}

// flawIn returns the fault of the game's files that an event shows, if any.
func (r *runner) flawIn(ev *gas.Event) error {
	failed := ev.Kind == gas.Refused || ev.Kind == gas.EffectRefused || ev.Kind == gas.FormulaFailed
	switch {
	case ev.Kind == gas.Overrun:
		return fmt.Errorf("at tick %d, a chain of triggers or effects on %s was cut at its limit", ev.Tick, r.entityName(ev.Entity))
	case failed && (ev.Reason == gas.DividedByZero || ev.Reason == gas.MissingValue):
		return fmt.Errorf("at tick %d, a formula of %s had no value: %w", ev.Tick, cmp.Or(ev.Name, "the game"), ev.Reason)
	}
	return nil
}

var errRoomClosed = errors.New("the room has closed")

func (r *runner) roomClosed() bool {
	select {
	case <-r.rig.Room().Done():
		return true
	default:
		return false
	}
}
