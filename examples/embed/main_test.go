package main

import (
	"bytes"
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/sim"
	"github.com/gasmirror/gasmirror/server"
)

// match is a room in virtual time, one second after a hunter has joined it.
type match struct {
	*sim.Sim
	player       *sim.Client
	hunter, ogre gas.AbilitySystemComponent
	log          bytes.Buffer
}

func newMatch(t *testing.T) *match {
	game, err := ruleset.Parse(gameYAML)
	require.NoError(t, err)
	m := &match{}
	logger := slog.New(slog.NewTextHandler(&m.log, nil))
	m.Sim, err = sim.New(server.Config{Game: game, Extensions: extensions, Hooks: hooks, Logger: logger}, 1)
	require.NoError(t, err)
	m.player = m.Join(sim.Link{RoundTrip: 50 * time.Millisecond}, client.Options{})
	require.NoError(t, m.Run(time.Second))
	m.hunter, m.ogre = m.World().Entity(m.player.Self().ID()), m.World().Entity(m.Room.Data.(*hunt).ogre)
	return m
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
}

func TestServeStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.NoError(t, serve(ctx, "127.0.0.1:0"))
	assert.ErrorContains(t, serve(ctx, "127.0.0.1"), "missing port")
}
