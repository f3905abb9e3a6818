package client

import (
	"errors"
	"fmt"
	"time"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

const pingInterval = 100 * time.Millisecond

var errTooManyObjects = fmt.Errorf("the server has spawned over %d objects on this client", predict.MaxInView)

// Update starts a frame: it takes in what has arrived and moves the view on to
// now. The events are valid until the next frame. An error is final, and comes
// with the last events, in which each pending request is refused.
//
// Once 65,536 events have come, what else has arrived waits for the next frames.
func (c *Client) Update() ([]gas.Event, error) {
	if c.err != nil {
		return nil, c.err
	}
	if c.inbox == nil {
		return nil, errors.New("the client has no connection")
	}
	now := c.now()
	c.events = c.events[:0]
	if c.conn != nil {
		c.listen(now)
		c.reportDownload()
	}
	if c.Reconnecting() {
		c.tend(now)
	}
	if c.Joined() {
		p := c.predictor()
		p.SetEnabled(!c.options.NoPrediction)
		p.SetSeen(duration(c.seen))
		p.SetNow(now)
		p.Update(now + c.timing.offset)
		if c.err != nil {
			p.Abandon()
		}
		c.events = p.AppendEvents(c.events)
		c.followMatch()
	}
	return c.events, c.err
}

// listen takes in what has arrived, and notices the end of the connection.
func (c *Client) listen(now time.Duration) {
	c.out.Time = now.Seconds()
	c.inbox.refill()
	silent := !c.inbox.behind() && now-c.heardAt > maxSilence
	switch closed, err := c.takeArrivals(); {
	case err != nil || c.err != nil: // a handler may have closed the client
		c.fail(err)
	case closed != nil:
		c.lose(closed)
	case silent && c.open != nil && c.link.Grace() != 0:
		c.lose(errSilent)
	}
}

// takeArrivals leaves the rest for later frames once this one has enough events, since an
// event takes some hundred times the memory of its bytes. The end of the connection comes last.
func (c *Client) takeArrivals() (closed, err error) {
	for c.inbox.behind() {
		if c.Joined() && c.link.Full() {
			return nil, nil
		}
		if err := c.receive(c.inbox.next()); err != nil {
			return nil, err
		}
	}
	return c.inbox.ended, nil
}

func (c *Client) receive(arrived time.Duration, batch []byte) error {
	c.heardAt = arrived
	c.stats.Received += int64(len(batch))
	r := mirrorproto.ReadBatch(batch)
	for r.Next() {
		c.batchTime, c.seen = r.Time(), max(c.seen, r.Time())
		c.timing.observeBatch(r.Time(), arrived)
		if err := c.handle(r.ID(), r.Body(), arrived); err != nil {
			return err
		}
	}
	if c.player != 0 {
		c.hadPlayer, c.wantsPlayer = true, false
	}
	c.hadPlayer = c.hadPlayer || c.benched()
	// This comes after the batch, whose changes may bring the entities or teleport them.
	for _, t := range c.moved {
		t.place()
	}
	c.moved = c.moved[:0]
	return r.Err()
}

func (c *Client) handle(id uint16, body []byte, arrived time.Duration) error {
	switch id {
	case mirrorproto.IDSpawn, mirrorproto.IDObjectDestroy, mirrorproto.IDObjectHide, mirrorproto.IDChangeOwner,
		mirrorproto.IDEntityState, mirrorproto.IDUnreliableBaseline, mirrorproto.IDUnreliableDelta, mirrorproto.IDRPC:
		if len(c.objects) > predict.MaxInView {
			return errTooManyObjects
		}
		return c.takeObjectMessage(id, body)
	case mirrorproto.IDObjectSpawnStarted:
		c.respawn()
	case mirrorproto.IDNotReady:
		c.changesScene = true
	case mirrorproto.IDScene:
		return c.takeScene(body)
	case mirrorproto.IDPing:
		var ping mirrorproto.Ping
		if err := ping.Decode(body); err != nil {
			return err
		}
		return mirrorproto.Post(c.out, mirrorproto.Unreliable, mirrorproto.Pong{LocalTime: ping.LocalTime})
	case mirrorproto.IDPong:
		var pong mirrorproto.Pong
		err := pong.Decode(body)
		if err == nil {
			c.timing.observePong(&pong, arrived)
		}
		return err
	}
	if wire.Owns(id) {
		c.stats.AbilityReceived += int64(len(body))
		if c.outage != nil {
			c.outage.answered = true
		}
		return c.receiveOurs(id, body)
	}
	// Unlike a stock client it passes over the rest, so that a bot can play a game whose messages it does not know.
	if f := c.router.Message(id); f != nil {
		_, err := c.router.Call(Caller{Client: c}, f, body)
		return err
	}
	return nil
}

// Flush ends a frame: it sends the frame's requests, with the pings and time
// snapshots of a stock Mirror client.
func (c *Client) Flush() error {
	if c.err != nil || c.conn == nil {
		return c.err
	}
	now := c.now()
	c.out.Time = now.Seconds()
	var err error
	if now >= c.timing.nextPing {
		c.timing.nextPing = now + pingInterval
		ping := mirrorproto.Ping{LocalTime: now.Seconds(), PredictedTime: (now + c.timing.offset).Seconds()}
		err = mirrorproto.Post(c.out, mirrorproto.Unreliable, ping)
	}
	if !c.introduced {
		err = errors.Join(err, c.sendCredentials())
	}
	err = errors.Join(err, c.link.Flush((*countingSender)(c)))
	err = errors.Join(err, c.link.FlushUnreliable((*unreliableSender)(c), !c.out.Multiplexed()))
	if !c.cutOff() {
		for _, o := range c.owned {
			err = errors.Join(err, o.sendOwned(now))
		}
	}
	if !c.ready {
		err = errors.Join(err, mirrorproto.Post(c.out, mirrorproto.Reliable, mirrorproto.Ready{}))
	}
	c.introduced, c.ready = true, true
	err = errors.Join(err, c.askForPlayer(), c.sendReady())
	snapshot := mirrorproto.TimeSnapshot{ScaledTime: c.out.Time, Empty: !c.options.Mirror.SendsScaledTime()}
	err = errors.Join(err, mirrorproto.Post(c.out, mirrorproto.Unreliable, snapshot))
	if err != nil {
		c.fail(err)
		return c.err
	}
	// A failed send closes the connection. Update reports that, after any last words from the server.
	sent, _ := c.out.Flush()
	c.stats.Sent += int64(sent)
	return nil
}

type countingSender Client

func (s *countingSender) Send(id uint16, body []byte) error {
	s.stats.AbilitySent += int64(len(body))
	return s.out.Send(id, body)
}

func (s *countingSender) MaxBody() int { return s.out.MaxBody() }

type unreliableSender Client

func (s *unreliableSender) Send(id uint16, body []byte) error {
	s.stats.AbilitySent += int64(len(body))
	return s.out.SendOn(mirrorproto.Unreliable, id, body)
}

func (s *unreliableSender) MaxBody() int {
	return s.conn.Limits(mirrorproto.Unreliable).MaxMessage() - 2
}
