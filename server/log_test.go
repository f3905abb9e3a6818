package server_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/record"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/server"
)

// newLoggedRig also returns a function that closes the server and returns its one log.
func newLoggedRig(t *testing.T, changes ...func(*server.Config)) (*rig, func() []byte) {
	dir := t.TempDir()
	r := newRig(t, append(changes, func(c *server.Config) { c.Log.Dir = dir })...)
	t.Cleanup(r.server.Close)
	return r, func() []byte {
		r.server.Close()
		paths, err := filepath.Glob(filepath.Join(dir, "*"+logfile.Ext))
		require.NoError(t, err)
		require.Len(t, paths, 1)
		log, err := os.ReadFile(paths[0])
		require.NoError(t, err)
		return log
	}
}

func notesOf(t *testing.T, log []byte) (notes []string) {
	r, err := record.NewReader(bytes.NewReader(log), nil)
	require.NoError(t, err)
	for {
		e, err := r.Next()
		if errors.Is(err, io.EOF) {
			return notes
		}
		require.NoError(t, err)
		for _, n := range e.Notes {
			if n.Text == "" {
				n.Text = fmt.Sprintf("%d at %d", n.Request.Entity, n.Request.Target.Entities[0])
			}
			notes = append(notes, fmt.Sprintf("%v %d %s", n.Kind, n.Entity, n.Text))
		}
	}
}

func requireVerifies(t *testing.T, log []byte, extensions gas.Extensions) playback.Result {
	result, err := playback.Verify(t.Context(), bytes.NewReader(log), playback.VerifyOptions{Extensions: extensions})
	require.NoError(t, err)
	require.Nil(t, result.Difference)
	require.False(t, result.Torn)
	return result
}

func TestALogTellsWhoPlayedAndWhatNeverReachedTheWorld(t *testing.T) {
	var players []*server.Player
	r, finish := newLoggedRig(t, func(c *server.Config) {
		c.Hooks.Join = func(_ *server.Room, p *server.Player) {
			if players = append(players, p); len(players) == 2 {
				p.SetName("A\x1b\nsh")
			}
		}
	})
	first, second := r.connect(), r.connect()
	one, two := first.enter(), second.enter()
	first.exchange(request(two, 1, dummy), request(one, 2, 99), request(one, 3, dummy))
	players[0].SetName(strings.Repeat("€", 30))
	players[1].SetName("Ash")
	players[1].SetName("")
	second.conn.Close()
	r.settle()
	ticks, long := r.world().Tick(), strings.Repeat("€", 21)
	log := finish()
	assert.Equal(t, []string{
		"joined 3 Mage 3", "joined 4 Ash", "stray 3 4 at 1", "unseen 3 3 at 99", "renamed 3 " + long, "renamed 4 Mage 4",
		"left 4 Mage 4", "left 3 " + long, "ended 0 the server is shutting down",
	}, notesOf(t, log))
	assert.EqualValues(t, ticks, requireVerifies(t, log, testConfig(t).Extensions).Ticks)
}

func TestAPanicCanBeRepeatedFromALogThatHoldsNoSecret(t *testing.T) {
	const secret = "hunter2-password"
	extensions := testConfig(t).Extensions
	extensions.Abilities["Rite"] = gas.CustomAbility{Commit: func(*gas.Activation) { panic(secret) }}
	var address string
	r, finish := newLoggedRig(t, func(c *server.Config) {
		c.Extensions = extensions
		c.Random = strings.NewReader("the seed" + strings.Repeat("prefix....UNUSED", 2))
		c.Hooks.Join = func(_ *server.Room, p *server.Player) {
			if p.Data = secret; address != "" {
				p.Kick(secret)
			}
			address = p.Address()
		}
	})
	p := r.join(client.Options{})
	r.join(client.Options{})
	_, err := p.Activate("Rite", gas.Target{})
	require.NoError(t, err)
	r.settle()
	log := finish()
	assert.Contains(t, requireVerifies(t, log, extensions).Panic, "does so again: "+secret)
	assert.Contains(t, notesOf(t, log), "ended 0 the room ended because of an error on the server")

	file, err := logfile.NewReader(bytes.NewReader(log))
	require.NoError(t, err)
	plain := string(file.Head())
	for chunk, err := file.Next(); err == nil; chunk, err = file.Next() {
		plain += string(chunk.Body)
	}
	require.Contains(t, plain, "prefix", "the start of a GUID, which every client sees")
	for _, hidden := range []string{secret, address, "UNUSED"} {
		assert.NotContains(t, plain, hidden)
	}
}

func TestAnUnusableLogConfigFailsAtOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(file, nil, 0o600))
	for want, log := range map[string]server.LogConfig{
		"cannot write logs": {Dir: file}, "no Dir": {MaxAge: time.Hour}, "negative": {Dir: t.TempDir(), MaxBytes: -1},
	} {
		config := testConfig(t)
		config.Log = log
		_, err := server.New(config)
		assert.ErrorContains(t, err, want)
	}
}

func TestAWatcherGetsALogFromNowOnAndTheClientsFigures(t *testing.T) {
	r := newRig(t)
	p := r.join(client.Options{})
	p.requireHealthy()
	room, from := r.server.Rooms()[0], r.world().Tick()
	assert.Equal(t, 1, watch.Players(room))
	w, err := watch.Attach(room)
	require.NoError(t, err)
	defer w.Close()
	p.requireHealthy()

	at, clients := w.Clients()
	assert.InDelta(t, int64(r.world().Tick()), int64(at), 5)
	require.Len(t, clients, 1)
	assert.Equal(t, "Mage 3", clients[0].Name)
	assert.Equal(t, []gas.EntityID{1, 2, 3}, clients[0].Relevant)
	assert.InDelta(t, 20*time.Millisecond+tick/4, clients[0].RoundTrip, float64(tick/4), "the link, and up to a frame")
	assert.InEpsilon(t, p.Stats().Received, clients[0].Sent, 0.2)
	assert.InEpsilon(t, p.Stats().Sent, clients[0].Received, 0.2)

	r.server.Close()
	log, err := io.ReadAll(w)
	require.NoError(t, err)
	assert.Equal(t, from, requireVerifies(t, log, w.Extensions).First)
	assert.Zero(t, watch.Players(room))
	_, err = watch.Attach(room)
	assert.ErrorContains(t, err, "ended")
}

func TestClientsArePingedOnlyWhileWatched(t *testing.T) {
	r := newRig(t)
	c := r.connect()
	c.enter()
	pings := func() int {
		r.run(time.Second)
		return len(c.received("Ping"))
	}
	assert.Zero(t, pings())
	w, err := watch.Attach(r.server.Rooms()[0])
	require.NoError(t, err)
	assert.Equal(t, 4, pings())
	require.NoError(t, w.Close())
	assert.Equal(t, pings(), pings())
}
