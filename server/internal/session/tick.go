package session

import (
	"math"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
)

// maxRoundTrip passes over a pong that answers no ping of ours.
const maxRoundTrip = 30 * time.Second

// holding is the part of a session that belongs to whoever holds it, as do the methods in this file.
type holding struct {
	link           link.Link
	ready          bool // it has loaded its main scene
	scenes         loaded
	releaseChecked bool
	now            time.Duration // of the tick
	heardAt        time.Duration // the last tick that had a message
	roundTrip      time.Duration
	casts          limit.Bucket
	probe          probe
	backlog        *inbox // nil unless messages are deferred
}

// Link returns what the tick's messages are written to.
func (s *Session) Link() *link.Link {
	if s.link.Out == nil { // a client that is never seated needs none
		s.link = link.Link{Out: mirrorproto.NewOutbox(s.conn), Version: s.gate.config.Mirror}
	}
	return &s.link
}

// Fetch has a stream read for the coming tick, and counts that in done.
func (s *Session) Fetch(done *sync.WaitGroup) {
	if s.paced != nil {
		s.paced.Fetch(done)
	}
}

// Begin begins a tick.
func (s *Session) Begin(now time.Duration) {
	s.now = now
	s.Link().Out.Time = now.Seconds()
}

// Now returns the time of the tick.
func (s *Session) Now() time.Duration { return s.now }

// Silence returns how long no message has come.
func (s *Session) Silence() time.Duration { return s.now - s.heardAt }

// Read is Begin, and then passes r what has come since the last, other than pings.
// At the first error it drops the client and reports false.
func (s *Session) Read(now time.Duration, r Reader) bool {
	s.Begin(now)
	if s.DropOn(s.catchUp(r)) {
		return false
	}
	for m := range s.inbox.drain() {
		s.heardAt, s.link.SentAt = now, max(s.link.SentAt, m.SentAt)
		s.link.Fail(s.take(m, r))
		if s.DropOn(s.link.Err()) {
			return false
		}
	}
	switch {
	case s.loading():
		s.probe.pause()
		s.link.Fail(s.checkLoading())
	case r.Defers(): // its pongs may wait behind a level
		s.probe.pause()
	case s.ready:
		s.link.Fail(s.probe.tick(now, s.Received(), &s.link))
	}
	return !s.DropOn(s.link.Err())
}

func (s *Session) handle(m link.Message, next func(link.Message) error) error {
	switch m.ID {
	case mirrorproto.IDPing:
		return answerPing(s.link.Out, m.Body, s.arrivalOf(m))
	case mirrorproto.IDPong:
		return s.takePong(m)
	case mirrorproto.IDReady:
		s.ready = true
	case mirrorproto.IDAddPlayer:
		s.ready = s.ready || !s.loading() // or else it may have crossed a NotReady
	}
	return next(m)
}

// Flush ends a tick, with a time snapshot if one is due, and returns the bytes that it sent.
func (s *Session) Flush(timeSnapshot bool) int {
	s.link.AskAll()
	if s.ready && timeSnapshot {
		link.Post(&s.link, mirrorproto.Unreliable, mirrorproto.TimeSnapshot{ScaledTime: s.link.Out.Time})
	}
	if s.DropOn(s.link.Err()) {
		return 0
	}
	s.link.Out.Combine()
	// A connection that cannot take more closes itself, and gives the cause to Closed.
	sent, _ := s.link.Out.Flush()
	s.gate.config.Counters.Sent.Add(uint64(sent))
	return sent
}

// AllowCast charges one request, at the time of the tick.
func (s *Session) AllowCast() bool {
	config := &s.gate.config
	allowed := s.casts.Take(perSecond(config.Limits.CastsPerSecond), s.now, 1)
	if !allowed {
		config.Counters.Limits[limit.CastRate].Add(1)
	}
	return allowed
}

// OtherRelease reports, once, that the client's time snapshots cannot be of the Mirror release that it is served as.
func (s *Session) OtherRelease() bool {
	if !s.ready || s.releaseChecked {
		return false
	}
	scaledTime := s.scaledTime.Load()
	s.releaseChecked = scaledTime != nil
	return s.releaseChecked && *scaledTime != s.link.Version.SendsScaledTime()
}

// RoundTrip returns the usual time that the pings of MeasureRoundTrip took, or 0.
func (s *Session) RoundTrip() time.Duration { return s.roundTrip }

// MeasureRoundTrip sends a ping that carries minus the time, since those of receipts count up from 1.
func (s *Session) MeasureRoundTrip() {
	link.Post(&s.link, mirrorproto.Unreliable, mirrorproto.Ping{LocalTime: -s.link.Out.Time})
}

func (s *Session) takePong(m link.Message) error {
	var pong mirrorproto.Pong
	if err := pong.Decode(m.Body); err != nil {
		return err
	}
	if pong.LocalTime >= 0 {
		s.link.Answer(pong.LocalTime, m.SentAt)
		return nil
	}
	seconds := s.arrivalOf(m) + pong.LocalTime
	if seconds >= 0 && seconds < maxRoundTrip.Seconds() {
		sample := time.Duration(seconds * float64(time.Second))
		if s.roundTrip == 0 {
			s.roundTrip = sample
		}
		s.roundTrip += (sample - s.roundTrip) / 4
	}
	return nil
}

// arrivalOf returns the seconds at which a message came. A paced stream tells only when
// the last batch of a read did, so the others are taken to have been as long on the way.
func (s *Session) arrivalOf(m link.Message) float64 {
	if s.paced == nil {
		return m.Arrived.Seconds()
	}
	return min(m.Arrived.Seconds(), m.SentAt+math.Float64frombits(s.delay.Load()))
}

// answerPing reports the time of arrival, not of the tick, so that a client can tell how early to send.
func answerPing(out *mirrorproto.Outbox, body []byte, arrived float64) error {
	var ping mirrorproto.Ping
	if err := ping.Decode(body); err != nil {
		return err
	}
	return mirrorproto.Post(out, mirrorproto.Unreliable, mirrorproto.Pong{
		LocalTime: ping.LocalTime, ErrorUnadjusted: arrived - ping.LocalTime, ErrorAdjusted: arrived - ping.PredictedTime,
	})
}
