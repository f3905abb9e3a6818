package wire

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

type message struct {
	id   uint16
	body []byte
}

// tape is a Sender that keeps what it is given.
type tape struct {
	limit    int
	messages []message
}

func (t *tape) MaxBody() int { return cmp.Or(t.limit, 16371) }

func (t *tape) Send(id uint16, body []byte) error {
	t.messages = append(t.messages, message{id: id, body: bytes.Clone(body)})
	return nil
}

func (t *tape) bodies(id uint16) (list [][]byte) {
	for _, m := range t.messages {
		if m.id == id {
			list = append(list, m.body)
		}
	}
	return list
}

func readFile(t testing.TB, path string) string {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(text)
}

func parse(t testing.TB, yaml string) *gas.Rules {
	game, err := ruleset.Parse(yaml)
	require.NoError(t, err)
	return game.Rules
}

// table is a world with its clients, joined with no delay.
type table struct {
	t          testing.TB
	world      *gas.World
	replicator *Replicator
	seats      []*seat
}

type seat struct {
	*Client
	entity   gas.EntityID
	peer     *Peer
	up, down tape
}

func newTable(t testing.TB, rules *gas.Rules, seed uint64) *table {
	world, err := gas.NewWorld(rules, seed, gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Bite": func(*gas.Context) attributes.Value { return -attributes.One }},
		Abilities:    map[string]gas.CustomAbility{"Rite": {}},
	})
	require.NoError(t, err)
	b := &table{t: t, world: world, replicator: NewReplicator(world)}
	b.replicator.SetClock(1, rules.Duration(1))
	return b
}

// sit adds a client that owns a new Hero.
func (b *table) sit() *seat {
	s := &seat{Client: NewClient(Hello{Mirror: "v96.11.0"}, nil)}
	require.NoError(b.t, s.Flush(&s.up))
	hello, err := ParseHello(s.up.messages[0].body)
	require.NoError(b.t, err)
	s.peer = b.replicator.Add(hello, "den")
	at := gas.Vec{X: attributes.FromInt(int64(len(b.seats)))}
	s.entity, err = b.world.Spawn(gas.Spawn{Unit: "Hero", Position: at, Login: uuid.UUID{0xa0 + byte(len(b.seats))}})
	require.NoError(b.t, err)
	s.peer.Own(s.entity)
	b.seats = append(b.seats, s)
	return s
}

func (b *table) run(ticks int) {
	for range ticks {
		for _, s := range b.seats {
			sent := len(s.up.messages)
			require.NoError(b.t, s.Flush(&s.up))
			for _, m := range s.up.messages[sent:] {
				require.NoError(b.t, s.peer.Receive(m.id, m.body))
			}
		}
		b.world.Step()
		for _, s := range b.seats {
			for e := range b.world.View().Entities() {
				s.peer.Show(e.ID())
			}
		}
		b.replicator.Update()
		for _, s := range b.seats {
			for _, id := range s.peer.AppendWaiting(nil) {
				s.peer.Release(id)
			}
			b.deliver(s)
		}
	}
}

func (b *table) deliver(s *seat) {
	sent := len(s.down.messages)
	require.NoError(b.t, s.peer.FlushSnapshots(&s.down))
	require.NoError(b.t, s.peer.FlushChanges(&s.down))
	for _, m := range s.down.messages[sent:] {
		require.NoError(b.t, s.Receive(m.id, m.body))
	}
	if p := s.Predictor(); p != nil { // or else it lacks levels
		p.Update(b.world.View().Rules().Duration(b.world.Tick() + 1))
	}
}

func (b *table) cast(s *seat, ability string, target gas.EntityID) {
	_, err := s.Predictor().Activate(s.entity, ability, gas.Target{Entity: target})
	require.NoError(b.t, err)
}

func (b *table) audit() {
	for _, s := range b.seats {
		s.RequestAudit()
	}
	b.run(1)
	for _, s := range b.seats {
		difference, done := s.Audit()
		require.True(b.t, done)
		require.Empty(b.t, difference)
	}
}

// news returns the changes messages that are more than a heartbeat, and forgets all.
func (s *seat) news() [][]byte {
	changes := s.down.bodies(idChanges)
	s.down.messages = nil
	return slices.DeleteFunc(changes, func(body []byte) bool { return len(body) == 1 })
}
