package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
)

// member is one bot of a crowd, on a goroutine of its own.
type member struct {
	crowd  *crowd
	tally  *tally
	index  int
	client *client.Client
	bot    *Bot
	// waiting holds when each request with no verdict was made.
	waiting map[uuid.UUID]time.Time
	// matches counts those that it has seen end, and inMatch says that another has yet to.
	matches int
	inMatch bool
}

func newMember(c *crowd, index int, conn *client.Client, style Style) *member {
	return &member{crowd: c, tally: c.tally, index: index, client: conn, bot: New(conn, style), waiting: map[uuid.UUID]time.Time{}}
}

func (m *member) run() {
	defer m.client.Close()
	m.followMatch()
	err := m.until(m.crowd.started.Load)
	if err == nil {
		err = m.play()
	}
	if err == nil {
		err = m.check()
	}
	if errors.Is(err, client.ErrRoomEnded) {
		m.tally.add(&m.tally.report.Ended, 1)
		m.judge("its room ended with no last snapshot")
	}
	m.leaveMatch()
	m.crowd.checking.Done()
	if err == nil {
		err = m.until(m.crowd.dismissed.Load)
	}
	m.tally.add(&m.tally.report.Reconnects, m.client.Stats().Reconnects)
	if err != nil && !errors.Is(err, client.ErrRoomEnded) {
		m.tally.fault(&m.tally.report.Disconnects, 1, m.index, "lost its connection: "+err.Error())
	}
	if n := len(m.waiting); n > 0 {
		m.tally.fault(&m.tally.report.Unanswered, n, m.index, fmt.Sprintf("got no verdict for %d of its requests", n))
	}
}

func (m *member) play() error {
	began, before := time.Now(), m.client.Stats()
	defer func() { m.tally.traffic(before, m.client.Stats(), time.Since(began)) }()
	for !m.hasPlayedEnough() {
		guid := m.bot.Play()
		// Repeating a buffered request gives its GUID again.
		if _, repeated := m.waiting[guid]; guid != uuid.Nil && !repeated {
			m.waiting[guid] = time.Now()
			m.tally.add(&m.tally.report.Requested, 1)
		}
		if err := m.frame(); err != nil {
			return err
		}
	}
	return nil
}

func (m *member) hasPlayedEnough() bool {
	wanted := m.crowd.config.Matches
	return m.crowd.stopped.Load() || wanted > 0 && m.matches >= wanted
}

// check waits for the last verdicts and then compares the client's state with the server's.
func (m *member) check() error {
	if err := m.await(func() bool { return len(m.waiting) == 0 }); err != nil {
		return err
	}
	m.client.RequestAudit()
	err := m.await(func() bool {
		_, done := m.client.Audit()
		return done
	})
	if err == nil {
		m.judge(fmt.Sprintf("got no snapshot within %v", m.crowd.config.Timeout))
	}
	return err
}

// judge enters the outcome of the audit, or else why there is none.
func (m *member) judge(whyNone string) {
	switch difference, done := m.client.Audit(); {
	case !done:
		m.tally.fault(&m.tally.report.Unchecked, 1, m.index, whyNone)
	case difference != "":
		m.tally.fault(&m.tally.report.Diverged, 1, m.index, "differs from the server: "+difference)
	}
}

// await is until, but gives up after the crowd's timeout.
func (m *member) await(done func() bool) error {
	deadline := time.Now().Add(m.crowd.config.Timeout)
	return m.until(func() bool { return done() || time.Now().After(deadline) })
}

func (m *member) until(done func() bool) error {
	for !done() {
		if err := m.frame(); err != nil {
			return err
		}
	}
	return nil
}

func (m *member) frame() error {
	// A frame comes on time whatever the server does, so there is nothing to cancel.
	events, err := m.client.Next(context.Background())
	for i := range events {
		switch ev := &events[i]; ev.Kind {
		case gas.Accepted, gas.Refused:
			m.takeVerdict(ev, errors.Is(err, client.ErrRoomEnded))
		case gas.MatchChanged:
			m.followMatch()
		case gas.Correction:
			m.tally.add(&m.tally.report.Corrections, 1)
		}
	}
	return err
}

// takeVerdict leaves a request that the room's end has overtaken out of the report.
func (m *member) takeVerdict(ev *gas.Event, roomEnded bool) {
	sent, ours := m.waiting[ev.GUID]
	delete(m.waiting, ev.GUID)
	switch overtaken := roomEnded && (ev.Reason == gas.Unanswered || ev.Reason == gas.Disconnected); {
	case !ours:
	case overtaken:
		m.tally.add(&m.tally.report.Requested, -1)
	default:
		m.tally.verdict(ev, time.Since(sent))
	}
}
