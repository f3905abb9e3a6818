package server_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/memory"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const guesser, neighbour = "192.0.2.1:1", "192.0.2.2:1"

// guess returns how long the server took to hang up.
func (r *rig) guess(address string, wrong message) time.Duration {
	c := r.connectFrom(address)
	start := r.Now()
	for c.exchange(wrong); !c.closed; {
		r.run(tick)
	}
	return r.Now() - start
}

func TestGuessesAreSlowedAndLogged(t *testing.T) {
	tickets, issue := ticketOffice(t)
	own := auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
		word, err := c.Ticket()
		if err == nil && word != "right" {
			err = errors.New("no such row")
		}
		return auth.Identity{}, err
	})
	for name, c := range map[string]struct {
		login   func(*server.Config)
		address string
		wrong   message
		right   client.Options
	}{
		"a password": {loginBy(auth.Basic("user", "right")), guesser, authRequest("Basic", "user", "s3cret"), client.Options{Username: "user", Password: "right"}},
		"a forgery":  {tickets, guesser, helloWithTicket("s3cret.b.c"), client.Options{Ticket: issue(auth.Identity{Player: "ann"})}},
		"loopback":   {loginBy(own), "127.0.0.1:1", helloWithTicket("s3cret"), client.Options{Ticket: "right"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, c.login)
			for range 12 {
				require.Equal(t, tick, r.guess(c.address, c.wrong))
			}
			for range 3 {
				require.InDelta(t, 5, r.guess(c.address, c.wrong).Seconds(), 0.7)
			}
			assert.Equal(t, 15, strings.Count(r.log.String(), `msg="client dropped" address=`+c.address))
			assert.NotContains(t, r.log.String(), "s3cret")
			assert.Equal(t, map[string]uint64{"guess_rate": 3}, r.exceeded())
			assert.True(t, r.joinAt(neighbour, c.right).Joined())
		})
	}
}

func TestGuessesSideBySideGainNothing(t *testing.T) {
	checked := 0
	r := newRig(t, loginBy(auth.BasicFunc(func(context.Context, string, string) (auth.Identity, error) {
		checked++
		return auth.Identity{}, auth.Refusal("wrong")
	})))
	var all []*raw
	for range 60 {
		all = append(all, r.connectFrom(guesser))
	}
	for _, c := range all {
		c.send(authRequest("Basic", "user", "guess"))
	}
	r.run(time.Minute)
	assert.Equal(t, 12+2, checked, "two more had a turn within the patience")
	assert.Contains(t, r.log.String(), "too many failed logins from this address")
}

func TestTheRightPasswordWaitsBehindGuessesAndCostsNothing(t *testing.T) {
	r := newRig(t, loginBy(auth.Basic("user", "right")), limitedTo(server.Limits{GuessesPerMinute: 6}))
	right := client.Options{Username: "user", Password: "right"}
	for range 20 {
		require.True(t, r.joinAt(guesser, right).Joined())
	}
	for range 6 {
		r.guess(guesser, authRequest("Basic", "user", "guess"))
	}
	p := r.joinAt(guesser, right)
	assert.False(t, p.Joined(), "a quick yes would give the answer away")
	r.run(10 * time.Second)
	assert.True(t, p.Joined())
	assert.True(t, r.joinAt(guesser, right).Joined())
}

func TestNoGuessHoldsUpASignedTicketOrAReturn(t *testing.T) {
	tickets, issue := ticketOffice(t)
	g := newGraced(t, tickets, limitedTo(server.Limits{GuessesPerMinute: 1}))
	ticket := issue(auth.Identity{Player: "ann"})
	p := g.joinAt(guesser, client.Options{Ticket: ticket})
	for range 3 {
		g.joinAt(guesser, client.Options{Ticket: ticket}).requireRefused("has been used") // which is no guess
	}
	g.joinAt(guesser, client.Options{Ticket: "a.b.c"}).requireRefused("not valid")
	g.joinAt(guesser, client.Options{Ticket: "a.b.c"}).requireRefused("too many failed logins")

	assert.True(t, g.joinAt(guesser, client.Options{Ticket: issue(auth.Identity{Player: "bob"})}).Joined())
	p.lose()
	g.Connect(p.wire.Link, g.acceptFrom(guesser), p.Accept)
	g.settle()
	assert.True(t, g.joined[0].Connected())
}

func TestAGuessWaitsOnTheRealClockAndHangingUpHidesNone(t *testing.T) {
	config := testConfig(t)
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		var checkedAt []time.Duration
		start := time.Now()
		config.Logger = slog.New(slog.NewTextHandler(&log, nil))
		config.Login = auth.BasicFunc(func(ctx context.Context, _, _ string) (auth.Identity, error) {
			checkedAt = append(checkedAt, time.Since(start))
			<-ctx.Done()
			return auth.Identity{}, auth.Refusal("wrong")
		})
		s, err := server.New(config)
		require.NoError(t, err)
		defer s.Close()
		for i := range 13 {
			var conn mirrorproto.Conn
			memory.Pipe(s.Accept, func(c mirrorproto.Conn) mirrorproto.Handler { conn = c; return new(raw) })
			require.NoError(t, conn.Send(mirrorproto.Reliable, batchOf(authRequest("Basic", "user", "guess"))))
			if synctest.Wait(); i == 12 {
				time.Sleep(6 * time.Second)
			}
			conn.Close()
			synctest.Wait()
		}
		assert.Equal(t, []time.Duration{0, 5 * time.Second}, checkedAt[11:])
		assert.Equal(t, 13, strings.Count(log.String(), "client dropped"))
	})
}
