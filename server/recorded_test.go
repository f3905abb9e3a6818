package server_test

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

const recordings = "../testdata/mirror/recorded/"

// recording is the session of a plain client that ran Mirror's own code against our server, and logged no warning.
// Its pings are left out, and so are frames in which it sent only its time.
type recording struct {
	Mirror string
	// With are the game's files besides game.yaml.
	With []string
	// Unlike are releases that differ from it in a trait on which the session depends.
	Unlike []string
	Steps  []recordedStep
}

// recordedStep has one of Sent, Heard and Stands. A message begins with its id.
type recordedStep struct {
	At      float64 // seconds by the client's clock
	Channel mirrorproto.Channel
	Sent    []hexBytes // one batch
	Heard   hexBytes   // the start of a message on which later steps depend
	Stands  []float64  // where the client showed its player, at rest
}

func (rec recording) game(t *testing.T) *ruleset.Game {
	files := fstest.MapFS{}
	for _, name := range append([]string{"game.yaml"}, rec.With...) {
		text, err := os.ReadFile(recordings + name)
		require.NoError(t, err)
		files[name] = &fstest.MapFile{Data: text}
	}
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	return game
}

type hexBytes []byte

func (b *hexBytes) UnmarshalText(text []byte) (err error) {
	*b, err = hex.AppendDecode(nil, text)
	return err
}

func TestRecordedClientsStandWhereTheyStood(t *testing.T) {
	paths, err := filepath.Glob(recordings + "*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			var rec recording
			require.NoError(t, json.Unmarshal(text, &rec))

			require.NoError(t, replayAs(t, rec, rec.Mirror))
			for _, other := range rec.Unlike {
				err := replayAs(t, rec, other)
				assert.Error(t, err, "served as %s", other)
				t.Logf("served as %s: %v", other, err)
			}
		})
	}
}

// replayer is the client of a recording.
type replayer struct {
	rig    *rig
	conn   mirrorproto.Conn
	unread [][]byte
	ping   float64 // the number of the server's latest
	// loading lasts from a Scene to the client's next pong or Ready. Mirror forgets the channel of what comes meanwhile.
	loading bool
	fault   error
}

// likeKCP keeps the two channels apart.
type likeKCP struct{ mirrorproto.Conn }

func (likeKCP) Multiplexed() bool { return false }

// replayAs returns the first way in which the session differs from the recorded one.
func replayAs(t *testing.T, rec recording, release string) error {
	version, err := mirrorproto.ParseVersion(release)
	require.NoError(t, err)
	game := rec.game(t)
	if _, err := server.New(server.Config{Game: game, Mirror: version, Clock: func() time.Duration { return 0 }}); err != nil {
		return err
	}
	p := new(replayer)
	p.rig = newRig(t, func(c *server.Config) {
		c.Game, c.Mirror, c.Extensions = game, version, gas.Extensions{}
		c.Hooks.Spawn = keepKeepers
		c.Handlers = []behaviour.Handler[server.Caller]{behaviour.OnCall(order, func(from server.Caller, text string) {
			assert.NoError(t, obey(from.Room, from.Player, text))
		})}
	})
	accept := func(conn mirrorproto.Conn) mirrorproto.Handler { return p.rig.server.Accept(likeKCP{conn}) }
	p.conn = p.rig.Connect(sim.Link{}, accept, func(mirrorproto.Conn) mirrorproto.Handler { return p }).Up
	for i, step := range rec.Steps {
		if err := p.take(step); err != nil {
			return fmt.Errorf("step %d: %w", i+1, err)
		}
	}
	if p.rig.log.Len() > 0 {
		return errors.New(p.rig.log.String())
	}
	return p.fault
}

func (p *replayer) take(step recordedStep) error {
	if step.Heard != nil {
		return p.hear(step.Heard)
	}
	p.rig.run(max(0, time.Duration(step.At*float64(time.Second))-p.rig.Now()))
	if step.Stands != nil {
		return p.checkPlace(step.Stands)
	}
	return p.send(step)
}

func (p *replayer) Receive(_ mirrorproto.Channel, batch []byte) {
	for _, m := range messagesOf(batch) {
		switch m.id {
		case mirrorproto.IDPing:
			p.ping = mirrorproto.NewReader(m.body).Float64()
		case mirrorproto.IDScene:
			p.loading = true
		case mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta:
			if p.loading {
				p.fault = errors.New("a message that is good on one channel only came while the client loaded a scene")
			}
		}
		p.unread = append(p.unread, append(binary.LittleEndian.AppendUint16(nil, m.id), m.body...))
	}
}

func (p *replayer) Closed(error) {}

func (p *replayer) hear(start []byte) error {
	for deadline := p.rig.Now() + time.Second; p.rig.Now() < deadline; p.rig.run(tick / 5) {
		if i := slices.IndexFunc(p.unread, func(m []byte) bool { return bytes.HasPrefix(m, start) }); i >= 0 {
			p.unread = slices.Delete(p.unread, i, i+1)
			return nil
		}
	}
	return fmt.Errorf("the server did not send %x", start)
}

func (p *replayer) send(step recordedStep) error {
	var messages []message
	for _, sent := range step.Sent {
		messages = append(messages, message{id: binary.LittleEndian.Uint16(sent), body: bytes.Clone(sent[2:])})
	}
	// Pings are numbered, and how many there have been depends on timing. The batch's last pong answers the latest.
	ping := p.ping
	for _, m := range slices.Backward(messages) {
		switch m.id {
		case mirrorproto.IDPong:
			binary.LittleEndian.PutUint64(m.body, math.Float64bits(max(ping, 0)))
			ping--
			p.loading = false
		case mirrorproto.IDReady:
			p.loading = false
		}
	}
	batch := batchOf(messages...)
	binary.LittleEndian.PutUint64(batch, math.Float64bits(step.At))
	return p.conn.Send(step.Channel, batch)
}

func (p *replayer) checkPlace(want []float64) error {
	const precision = 0.02 // a transform's, with the engine's rounding
	for _, room := range p.rig.server.Rooms() {
		for player := range room.Players() {
			at := server.Vector3(player.Object().Position())
			off := math.Hypot(float64(at.X)-want[0], float64(at.Z)-want[2]) + math.Abs(float64(at.Y)-want[1])
			if off > precision {
				return fmt.Errorf("the server has the player at %v, and it stood at %v", at, want)
			}
			return nil
		}
	}
	return errors.New("the client has no player")
}
