package session

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// savedUp is how much of a rate a client may use at once.
const savedUp = 10 * time.Second

// reader is the part of a session that runs on its transport's goroutine.
type reader struct {
	session         *Session
	stamped         stamped // nil if batches are passed on as they arrive
	reserved        bool    // it counts against the gate's limits
	seated          bool    // the login's, until that is over
	playing         bool    // likewise: it has sent the game something
	messages, bytes limit.Bucket
}

// stamped is a connection that is [mirrorproto.Polled] or [mirrorproto.Paced].
type stamped interface{ Arrived() time.Time }

func perSecond(count int) limit.Rate {
	return limit.Rate{Count: count, Period: time.Second, Burst: savedUp}
}

func (r *reader) Receive(_ mirrorproto.Channel, batch []byte) {
	s, config := r.session, &r.session.gate.config
	now := r.arrival()
	s.received.Add(int64(len(batch)))
	config.Counters.Received.Add(uint64(len(batch)))
	if most := config.Limits.BytesPerSecond; !r.bytes.Take(perSecond(most), now, len(batch)) {
		s.Drop(limit.ByteRate.Errorf("it sent more than %d bytes a second", most))
	}
	messages := mirrorproto.ReadBatch(batch)
	if s.paced != nil {
		s.delay.Store(math.Float64bits(now.Seconds() - messages.Time()))
	}
	for !s.Gone() && messages.Next() {
		m := link.Message{ID: messages.ID(), Body: messages.Body(), Arrived: now, SentAt: messages.Time()}
		s.DropOn(r.take(m))
	}
	s.DropOn(messages.Err())
	if l := s.login.Load(); l != nil {
		l.endBatch()
	}
}

// arrival returns when the batch in hand reached the machine, which may be a tick before it was read.
func (r *reader) arrival() time.Duration {
	gate := r.session.gate
	if r.stamped != nil {
		return r.stamped.Arrived().Sub(gate.epoch)
	}
	return gate.config.Now()
}

func (r *reader) Closed(err error) {
	s := r.session
	s.gate.config.Counters.Closed.Add(1)
	if r.reserved {
		s.gate.release(s)
	}
	wasGone := s.gone.Swap(true)
	if !wasGone && err != nil {
		s.gate.Report(s.Address(), Because(tally.Lost, err))
	}
	s.stopWaiting()
}

func (r *reader) take(m link.Message) (err error) {
	if err := r.charge(m); err != nil {
		return err
	}
	s := r.session
	var hello *wire.Hello
	switch {
	case m.ID == mirrorproto.IDTimeSnapshot:
		return r.takeTimeSnapshot(m)
	case wire.IsGoodbye(m.ID):
		s.Dismiss(nil)
		return nil
	case isPingOrPong(m):
		s.probe.hear(m, s.conn)
	case wire.IsHello(m.ID):
		if hello, err = r.takeHello(m); err != nil {
			return err
		}
	}
	if l := s.login.Load(); l != nil {
		if isPingOrPong(m) {
			return r.answerNow(m)
		}
		if held, err := l.hold(m, hello); held {
			return err
		}
	}
	return r.route(m)
}

func (r *reader) charge(m link.Message) error {
	limits := &r.session.gate.config.Limits
	if len(m.Body) > limits.MessageBytes {
		return limit.MessageSize.Errorf("it sent a message of %d bytes: the limit is %d", len(m.Body), limits.MessageBytes)
	}
	if !r.messages.Take(perSecond(limits.MessagesPerSecond), m.Arrived, 1) {
		return limit.MessageRate.Errorf("it sent more than %d messages a second", limits.MessagesPerSecond)
	}
	return nil
}

func (r *reader) takeTimeSnapshot(m link.Message) error {
	if r.session.scaledTime.Load() == nil {
		r.session.scaledTime.Store(new(len(m.Body) > 0))
	}
	return new(mirrorproto.TimeSnapshot).Decode(m.Body)
}

func (r *reader) takeHello(m link.Message) (*wire.Hello, error) {
	if r.session.greeted.Swap(true) {
		return nil, errors.New("it said hello twice")
	}
	hello, err := wire.ParseHello(m.Body)
	switch {
	case err == nil && hello.Mirror != "":
		_, err = mirrorproto.ParseVersion(hello.Mirror)
		return &hello, Because(tally.Refused, err)
	case errors.Is(err, wire.ErrOtherProtocol):
		return nil, Because(tally.Refused, err)
	case err != nil:
		return nil, fmt.Errorf("unusable hello: %w", err)
	}
	return &hello, nil
}

// route passes on a message of a client that may play.
func (r *reader) route(m link.Message) error {
	s := r.session
	if !r.playing && (needsSeat(m) || s.gate.lobby.Handles(m.ID)) {
		r.playing = true
		s.gate.liftDeadline(s)
	}
	switch {
	case r.seated:
		return r.enqueue(m)
	case isPingOrPong(m):
		return r.answerNow(m)
	case wire.IsHello(m.ID):
		hello, _ := wire.ParseHello(m.Body) // takeHello has checked it
		return r.askForSeat(m, hello)
	case r.playing:
		return r.askForSeat(m, wire.Hello{})
	}
	// What else a stock client may send is about objects, and it has none yet.
	return CheckUnused(m)
}

func (r *reader) askForSeat(m link.Message, hello wire.Hello) error {
	if err := r.enqueue(m); err != nil {
		return err
	}
	s := r.session
	err := s.gate.lobby.Seat(s, s.Overrule(hello))
	r.seated = err == nil
	return Because(tally.Refused, err)
}

func (r *reader) enqueue(m link.Message) error {
	if !r.session.inbox.put(m) {
		return limit.Inbox.Errorf("it sent more than %d bytes in one tick", MaxInboxBytes)
	}
	return nil
}

// answerNow takes a ping or pong of a client that no room answers yet.
func (r *reader) answerNow(m link.Message) error {
	if m.ID == mirrorproto.IDPong {
		return new(mirrorproto.Pong).Decode(m.Body)
	}
	return r.session.SendNow(func(out *mirrorproto.Outbox) error { return answerPing(out, m.Body, m.Arrived.Seconds()) })
}

func isPingOrPong(m link.Message) bool {
	return m.ID == mirrorproto.IDPing || m.ID == mirrorproto.IDPong
}

func needsSeat(m link.Message) bool {
	return m.ID == mirrorproto.IDReady || m.ID == mirrorproto.IDAddPlayer
}
