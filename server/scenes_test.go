package server_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func loginByTicket(c *server.Config) {
	c.Login = auth.Func(func(_ context.Context, client auth.Client) (auth.Identity, error) {
		ticket, err := client.Ticket()
		return auth.Identity{Player: ticket}, err
	})
}

// blinkEast returns how far along x the player is shown to get, which the server must confirm.
func (p *player) blinkEast() float64 {
	corrections := p.count(gas.Correction)
	_, err := p.Activate("Blink", gas.Target{Point: p.Self().Position().Add(whole(15, 0))})
	require.NoError(p.rig.t, err)
	shown := p.Self().Position()
	p.requireAudit()
	require.Equal(p.rig.t, shown, p.Confirmed().Entity(p.Self().ID()).Position())
	require.Equal(p.rig.t, corrections, p.count(gas.Correction))
	return shown.X.Float64()
}

func TestARoomChangesScene(t *testing.T) {
	for _, more := range []string{"", online} {
		r := newRealm(t, more)
		p, plain := r.join(client.Options{}), r.attachPlain()
		room, card := r.room(), clientOf(r.room(), 0).State()
		r.ran()

		r.do(room, func() error { return room.ChangeScene("Cave") })
		require.Equal(t, "[Leave Leave Ready Ready Join Join]", r.ran())
		require.Equal(t, []string{"Cave", cavePath}, []string{room.Scene(), p.Scene()})
		require.Equal(t, []string{"Card", "Card", "Mage", "Mage", "Troll"}, p.objectNames())
		require.Same(t, card, clientOf(room, 0).State())
		p.requireInStep()
		require.InDelta(t, 34, p.blinkEast(), 0.1, "from the cave's start to its wall")

		late, lateGo := r.attachPlain(), r.join(client.Options{})
		r.settle()
		lateGo.requireInStep()
		for _, c := range []*stock.Client{plain, late} {
			require.Equal(t, []string{cavePath}, c.Scenes)
			require.Len(t, c.Objects, 9)
			require.Empty(t, c.Logs)
		}

		r.do(room, func() error { return room.ChangeScene("Town") })
		require.Equal(t, []string{townPath}, plain.Scenes)
		require.InDelta(t, 16, p.blinkEast(), 0.1)
		require.Empty(t, r.log.String())
	}
}

func TestALateJoinerLoadsOnlyTheRoomsScene(t *testing.T) {
	r := newRealm(t, online)
	r.join(client.Options{})
	r.do(r.room(), func() error { return r.room().ChangeScene("Cave") })
	late := r.connect()
	late.exchange(msg("Ready"), msg("AddPlayer"))
	var scenes []string
	for _, batch := range late.batches {
		for _, m := range batch {
			if scene := new(mirrorproto.Scene); m.id == mirrorproto.IDScene && scene.Decode(m.body) == nil {
				scenes = append(scenes, scene.Name)
			}
		}
	}
	require.Equal(t, []string{cavePath}, scenes)
}

func TestARoomLoadsAndUnloadsAnAdditiveScene(t *testing.T) {
	r := newRealm(t, online)
	p, plain := r.join(client.Options{}), r.attachPlain()
	room := r.room()
	plain.LoadTime = 2 * time.Second

	r.do(room, func() error { return room.LoadScene("Annex") })
	require.Equal(t, []string{annexPath}, p.AdditiveScenes())
	require.InDelta(t, 5, p.blinkEast(), 0.1)
	late := r.attachPlain()
	r.run(time.Second)
	for _, c := range []*stock.Client{plain, late} {
		require.Equal(t, []string{townPath, annexPath}, c.Scenes)
		require.Len(t, c.Objects, 11)
	}

	// In one tick, which resets its objects.
	require.NoError(t, room.UnloadScene("Annex"))
	r.do(room, func() error { return room.LoadScene("Annex") })
	require.Len(t, late.Objects, 11)

	r.do(room, func() error { return room.UnloadScene("Annex") })
	r.run(2 * time.Second)
	require.InDelta(t, 20, p.blinkEast(), 0.1)
	for _, c := range []*stock.Client{plain, late} {
		require.Equal(t, []string{townPath}, c.Scenes)
		require.Len(t, c.Objects, 8)
		require.Empty(t, c.Logs)
	}

	require.ErrorContains(t, room.LoadScene("annex"), `did you mean "Annex"`)
	require.ErrorContains(t, room.LoadScene("Town"), "loaded already")
	require.ErrorContains(t, room.UnloadScene("Town"), "not loaded as an additive")
	require.ErrorContains(t, room.UnloadScene("Cave"), "not loaded as an additive")
}

func TestAPlayerThatSurvivesTheSceneKeepsItsStateAndIsPutAtAStart(t *testing.T) {
	r := newRealm(t, online)
	p := r.join(client.Options{})
	room, id := r.room(), p.Self().ID()
	require.NoError(t, room.World().Apply(gas.Application{Effect: "Hurt", Target: id}))
	require.NoError(t, room.Object(id).DontDestroyOnLoad())
	r.ran()

	r.do(room, func() error { return room.ChangeScene("Cave") })
	require.Equal(t, "[Ready]", r.ran())
	require.Equal(t, []any{id, attributes.FromInt(90), whole(30, 0)}, []any{p.Self().ID(), p.Self().Current("Health"), p.Self().Position()})
	require.NoError(t, p.Move(whole(30, 1), gas.Vec{}))
	p.requireInStep()
	require.Equal(t, whole(30, 1), room.Object(id).Position())
	for o := range room.Objects() {
		if o.Name() == "Troll" {
			require.ErrorContains(t, o.DontDestroyOnLoad(), "scene object")
		}
	}
}

func TestAClientThatWasAwayCatchesUpWithTheScenes(t *testing.T) {
	for _, more := range []string{"", online} {
		for _, noticed := range []bool{false, true} {
			r := newRealm(t, more)
			p := r.join(client.Options{})
			room := r.room()
			r.do(room, func() error { return room.LoadScene("Annex") })
			if p.cut(); noticed {
				p.lose()
			}
			r.do(room, func() error { return room.ChangeScene("Cave") })
			p.lose()
			p.redial()
			r.settle()
			require.Equal(t, cavePath, p.Scene())
			require.Empty(t, p.AdditiveScenes())
			require.Equal(t, []string{"Card", "Mage", "Troll"}, p.objectNames())
			p.requireInStep()
		}
	}
}

func TestALeaverDoesNotBringItsPlaceIntoAnotherScene(t *testing.T) {
	r := newRealm(t, online, loginByTicket)
	r.join(client.Options{Ticket: "keeps the room open"})
	r.join(client.Options{Ticket: "ada"}).Close()
	r.settle()
	r.do(r.room(), func() error { return r.room().ChangeScene("Cave") })
	require.Equal(t, whole(30, 0), r.join(client.Options{Ticket: "ada"}).Self().Position())
}

func TestAClientHasTheLoginsTimeToLoadAScene(t *testing.T) {
	r := newRealm(t, online)
	r.join(client.Options{})
	slow, stuck := r.attachPlain(), r.attachPlain()
	slow.LoadTime, stuck.LoadTime = 55*time.Second, time.Hour
	r.do(r.room(), func() error { return r.room().ChangeScene("Cave") })
	r.run(62 * time.Second)
	require.NotZero(t, slow.Player)
	require.Equal(t, []bool{false, true}, []bool{slow.Gone, stuck.Gone})
	require.Contains(t, r.log.String(), "more than 1m0s to load a scene")
}
