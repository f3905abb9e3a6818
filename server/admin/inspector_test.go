package admin_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

// A test in a synctest bubble fails if it leaves a goroutine behind.

const (
	playerName = "<b>Ada</b>"
	roundTrip  = 120 * time.Millisecond
	game       = `
version: 1
tickRate: 20
players: [Mage]
npcs: [{unit: Dummy}]
attributes: {Health: {}}
death: {attribute: Health}
units:
  Mage: {assetId: 1, attributes: {Health: 100}, abilities: [Curse]}
  Dummy: {assetId: 2, attributes: {Health: 1000}}
abilities:
  Curse: {target: entity, effects: [Rot]}
effects:
  Rot: {duration: 60s, period: 500ms, modifiers: [{attribute: Health, add: {calculation: Harm}}]}
`
)

// rig is a room of a game that needs Go code, with one player.
type rig struct {
	*sim.Sim
	t       *testing.T
	handler http.Handler
}

func newRig(t *testing.T) *rig {
	parsed, err := ruleset.Parse(game)
	require.NoError(t, err)
	s, err := sim.New(server.Config{
		Game:  parsed,
		Hooks: server.Hooks{Join: func(_ *server.Room, p *server.Player) { p.SetName(playerName) }},
		Extensions: gas.Extensions{Calculations: map[string]func(*gas.Context) attributes.Value{
			"Harm": func(*gas.Context) attributes.Value { return attributes.FromInt(-7) },
		}},
	}, 1)
	require.NoError(t, err)
	t.Cleanup(s.Server.Close)
	s.Join(sim.Link{RoundTrip: roundTrip}, client.Options{})
	require.NoError(t, s.Run(time.Second))
	return &rig{Sim: s, t: t, handler: local(admin.Handler(s.Server, admin.Options{}))}
}

// run lets the room's time and the bubble's pass together.
func (r *rig) run(d time.Duration) {
	const step = 100 * time.Millisecond
	for ; d > 0; d -= step {
		require.NoError(r.t, r.Run(step))
		time.Sleep(step)
		synctest.Wait()
	}
}

// browser reads a stream. While stalled is open, writes to it block until their deadline.
type browser struct {
	*httptest.ResponseRecorder
	leave    context.CancelFunc
	done     chan struct{}
	stalled  chan struct{}
	deadline time.Time
}

func (b *browser) SetWriteDeadline(deadline time.Time) error {
	b.deadline = deadline
	return nil
}

func (b *browser) Write(p []byte) (int, error) {
	if b.stalled != nil {
		select {
		case <-b.stalled:
		case <-time.After(time.Until(b.deadline)):
			return 0, io.ErrClosedPipe
		}
	}
	return b.ResponseRecorder.Write(p)
}

func (b *browser) served() bool {
	synctest.Wait()
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

func (r *rig) watch(room string) *browser {
	ctx, cancel := context.WithCancel(r.t.Context())
	b := &browser{ResponseRecorder: httptest.NewRecorder(), leave: cancel, done: make(chan struct{})}
	go func() {
		defer close(b.done)
		r.handler.ServeHTTP(b, httptest.NewRequestWithContext(ctx, http.MethodGet, "/inspect/stream?room="+room, nil))
	}()
	synctest.Wait()
	return b
}

func events[T any](t *testing.T, b *browser, name string) (list []T) {
	t.Helper()
	for event := range strings.SplitSeq(b.Body.String(), "\n\n") {
		if data, ok := strings.CutPrefix(event, "event: "+name+"\ndata: "); ok {
			list = append(list, *new(T))
			require.NoError(t, json.Unmarshal([]byte(data), &list[len(list)-1]))
		}
	}
	return list
}

func latest[T any](t *testing.T, b *browser, name string) T {
	t.Helper()
	list := events[T](t, b, name)
	require.NotEmpty(t, list, name)
	return list[len(list)-1]
}

func TestThePageAndTheRooms(t *testing.T) {
	r := newRig(t)
	page, rooms := httptest.NewRecorder(), httptest.NewRecorder()
	r.handler.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "/", nil))
	assert.Equal(t, "text/html; charset=utf-8", page.Header().Get("Content-Type"))
	assert.Contains(t, page.Body.String(), "inspect/stream")
	r.handler.ServeHTTP(rooms, httptest.NewRequest(http.MethodGet, "/inspect/rooms", nil))
	assert.JSONEq(t, `[{"name":"sim","players":1}]`, rooms.Body.String())
}

func TestALiveRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		b := r.watch("sim")
		r.run(time.Second)
		guid, err := r.Clients[0].Activate("Curse", gas.Target{Entity: 1})
		require.NoError(t, err)
		r.run(3 * time.Second)

		assert.Equal(t, "sim", latest[viewer.Room](t, b, "room").Name)
		segments := events[viewer.Segment](t, b, "segment")
		for i, s := range segments[1:] {
			assert.Equal(t, segments[i].To, s.From)
			assert.False(t, s.Recomputed)
		}
		now := segments[len(segments)-1]
		assert.InDelta(t, int64(r.World().Tick()), now.To, 6)
		assert.Equal(t, viewer.Identity{ID: 2, Name: playerName, Unit: now.Entities[1].Unit, Player: true}, now.Entities[1].Identity)
		assert.Equal(t, guid.String(), now.Entities[0].Spans[0].GUID)
		assert.True(t, slices.ContainsFunc(segments, func(s viewer.Segment) bool { return len(s.Marks) > 0 && s.Marks[0].Value == -7 }),
			"the game's Go code ran")
		explanation := latest[viewer.Batch](t, b, "explanations")[guid]
		require.NotNil(t, explanation)
		assert.True(t, explanation.Running)

		reports := events[viewer.Clients](t, b, "clients")
		before, after := reports[len(reports)-2], reports[len(reports)-1]
		c, seconds := after.Clients[0], float64(after.Tick-before.Tick)/20
		assert.Equal(t, playerName, c.Name)
		assert.Equal(t, []gas.EntityID{1, 2}, c.Relevant)
		assert.InDelta(t, roundTrip.Milliseconds(), c.RoundTripMs, 20)
		assert.InDelta(t, r.Clients[0].Stats().Received, c.Sent, c.SendRate)
		assert.InEpsilon(t, float64(c.Received-before.Clients[0].Received), c.ReceiveRate*seconds, 1e-9)

		require.False(t, b.served())
		r.Server.Close()
		<-b.done
		assert.Equal(t, viewer.End{Kind: "ended", Text: "The end: the server is shutting down."}, latest[viewer.End](t, b, "end"))
	})
}

func TestWatchersAreLimited(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		assert.Equal(t, viewer.End{Kind: "failed", Text: `No room named "other" is open.`}, latest[viewer.End](t, r.watch("other"), "end"))
		var last *browser
		for range 16 {
			last = r.watch("sim")
		}
		r.run(300 * time.Millisecond)
		assert.Contains(t, latest[viewer.End](t, r.watch("sim"), "end").Text, "already has 16 watchers")

		require.False(t, last.served())
		last.leave()
		require.True(t, last.served(), "at once, though the room has not ticked")
		next := r.watch("sim")
		r.run(500 * time.Millisecond)
		assert.NotEmpty(t, events[viewer.Segment](t, next, "segment"))
	})
}

func TestASlowBrowserHoldsUpNobody(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newRig(t)
		slow, dead, healthy := r.watch("sim"), r.watch("sim"), r.watch("sim")
		r.run(time.Second)
		slow.stalled, dead.stalled = make(chan struct{}), make(chan struct{})
		r.run(5 * time.Second)
		assert.InDelta(t, int64(r.World().Tick()), latest[viewer.Segment](t, healthy, "segment").To, 6)

		close(slow.stalled)
		r.run(6 * time.Second)
		assert.InDelta(t, int64(r.World().Tick()), latest[viewer.Segment](t, slow, "segment").To, 6, "it has caught up")
		assert.True(t, dead.served())
	})
}
