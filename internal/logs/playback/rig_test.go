package playback

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/move"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// room records a world as a server's room does.
type room struct {
	t testing.TB
	*gas.World
	engine   *core.World
	recorder *record.Recorder
	log      bytes.Buffer
	diskFull bool
	// observe, if set, sees each tick.
	observe func()
}

func (r *room) Write(b []byte) (int, error) {
	if r.diskFull {
		return 0, errors.New("the disk is full")
	}
	return r.log.Write(b)
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func newRoom(t testing.TB, game *ruleset.Game, x gas.Extensions) *room {
	w := must(gas.NewWorld(game.Rules, 7, x))
	return &room{t: t, World: w, engine: (*core.Sealed)(w).Open()}
}

func (r *room) record(game string, revision int) *room {
	head := must(record.Header{
		Revision: revision, Game: game, Room: "room-1", Start: time.Unix(1_700_000_000, 0), Seed: r.engine.Seed, Rules: r.engine.Sealed,
	}.Encode())
	r.recorder = record.NewRecorder(r.engine)
	r.recorder.Attach(logfile.NewWriter(r, head, 30))
	return r
}

func (r *room) join(name string, s gas.Spawn) gas.EntityID {
	id := must(r.Spawn(s))
	r.recorder.Note(record.Note{Kind: record.Joined, Entity: id, Text: name})
	return id
}

func (r *room) run(ticks int) {
	for range ticks {
		r.recorder.Before()
		r.Step()
		r.recorder.After()
		if r.recorder.Commit(); r.observe != nil {
			r.observe()
		}
	}
}

func (r *room) end() []byte {
	r.recorder.End("the match is over")
	require.NoError(r.t, r.recorder.Err())
	return r.log.Bytes()
}

// ask sends a request as a client does, from where its entity stands.
func (r *room) ask(id gas.EntityID, ability string, aim core.Aim, early core.Tick) {
	e, request := r.engine.Entity(id), must(r.engine.NewRequest(ability, &aim))
	request.Activation, request.Tick = core.Activation{Entity: id, Seq: uint64(r.Tick())}, r.Tick()+1+early
	if request.Placed = r.engine.Rules.Abilities[request.Ability].Spatial; request.Placed {
		request.Pose, request.Warps, request.Seen = e.Pose, e.Warps, max(r.Tick()-3, 0)
	}
	r.engine.Queue(&core.Input{Kind: core.InputRequest, Subject: id, Request: request})
}

// match is the moba, played at random by four.
type match struct {
	*room
	random  *rand.Rand
	players []gas.EntityID
}

func newMatch(t testing.TB) *match {
	game := must(ruleset.Load(moba.Files))
	m := &match{room: newRoom(t, game, gas.Extensions{}).record(game.Name, record.Revision), random: rand.New(rand.NewPCG(1, 2))}
	for _, npc := range game.NPCs {
		must(m.Spawn(npc))
	}
	for i, name := range []string{"north", "east", "south", "west"} {
		start := game.Starts[i%2*5+i/2]
		m.players = append(m.players, m.join(name, gas.Spawn{Unit: game.Players[i], Team: start.Team, Position: start.Position, Facing: start.Facing}))
	}
	m.run(1)
	return m
}

func (m *match) play(ticks int) {
	for range ticks {
		for i, id := range m.players {
			e, foe := m.engine.Entity(id), m.engine.Entity(m.players[(i+1)%len(m.players)])
			path := foe.Position.Sub(e.Position)
			if (int(m.Tick())+i)%15 == 0 {
				order := move.Input{Order: move.Halt}
				if path.Len() > 4*attributes.One {
					order = move.Input{Order: move.GoTo, Destination: foe.Position}
				}
				m.steer(id, order, i%2 == 0)
			}
			if m.random.IntN(12) == 0 {
				ability := m.engine.Rules.Abilities[e.Grants[m.random.IntN(len(e.Grants))].Ability].Name
				aim := core.Aim{Entity: foe.ID, Point: foe.Position, Direction: path, Inputs: map[string]core.Value{"Heat": 2 * attributes.One}}
				m.ask(id, ability, aim, core.Tick(m.random.IntN(4)-1))
			}
		}
		m.run(1)
	}
}

func (m *match) leave(index int, name string) {
	require.NoError(m.t, m.Despawn(m.players[index]))
	m.recorder.Note(record.Note{Kind: record.Left, Entity: m.players[index], Text: name})
	m.players = slices.Delete(m.players, index, index+1)
}

// story has a leaver, a new name and a gap.
func (m *match) story() []byte {
	m.play(400)
	m.recorder.Note(record.Note{Kind: record.Renamed, Entity: m.players[0], Text: "<b>nörth</b>"})
	m.play(300)
	m.diskFull = true
	m.play(60)
	m.diskFull = false
	m.play(240)
	m.leave(3, "west")
	m.play(199)
	return m.end()
}

// duel has Go code, rolls, and a check that a test can turn.
const duel = `
version: 1
teams: [Blue, Red]
death: {attribute: Health}
attributes: {Health: {min: 0}, Mana: {min: 0}}
units:
  Mage: {attributes: {Health: 10000, Mana: 1000}, abilities: [Zap, Ignite, Throw, Gamble]}
  Imp: {attributes: {Health: 50}, abilities: [Gamble]}
abilities:
  Zap: {target: entity, cost: {Mana: 5}, custom: Counted, effects: [Shock]}
  Ignite: {target: entity, effects: [Burn]}
  Throw: {target: direction, effects: [{projectile: Bolt}]}
  Gamble: {target: entity, effects: [Dice]}
projectiles: {Bolt: {speed: 10, range: 30, onHit: [Dice]}}
effects:
  Shock: {modifiers: [{attribute: Health, add: -calculation("Power")}]}
  Burn: {duration: [2s, 3s], period: 1s, modifiers: [{attribute: Health, add: -2}]}
  Dice: {modifiers: [{attribute: Health, add: {min: -90, max: -10}}]}
`

func parse(yaml string, replacements ...string) *ruleset.Game {
	for i := 0; i < len(replacements); i += 2 {
		if !strings.Contains(yaml, replacements[i]) {
			panic(fmt.Sprintf("the game has no %q", replacements[i]))
		}
	}
	return must(ruleset.Parse(strings.NewReplacer(replacements...).Replace(yaml)))
}

func power(n int64) func(*gas.Context) attributes.Value {
	return func(*gas.Context) attributes.Value { return attributes.FromInt(n) }
}

func code(calculate func(*gas.Context) attributes.Value, counted gas.CustomAbility) gas.Extensions {
	return gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Power": calculate},
		Abilities:    map[string]gas.CustomAbility{"Counted": counted},
	}
}

