package gametest

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"math/rand/v2"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/watch"
	"github.com/gasmirror/gasmirror/internal/virtual"
	"github.com/gasmirror/gasmirror/server"
)

// Rig is a room with clients, in virtual time. The project's simulator is one, and adds checks of gasmirror itself.
type Rig interface {
	Net() *virtual.Net
	Room() *server.Room
	// Join connects a client. onFrame runs in each of its frames once it has joined, after that frame's events.
	Join(link virtual.Link, options client.Options, onEvent func(gas.Event), onFrame func()) Seat
	// Run lets time pass, and returns the first thing that has gone wrong so far.
	Run(time.Duration) error
	// Settle makes the rig's last checks, after the script's last line.
	Settle() error
	// Log closes the server and returns the room's whole ability log.
	Log() []byte
}

// Seat is a client on a rig.
type Seat interface {
	Client() *client.Client
	Wire() *virtual.Wire
	// Request calls send, which asks something of the server, and passes on the events that the client predicts from it.
	Request(send func() (uuid.UUID, error)) (uuid.UUID, error)
	SetPrediction(on bool)
	// Redial gives the client a new connection like its last.
	Redial()
	Leave()
	// Err returns why the client is disconnected for good, or nil.
	Err() error
}

type plainRig struct {
	net    *virtual.Net
	server *server.Server
	room   *server.Room
	log    bytes.Buffer
}

func newPlainRig(config server.Config, seed uint64) (_ Rig, err error) {
	r := &plainRig{net: virtual.NewNet(seed)}
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	config.Clock, config.Random = r.net.Now, rand.NewChaCha8(key)
	if r.server, err = server.New(config); err != nil {
		return nil, err
	}
	if r.room, err = r.server.OpenRoom("test"); err != nil {
		return nil, err
	}
	r.tickAt(config.Game.Rules, 1)
	return r, watch.Copy(r.room, &r.log)
}

func (r *plainRig) tickAt(rules *gas.Rules, tick gas.Tick) {
	r.net.At(rules.Duration(tick), func() {
		r.server.Advance()
		r.tickAt(rules, tick+1)
	})
}

func (r *plainRig) Net() *virtual.Net  { return r.net }
func (r *plainRig) Room() *server.Room { return r.room }
func (r *plainRig) Settle() error      { return nil }

func (r *plainRig) Run(d time.Duration) error {
	r.net.RunUntil(r.net.Now()+d, nil)
	return nil
}

func (r *plainRig) Log() []byte {
	r.server.Close()
	return r.log.Bytes()
}

func (r *plainRig) Join(link virtual.Link, options client.Options, onEvent func(gas.Event), onFrame func()) Seat {
	options.Clock, options.Room = r.net.Now, r.room.Name()
	s := &plainSeat{rig: r, client: client.New(options), onEvent: onEvent, onFrame: onFrame}
	s.wire = r.net.Connect(link, r.server.Accept, s.client.Accept)
	s.frameAfter(0, time.Second/time.Duration(options.FrameRate))
	return s
}

type plainSeat struct {
	rig     *plainRig
	client  *client.Client
	wire    *virtual.Wire
	onEvent func(gas.Event)
	onFrame func()
	err     error
}

func (s *plainSeat) Client() *client.Client { return s.client }
func (s *plainSeat) Wire() *virtual.Wire    { return s.wire }
func (s *plainSeat) SetPrediction(on bool)  { s.client.SetPrediction(on) }

func (s *plainSeat) Leave()     { s.client.Close() }
func (s *plainSeat) Err() error { return s.err }

func (s *plainSeat) Redial() {
	s.wire = s.rig.net.Connect(s.wire.Link, s.rig.server.Accept, s.client.Accept)
}

func (s *plainSeat) Request(send func() (uuid.UUID, error)) (uuid.UUID, error) {
	defer s.update()
	return send()
}

func (s *plainSeat) frameAfter(wait, length time.Duration) {
	s.rig.net.At(s.rig.net.Now()+wait, func() {
		s.update()
		if s.err != nil {
			return
		}
		if s.client.Joined() {
			s.onFrame()
		}
		s.err = cmp.Or(s.err, s.client.Flush())
		s.frameAfter(length, length)
	})
}

func (s *plainSeat) update() {
	events, err := s.client.Update()
	s.err = cmp.Or(s.err, err)
	for _, ev := range events {
		s.onEvent(ev)
	}
}
