package server_test

import (
	"bytes"
	"encoding/binary"
	"log/slog"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// Facts of testdata/game.yaml.
const (
	tick               = 50 * time.Millisecond
	dummy gas.EntityID = 1
	zap                = 0
)

var loadGame = sync.OnceValues(func() (*ruleset.Game, error) {
	text, err := os.ReadFile("testdata/game.yaml")
	if err != nil {
		return nil, err
	}
	return ruleset.Parse(string(text))
})

func testConfig(t testing.TB) server.Config {
	game, err := loadGame()
	require.NoError(t, err)
	return server.Config{Game: game, Logger: slog.New(slog.DiscardHandler), Extensions: gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Omen": func(*gas.Context) attributes.Value { return 0 }},
		Abilities:    map[string]gas.CustomAbility{"Rite": {}},
	}}
}

// rig is a server in virtual time.
type rig struct {
	*sim.Net
	t      testing.TB
	server *server.Server
	log    bytes.Buffer // warnings and errors
	frozen bool         // the server runs no ticks
}

func newRig(t testing.TB, changes ...func(*server.Config)) *rig {
	r := &rig{Net: sim.NewNet(1), t: t}
	config := testConfig(t)
	config.Clock, config.Random = r.Now, rand.NewChaCha8([32]byte{})
	config.Logger = slog.New(slog.NewTextHandler(&r.log, &slog.HandlerOptions{Level: slog.LevelWarn}))
	for _, change := range changes {
		change(&config)
	}
	var err error
	r.server, err = server.New(config)
	require.NoError(t, err)
	r.every(tick, func() {
		if !r.frozen {
			r.server.Advance()
		}
	})
	return r
}

func (r *rig) every(interval time.Duration, work func()) {
	r.At(r.Now()+interval, func() {
		work()
		r.every(interval, work)
	})
}

func (r *rig) run(d time.Duration) { r.RunUntil(r.Now()+d, nil) }
func (r *rig) settle()             { r.run(6 * tick) }
func (r *rig) world() *gas.World   { return r.server.Rooms()[0].World() }

func (r *rig) rooms() (names []string) {
	for _, room := range r.server.Rooms() {
		names = append(names, room.Name())
	}
	return names
}

// player is a real client.
type player struct {
	*client.Client
	rig    *rig
	wire   *sim.Wire
	events []gas.Event
	err    error
}

// join returns once the server has answered.
func (r *rig) join(options client.Options) *player {
	options.Clock = r.Now
	p := &player{Client: client.New(options), rig: r}
	p.wire = r.Connect(sim.Link{RoundTrip: 20 * time.Millisecond}, r.server.Accept, p.Accept)
	r.every(tick/2, func() {
		events, err := p.Update()
		if p.events, p.err = append(p.events, events...), err; err == nil {
			p.err = p.Flush()
		}
	})
	r.settle()
	return p
}

func (p *player) count(kind gas.EventKind) (n int) {
	for _, ev := range p.events {
		if ev.Kind == kind {
			n++
		}
	}
	return n
}

// requireHealthy checks that a cast is accepted and that the client agrees with the server.
func (p *player) requireHealthy() {
	t, accepted := p.rig.t, p.count(gas.Accepted)
	t.Helper()
	_, err := p.Activate("Zap", gas.Target{Entity: dummy})
	require.NoError(t, err)
	p.RequestAudit()
	p.rig.run(time.Second + 6*tick)
	require.NoError(t, p.err)
	require.Equal(t, accepted+1, p.count(gas.Accepted))
	difference, done := p.Audit()
	require.True(t, done)
	require.Empty(t, difference)
}

type message struct {
	id   uint16
	body []byte
}

var messageIDs = func() map[string]uint16 {
	ids := map[string]uint16{"Ping": mirrorproto.IDPing, "Pong": mirrorproto.IDPong}
	for name := range strings.FieldsSeq("Ready AddPlayer TimeSnapshot Spawn ObjectSpawnStarted ObjectSpawnFinished ObjectDestroy Command EntityState") {
		ids[name] = mirrorproto.MessageID("Mirror." + name + "Message")
	}
	for name := range strings.FieldsSeq("Hello Request AuditRequest Welcome Refusal Layout Rules Clock Snapshot Changes Audit Part") {
		ids[name] = mirrorproto.MessageID("GasMirror." + name + "Message")
	}
	return ids
}()

func msg(name string, body ...byte) message { return message{id: messageIDs[name], body: body} }

func (m message) name() string {
	for name, id := range messageIDs {
		if id == m.id {
			return name
		}
	}
	return "unknown"
}

// hello has protocol 2, no cached rules and no wishes.
var hello = msg("Hello", append([]byte{2}, make([]byte, 21)...)...)

// request asks to zap a target at once.
func request(caster gas.EntityID, counter byte, target gas.EntityID) message {
	return msg("Request", byte(caster), counter<<1, 0, zap, 0, 1, byte(target))
}

func batchOf(messages ...message) []byte {
	var w mirrorproto.Writer
	w.Float64(0)
	for _, m := range messages {
		w.VarUint(uint64(2 + len(m.body)))
		w.Raw(append(binary.LittleEndian.AppendUint16(nil, m.id), m.body...))
	}
	return w.Bytes()
}

func messagesOf(batch []byte) (list []message) {
	for r := mirrorproto.ReadBatch(batch); r.Next(); {
		list = append(list, message{id: r.ID(), body: bytes.Clone(r.Body())})
	}
	return list
}

func namesOf(messages []message) string {
	var names []string
	for _, m := range messages {
		names = append(names, m.name())
	}
	return strings.Join(names, " ")
}

// raw is a client that sends just what a test tells it to, with no delay.
type raw struct {
	rig     *rig
	conn    mirrorproto.Conn
	batches [][]message
	closed  bool
}

func (r *rig) connect() *raw {
	c := &raw{rig: r}
	c.conn = r.Connect(sim.Link{}, r.server.Accept, func(mirrorproto.Conn) mirrorproto.Handler { return c }).Up
	return c
}

func (c *raw) Receive(_ mirrorproto.Channel, batch []byte) {
	c.batches = append(c.batches, messagesOf(batch))
}

func (c *raw) Closed(error) { c.closed = true }

func (c *raw) send(messages ...message) {
	require.NoError(c.rig.t, c.conn.Send(mirrorproto.Reliable, batchOf(messages...)))
}

// exchange sends, lets one tick run, and returns what came.
func (c *raw) exchange(messages ...message) []message {
	from := len(c.batches)
	c.send(messages...)
	c.rig.run(tick)
	return slices.Concat(c.batches[from:]...)
}

func (c *raw) received(name string) []message {
	return slices.DeleteFunc(slices.Concat(c.batches...), func(m message) bool { return m.id != messageIDs[name] })
}

func (c *raw) spawns() (spawns []mirrorproto.Spawn) {
	for _, m := range c.received("Spawn") {
		var spawn mirrorproto.Spawn
		require.NoError(c.rig.t, spawn.Decode(m.body))
		spawns = append(spawns, spawn)
	}
	return spawns
}

// enter joins with our hello and returns the player's entity.
func (c *raw) enter() gas.EntityID {
	c.exchange(hello, msg("Ready"), msg("AddPlayer"))
	spawns := c.spawns()
	return gas.EntityID(spawns[len(spawns)-1].NetID)
}
