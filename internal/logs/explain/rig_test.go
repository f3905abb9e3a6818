package explain

import (
	"bytes"
	"errors"
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// common is joined to each test's game. The wall stands to Ada's right.
const common = `
version: 1
teams: [red, blue]
speedAttribute: Speed
death: {attribute: Health}
attributes: {Health: {min: 0, max: HealthMax}, HealthMax: , Mana: {min: 0}, Speed: , Power: {max: 50}, Rage: }
units:
  Hero: {attributes: {Health: 100, HealthMax: 100, Mana: 12.5, Speed: 5, Power: 10}}
walls: [{box: [1, 4, 2], at: [3, 0, 0]}]
effects:
  Hit: {tags: Damage, modifiers: [{attribute: Health, add: -10}]}
  Kill: {modifiers: [{attribute: Health, add: -1000}]}
  Stun: {duration: 2s, grants: Debuff.Stun}
---
`

const (
	ada gas.EntityID = 1 // red, at the origin, with every ability but the passives
	bo  gas.EntityID = 2 // blue, 5 ahead of her
)

var (
	atBo = core.Aim{Entity: bo, Point: vec(0, 5), Direction: vec(0, 1)}
	code = gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Luck": func(*gas.Context) attributes.Value { return num(7) }},
		Abilities:    map[string]gas.CustomAbility{"Never": {Check: func(*gas.Context) bool { return false }}},
	}
)

// room records a world as a server's room does. Its verbs run one tick each.
type room struct {
	*gas.World
	t        *testing.T
	engine   *core.World
	recorder *record.Recorder
	log      bytes.Buffer
	diskFull bool
	seq      uint64
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func num(f float64) core.Value  { return core.Value(math.Round(f * attributes.Scale)) }
func vec(x, z float64) core.Vec { return core.Vec{X: num(x), Z: num(z)} }

func newRoom(t *testing.T, yaml string) *room { return newRoomOf(t, yaml, record.Revision) }

func newRoomOf(t *testing.T, yaml string, revision int) *room {
	game, err := ruleset.Parse(common + yaml)
	require.NoError(t, err)
	r := openRoom(t, game, code, revision)
	r.join("Ada", "red", 0, 0)
	r.join("Bo", "blue", 0, 5)
	for _, a := range r.engine.Rules.Abilities {
		if info, _ := game.Rules.Ability(a.Name); info.Kind != gas.Passive {
			require.NoError(t, r.Grant(ada, a.Name, 1))
		}
	}
	return r.run(30)
}

func openRoom(t *testing.T, game *ruleset.Game, x gas.Extensions, revision int) *room {
	r := &room{t: t, World: must(gas.NewWorld(game.Rules, 7, x))}
	r.engine = (*core.Sealed)(r.World).Open()
	r.recorder = record.NewRecorder(r.engine)
	r.recorder.Attach(logfile.NewWriter(r, must(record.Header{Revision: revision, Seed: 7, Rules: r.engine.Sealed}.Encode()), 30))
	return r
}

func (r *room) Write(b []byte) (int, error) {
	if r.diskFull {
		return 0, errors.New("the disk is full")
	}
	return r.log.Write(b)
}

// join only queues.
func (r *room) join(name, team string, x, z float64) gas.EntityID {
	id := must(r.Spawn(gas.Spawn{Unit: "Hero", Team: team, Position: gas.Vec(vec(x, z))}))
	r.recorder.Note(record.Note{Kind: record.Joined, Entity: id, Text: name})
	return id
}

func (r *room) run(ticks int) *room {
	for range ticks {
		r.recorder.Before()
		r.Step()
		r.recorder.After()
		r.recorder.Commit()
	}
	return r
}

func (r *room) do(err error) *room {
	require.NoError(r.t, err)
	return r.run(1)
}

// apply has Bo apply effects.
func (r *room) apply(target gas.EntityID, effects ...string) *room {
	for _, effect := range effects {
		require.NoError(r.t, r.Apply(gas.Application{Effect: effect, Source: bo, Target: target}))
	}
	return r.run(1)
}

func (r *room) put(id gas.EntityID, x, z float64) *room {
	return r.do(r.Teleport(id, gas.Vec(vec(x, z)), gas.Vec{}))
}

// send queues a request of Ada's client, for the next tick unless an edit says otherwise.
func (r *room) send(ability string, aim core.Aim, edits ...func(*core.Request)) uuid.UUID {
	request := must(r.engine.NewRequest(ability, &aim))
	r.seq++
	request.Activation, request.Tick = core.Activation{Entity: ada, Seq: r.seq}, r.Tick()+1
	for _, edit := range edits {
		edit(&request)
	}
	r.engine.Queue(&core.Input{Kind: core.InputRequest, Subject: request.Entity, Request: request})
	return r.engine.GUID(request.Activation)
}

func (r *room) aim(ability string, aim core.Aim, edits ...func(*core.Request)) uuid.UUID {
	defer r.run(1)
	return r.send(ability, aim, edits...)
}

func (r *room) cast(ability string, edits ...func(*core.Request)) uuid.UUID {
	return r.aim(ability, atBo, edits...)
}

func stop(r *core.Request) { r.Stop = true }

func ahead(ticks core.Tick) func(*core.Request) { return func(r *core.Request) { r.Tick += ticks } }

func placed(x, z float64, ticksAgo core.Tick) func(*core.Request) {
	return func(r *core.Request) { r.Placed, r.Pose.Position, r.Seen = true, vec(x, z), r.Tick-ticksAgo }
}

func (r *room) end() []byte {
	r.recorder.End("over")
	require.NoError(r.t, r.recorder.Err())
	return r.log.Bytes()
}

// play reads a log until its end or until c is done, and returns the last tick read.
func play(t testing.TB, c *Collector, log []byte, options playback.Options, visit func(*playback.Frame, []*Explanation)) (last core.Tick) {
	p, err := c.Open(bytes.NewReader(log), options)
	require.NoError(t, err)
	for !c.Done() {
		f, err := p.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		require.NoError(t, err)
		require.True(t, f.Difference == nil || options.WithoutExtensions, "tracing changed a result: %v", f.Difference)
		if finished := c.Frame(f); visit != nil {
			visit(f, finished)
		}
		last = f.Tick
	}
	return last
}

func find(t testing.TB, log []byte, pattern string, options playback.Options) (*Explanation, error) {
	c := must(NewFinder(pattern))
	play(t, c, log, options, nil)
	return c.Found()
}

func explained(t testing.TB, log []byte, guid uuid.UUID) *Explanation {
	x, err := find(t, log, guid.String(), playback.Options{Extensions: code})
	require.NoError(t, err)
	return x
}

func textOf(x *Explanation) string {
	var b strings.Builder
	if err := x.WriteText(&b); err != nil {
		panic(err)
	}
	return b.String()
}

func walk(steps []*Step, visit func(*Step)) {
	for _, step := range steps {
		visit(step)
		walk(step.Steps, visit)
	}
}