var usual = code(power(20), gas.CustomAbility{})

const left, right = 1, 2

// newDuel stops after tick 1.
func newDuel(t testing.TB, game *ruleset.Game, x gas.Extensions, revision int) *room {
	r := newRoom(t, game, x).record("Duel", revision)
	r.join("left", gas.Spawn{Unit: "Mage", Team: "Blue"})
	r.join("right", gas.Spawn{Unit: "Mage", Team: "Red", Position: gas.Vec{Z: 5 * attributes.One}})
	r.run(1)
	return r
}

// rounds has left use each ability on right, ten ticks apart and the first in the next tick.
func (r *room) rounds(n int, abilities ...string) *room {
	for range n {
		for _, ability := range abilities {
			r.ask(left, ability, core.Aim{Entity: right, Direction: core.Vec{Z: attributes.One}}, 0)
			r.run(10)
		}
	}
	return r
}

func duelLog(t testing.TB, rounds int, abilities ...string) []byte {
	return newDuel(t, parse(duel), usual, record.Revision).rounds(rounds, abilities...).end()
}

func play(t testing.TB, log []byte, options Options, visit func(*Player, *Frame)) *Player {
	p, err := Open(bytes.NewReader(log), options)
	require.NoError(t, err)
	for {
		f, err := p.Next()
		if errors.Is(err, io.EOF) {
			return p
		}
		require.NoError(t, err)
		visit(p, f)
	}
}

func verify(t testing.TB, log []byte, x gas.Extensions) Result {
	result, err := Verify(t.Context(), bytes.NewReader(log), VerifyOptions{Extensions: x})
	require.NoError(t, err)
	return result
}

func health(w *core.World, id core.EntityID) int64 {
	return w.Entity(id).Attrs[w.Rules.AttrByName["Health"]].Current.Int()
}

// outcome is all that a tick leaves behind.
type outcome struct {
	state  string
	events []gas.Event
}

// outcomeOf leaves out the routes that a room has queued, which are the next tick's inputs.
func outcomeOf(w *core.World) outcome {
	queued := w.Inputs
	w.Inputs = nil
	defer func() { w.Inputs = queued }()
	public := (*gas.World)(w.Seal())
	return outcome{string(must(public.Save())), public.AppendEvents(nil)}
}

// rewrite passes each chunk's body through edit, and gives the result valid checksums.
func rewrite(log []byte, editHead func(*record.Header), edit func(logfile.Chunk) []byte) []byte {
	header := *must(record.NewReader(bytes.NewReader(log), nil)).Header()
	if editHead != nil {
		editHead(&header)
	}
	var out bytes.Buffer
	r, w := must(logfile.NewReader(bytes.NewReader(log))), logfile.NewWriter(&out, must(header.Encode()), 1)
	for chunk, err := r.Next(); err == nil; chunk, err = r.Next() {
		if edit != nil {
			chunk.Body = edit(chunk)
		}
		w.Append(chunk.First, chunk.Kind == logfile.Key, chunk.Body)
	}
	w.Close()
	return out.Bytes()
}

func sealed(game *ruleset.Game) *rules.Sealed { return (*rules.Sealed)(game.Rules) }

// restate makes a log claim other rules than its room ran.
func restate(log []byte, stated *rules.Sealed) []byte {
	var was rules.Hash
	now := stated.FullHash()
	return rewrite(log, func(h *record.Header) { was, h.Rules = h.Rules.FullHash(), stated }, func(chunk logfile.Chunk) []byte {
		return bytes.ReplaceAll(chunk.Body, was[:], now[:])
	})
}
