package main

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// match is a room in virtual time, one second after a hunter has joined it.
type match struct {
	*sim.Sim
	player       *sim.Client
	hunter, ogre gas.AbilitySystemComponent
	log          bytes.Buffer
	heard        []string // by all clients
}

func newMatch(t *testing.T) *match {
	loaded, err := ruleset.Load(files)
	require.NoError(t, err)
	config := server.Config{Game: loaded, Extensions: extensions, Hooks: hooks, Behaviours: behaviours, Handlers: handlers}
	m := &match{}
	config.Logger = slog.New(slog.NewTextHandler(&m.log, nil))
	m.Sim, err = sim.New(config, 1)
	require.NoError(t, err)
	t.Cleanup(func() {
		if len(m.Server.Rooms()) > 0 { // the simulator counts the hunt's end as a failure
			require.NoError(t, m.VerifyLog())
		}
	})
	m.player = m.join(t)
	m.hunter, m.ogre = m.World().Entity(m.player.Self().ID()), m.World().Entity(m.Room.Data.(*hunt).ogre)
	return m
}

func (m *match) join(t *testing.T) *sim.Client {
	listen := behaviour.OnCall(RPCChat, func(_ client.Caller, line string) { m.heard = append(m.heard, line) })
	c := m.Join(sim.Link{RoundTrip: 50 * time.Millisecond}, client.Options{Behaviours: behaviours, Handlers: []behaviour.Handler[client.Caller]{listen}})
	require.NoError(t, m.Run(time.Second))
	return c
}

func (m *match) call(t *testing.T, c *sim.Client, command behaviour.Call) {
	require.NoError(t, ownState(c.Client).Call(command))
	require.NoError(t, m.Run(200*time.Millisecond))
}

func (m *match) shoot(t *testing.T) {
	_, err := m.player.Activate("Shoot", gas.Target{Entity: m.ogre.ID()})
	require.NoError(t, err)
	require.NoError(t, m.Run(600*time.Millisecond))
}

func TestTheOgreChasesAndSmashesThroughTheWelcomeShield(t *testing.T) {
	m := newMatch(t)
	assert.InDelta(t, 8.5, m.ogre.Position().Z.Float64(), 0.5, "4 units a second from 12")

	require.NoError(t, m.Run(2500*time.Millisecond))
	assert.InDelta(t, 2, m.ogre.Position().Z.Float64(), 0.2)
	_, shielded := m.hunter.Effect("Welcome")
	assert.False(t, shielded, "the first smash uses it up")
	assert.Equal(t, attributes.FromInt(100), m.hunter.Current("Health"))

	require.NoError(t, m.Run(1500*time.Millisecond))
	assert.Equal(t, attributes.FromInt(75), m.hunter.Current("Health"))
}

func TestAnArrowGainsWithDistance(t *testing.T) {
	m := newMatch(t)
	require.NoError(t, m.World().Teleport(m.ogre.ID(), gas.Vec{Z: attributes.FromInt(15)}, gas.Vec{}))
	_, err := m.World().Activate(m.hunter.ID(), "Shoot", gas.Target{Entity: m.ogre.ID()})
	require.NoError(t, err)
	require.NoError(t, m.Run(200*time.Millisecond))
	assert.Equal(t, attributes.FromInt(200-10-15), m.player.View().Entity(m.ogre.ID()).Current("Health"))
}

func TestEveryThirdShotHobbles(t *testing.T) {
	m := newMatch(t)
	for _, want := range []struct{ shots, speed int64 }{{1, 4}, {2, 4}, {0, 2}} {
		m.shoot(t)
		assert.Equal(t, attributes.FromInt(want.shots), m.hunter.Recall("shots"))
		assert.Equal(t, attributes.FromInt(want.speed), m.ogre.Speed())
	}
}

func TestThreeKillsEndTheHunt(t *testing.T) {
	m := newMatch(t)
	m.player.OnFrame = func() { _, _ = m.player.Activate("Shoot", gas.Target{Entity: m.ogre.ID()}) }
	require.ErrorContains(t, m.Run(2*time.Minute), "the room has ended")
	assert.Regexp(t, `(?s)a hunter leaves[^\n]*kills=3.*the hunt is over[^\n]*kills=3`, m.log.String())
	assert.Empty(t, m.Server.Rooms())
	assert.Equal(t, "Hunter 2: 3", scoreboard(m.player.Client), "the final score arrives before the end")
}

func TestALateJoinerSeesNamesAndScores(t *testing.T) {
	m := newMatch(t)
	m.call(t, m.player, CmdSetName.With("Ada"))
	m.player.OnFrame = func() { _, _ = m.player.Activate("Shoot", gas.Target{Entity: m.ogre.ID()}) }
	for m.Now() < time.Minute && !m.ogre.Dead() {
		require.NoError(t, m.Run(time.Second))
	}
	late := m.join(t)
	assert.Equal(t, "Ada: 1, Hunter 3: 0", scoreboard(late.Client))
	assert.EqualValues(t, 1, Kills.Get(late.Object(m.Room.Match().ID())))

	m.player.Leave()
	require.NoError(t, m.Run(time.Second))
	assert.Equal(t, "Hunter 3: 0", scoreboard(late.Client))
}

func TestBadNamesAreRefused(t *testing.T) {
	m := newMatch(t)
	other := m.join(t)
	m.call(t, m.player, CmdSetName.With("Zoë"))
	for _, name := range []string{"", " ", "ZOË", "Hunter 9", "<b>Bo</b>", "a\nb", strings.Repeat("x", 17)} {
		m.call(t, other, CmdSetName.With(name))
		assert.Equal(t, "Zoë: 0, Hunter 3: 0", scoreboard(m.player.Client), "%q", name)
	}
}

func TestChatReachesEveryone(t *testing.T) {
	m := newMatch(t)
	m.join(t)
	for _, text := range []string{"", "one\ntwo", strings.Repeat("x", 201), "Look out!"} {
		m.call(t, m.player, CmdChat.With(text))
	}
	assert.Equal(t, []string{"Hunter 2: Look out!", "Hunter 2: Look out!"}, m.heard)
}
