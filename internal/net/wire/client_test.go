package wire

import (
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

func TestHello(t *testing.T) {
	want := Hello{Mirror: "v96.0.1", Content: 1<<64 - 1, Room: strings.Repeat("r", maxName), Unit: "Mäge", Team: "Red", cached: rules.Hash{15: 1}}
	want.Ticket, want.Resume = strings.Repeat("t", maxTicket), Resume{Token: Token{15: 1}, Attempt: 2, visit: 7, pending: []uint64{3, 300}}
	var sent tape
	require.NoError(t, NewClient(want, nil).Flush(&sent))
	got, err := ParseHello(append(sent.messages[0].body, "fields of a later version"...))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func FuzzParseHello(f *testing.F) {
	var sent tape
	require.NoError(f, NewClient(Hello{Mirror: "v96.0.1", Content: 9, Room: "den"}, nil).Flush(&sent))
	require.NoError(f, NewClient(Hello{Ticket: "t", Resume: Resume{Token: Token{1}, Attempt: 1, pending: []uint64{1, 2}}}, nil).Flush(&sent))
	f.Add(sent.messages[0].body)
	f.Add(sent.messages[1].body)
	f.Fuzz(func(t *testing.T, body []byte) {
		hello, err := ParseHello(body)
		if err != nil {
			return
		}
		var sent tape
		require.NoError(t, NewClient(hello, nil).Flush(&sent))
		again, err := ParseHello(sent.messages[0].body)
		require.NoError(t, err)
		require.Equal(t, hello, again)
	})
}

func TestARefusalIsCutToSoundTextAndMayInterruptParts(t *testing.T) {
	var sent tape
	require.NoError(t, Refuse(&sent, "x"+strings.Repeat("é", maxText)))
	require.Len(t, sent.messages[0].body, maxText)
	c := NewClient(Hello{}, nil)
	require.NoError(t, c.Receive(idPart, []byte("part")))
	err := c.Receive(idRefusal, sent.messages[0].body)
	assert.ErrorIs(t, err, ErrRefused)
	assert.ErrorContains(t, err, "server: xéé")
	assert.True(t, utf8.ValidString(err.Error()))
}

func TestAClientRejectsBadMessages(t *testing.T) {
	b := secretsTable(t)
	s := b.sit()
	b.run(1)
	join := s.down.messages // welcome, rules, clock, snapshot, changes
	for _, test := range []struct {
		after int
		bad   message
		want  string
	}{
		{0, join[1], "not expected now"},
		{0, message{idWelcome, []byte{1}}, "the client speaks protocol 2 and the server 1, so update the server"},
		{0, message{idWelcome, []byte{3}}, "the client speaks protocol 2 and the server 3, so update the client"},
		{0, message{idWelcome, nil}, "malformed welcome: the data ends too early"},
		{0, message{idPart, make([]byte, maxBody+1)}, "over the limit"},
		{1, join[0], "not expected now"},
		{1, join[3], "not expected now"},
		{1, message{idRules, join[1].body[1:]}, "do not match their hash"},
		{2, join[1], "not expected now"},
		{2, message{idClock, []byte{1}}, "malformed clock"},
		{3, join[4], "before any snapshot"},
		{3, message{idSnapshot, []byte{1, 0}}, "the id 0"},
		{5, join[3], "has passed"},
		{5, message{idRequest, nil}, "not expected now"},
		{5, message{idChanges, []byte{0x80, 0x08}}, "1025 is outside 1 to 1024"},
		{5, message{idChanges, []byte{0, 0x0f}}, "item kind 15"},
		{5, message{idChanges, []byte{0, 0x03, 0, 0}}, "no pending request"},
		{5, message{idChanges, []byte{0, 0x09, 9}}, "unknown entity 9"},
		{5, message{idChanges, []byte{0, 0x00, 9, 1, 4}}, "unknown entity 9"},
		{5, message{idAudit, []byte{9, 0}}, "of tick 9"},
	} {
		c := NewClient(Hello{}, nil)
		for _, m := range join[:test.after] {
			require.NoError(t, c.Receive(m.id, m.body))
		}
		assert.ErrorContains(t, c.Receive(test.bad.id, test.bad.body), test.want)
	}
}

// brawl returns what a watcher is sent while two heroes use every ability in turn.
func brawl(t testing.TB, game *gas.Rules) []message {
	b := newTable(t, game, 1)
	watcher, rival := b.sit(), b.sit()
	b.run(1)
	for _, a := range slices.Collect(b.world.Entity(watcher.entity).Abilities()) {
		for _, pair := range [][2]*seat{{watcher, rival}, {rival, watcher}} {
			aim := gas.Vec{X: attributes.One}
			_, err := b.world.Activate(pair[0].entity, a.Name, gas.Target{Entity: pair[1].entity, Point: aim, Direction: aim})
			require.NoError(t, err)
		}
		b.run(4)
	}
	b.audit()
	return watcher.down.messages
}

// FuzzReceive replaces one message of a real session, and plays on for as long as the client does.
func FuzzReceive(f *testing.F) {
	game := parse(f, readFile(f, "../../../gas/testdata/everything.yaml"))
	session := slices.DeleteFunc(brawl(f, game), func(m message) bool { return m.id == idRules })
	for i, m := range session {
		f.Add(uint8(i), m.id, m.body)
	}
	f.Fuzz(func(t *testing.T, at uint8, id uint16, body []byte) {
		c := NewClient(Hello{}, game)
		for i, m := range session[:min(int(at)+8, len(session))] {
			if i == int(at) {
				m = message{id, body}
			}
			if err := c.Receive(m.id, m.body); err != nil {
				require.GreaterOrEqual(t, i, int(at), err)
				return
			}
			if p := c.Predictor(); p != nil && i >= int(at) {
				p.Update(time.Duration(i) * 50 * time.Millisecond)
				_, _ = p.Activate(1, "Strike", gas.Target{Entity: 2}) // any answer but a panic will do
				p.AppendEvents(nil)
				require.NoError(t, c.Flush(new(tape)))
			}
		}
	})
}
