//go:build unix

package main

import (
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

const (
	pingInterval = 100 * time.Millisecond
	moveInterval = 50 * time.Millisecond
	castInterval = time.Second / castRate
	// An extra walks in a circle, well within the arena's speed.
	radius, speed = 2.0, 4.0
)

var (
	idRequest      = mirrorproto.MessageID("GasMirror.RequestMessage")
	arenaTransform = mirrorproto.Transform{Position: true, Rotation: true, CompressRotation: true, PositionPrecision: 0.01}
)

// extra takes over from a client that has joined the arena. It sends what that would, but follows
// nothing of the world, since a thousand whole clients would leave the server no core.
type extra struct {
	out    *mirrorproto.Outbox
	random *rand.Rand
	self   uint32
	others []uint32

	began, tickZero              time.Duration // on our clock
	tickLength                   time.Duration
	nextPing, nextMove, nextCast time.Duration
	requests                     uint64
	baseline                     transform.Baseline
	scratch                      mirrorproto.Writer
}

func newExtra(c *client.Client, conn mirrorproto.Conn, random *rand.Rand) *extra {
	now, view := clock(), c.View()
	e := &extra{
		out: mirrorproto.NewOutbox(conn), random: random, self: uint32(c.Self().ID()),
		began: now, tickZero: now - view.Rules().Duration(view.Tick()), tickLength: view.Rules().Duration(1),
		nextCast: now + time.Duration(random.Int64N(int64(castInterval))),
	}
	for o := range c.Objects() {
		if id := uint32(o.ID()); id != e.self {
			e.others = append(e.others, id)
		}
	}
	return e
}

// receive answers pings, and keeps up with who is in the room.
func (e *extra) receive(batch []byte) (err error) {
	e.out.Time = clock().Seconds()
	for r := mirrorproto.ReadBatch(batch); err == nil && r.Next(); {
		switch r.ID() {
		case mirrorproto.IDPing:
			var ping mirrorproto.Ping
			err = errors.Join(ping.Decode(r.Body()), mirrorproto.Post(e.out, mirrorproto.Unreliable, mirrorproto.Pong{LocalTime: ping.LocalTime}))
		case mirrorproto.IDSpawn:
			var spawn mirrorproto.Spawn
			err = spawn.Decode(r.Body())
			e.others = append(e.others, spawn.NetID)
		case mirrorproto.IDObjectDestroy:
			var destroy mirrorproto.ObjectDestroy
			err = destroy.Decode(r.Body())
			e.others = slices.DeleteFunc(e.others, func(id uint32) bool { return id == destroy.NetID })
		}
	}
	return err
}

func (e *extra) frame() (err error) {
	now := clock()
	e.out.Time = now.Seconds()
	if now >= e.nextPing {
		e.nextPing = now + pingInterval
		err = mirrorproto.Post(e.out, mirrorproto.Unreliable, mirrorproto.Ping{LocalTime: e.out.Time})
	}
	if isDue(&e.nextMove, now, moveInterval) {
		err = errors.Join(err, e.move(now))
	}
	if isDue(&e.nextCast, now, castInterval) && len(e.others) > 0 {
		err = errors.Join(err, e.cast(now))
	}
	err = errors.Join(err, mirrorproto.Post(e.out, mirrorproto.Unreliable, mirrorproto.TimeSnapshot{ScaledTime: e.out.Time}))
	_, flushErr := e.out.Flush()
	return errors.Join(err, flushErr)
}

// isDue counts from when a thing was due, which keeps its rate up at any frame rate.
func isDue(next *time.Duration, now, interval time.Duration) bool {
	if now < *next {
		return false
	}
	*next = max(*next, now-moveInterval) + interval
	return true
}

// move need not know where the circle began, since the transform sends only differences.
func (e *extra) move(now time.Duration) error {
	angle := (now - e.began).Seconds() * speed / radius
	pose := transform.Pose{
		Position: mirrorproto.Vector3{X: float32(radius * math.Sin(angle)), Z: float32(radius - radius*math.Cos(angle))},
		Rotation: mirrorproto.Quaternion{Y: float32(math.Sin(angle / 2)), W: float32(math.Cos(angle / 2))},
	}
	const firstComponent = 1 << 0
	e.scratch.Reset()
	mirrorproto.WriteState(&e.scratch, firstComponent, func(int) { e.baseline.WriteDelta(&e.scratch, &arenaTransform, pose) })
	return mirrorproto.Post(e.out, mirrorproto.Reliable, mirrorproto.EntityState{NetID: e.self, State: e.scratch.Bytes()})
}

// cast writes a Request of docs/protocol.md. If that changes, the server accepts none and the run fails.
func (e *extra) cast(now time.Duration) error {
	const seqFlagBits, firebolt, noFlags, oneTarget = 1, 0, 0, 1
	e.requests++
	tick := uint64((now - e.tickZero) / e.tickLength)
	target := e.others[e.random.IntN(len(e.others))]
	var body []byte
	for _, field := range []uint64{uint64(e.self), e.requests << seqFlagBits, tick, firebolt, noFlags, oneTarget, uint64(target)} {
		body = binary.AppendUvarint(body, field)
	}
	return e.out.Send(idRequest, body)
}
