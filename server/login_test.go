package server_test

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const loginSecret = "thirty-two bytes, for tests only"

var loginTime = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

func loginBy(a auth.Authenticator) func(*server.Config) {
	return func(c *server.Config) { c.Login = a }
}

func withScene(t testing.TB) func(*server.Config) {
	return labConfig(t, labGame+"onlineScene: Assets/Lab.unity")
}

// ticketOffice returns a setting for the server, and a function that issues its tickets.
func ticketOffice(t testing.TB) (func(*server.Config), func(auth.Identity) string) {
	key, err := auth.ParseKey([]byte(loginSecret))
	require.NoError(t, err)
	tickets, err := auth.Tickets(auth.TicketConfig{Keys: []*auth.Key{key}, Now: func() time.Time { return loginTime }})
	require.NoError(t, err)
	return loginBy(tickets), func(who auth.Identity) string {
		ticket, err := key.Sign(auth.Ticket{Identity: who, Expires: loginTime.Add(time.Minute)})
		require.NoError(t, err)
		return ticket
	}
}

func helloWithTicket(ticket string) message {
	return msg("Hello", slices.Concat(hello.body, binary.AppendUvarint(nil, uint64(len(ticket))), []byte(ticket))...)
}

func authRequest(authenticator string, texts ...string) message {
	var w mirrorproto.Writer
	for _, text := range texts {
		w.Text(text)
	}
	return message{id: mirrorproto.MessageID("Mirror.Authenticators." + authenticator + "Authenticator+AuthRequestMessage"), body: w.Bytes()}
}

func (c *raw) ids() (ids []uint16) {
	for _, m := range slices.Concat(c.batches...) {
		ids = append(ids, m.id)
	}
	return ids
}

func TestATicketOverridesWishesAndWorksOnce(t *testing.T) {
	tickets, issue := ticketOffice(t)
	var joined []*server.Player
	r := newRig(t, tickets, func(c *server.Config) {
		c.Hooks.Join = func(_ *server.Room, p *server.Player) { joined = append(joined, p) }
	})
	game := testConfig(t).Game
	who := auth.Identity{Player: "42", Name: "Answer", Room: "duel", Team: game.Teams[1], Unit: game.Players[1]}
	options := client.Options{Ticket: issue(who), Room: "vault", Team: game.Teams[0], Unit: "Nonsense"}
	p := r.join(options)
	require.NoError(t, p.err)
	assert.Equal(t, []string{"duel"}, r.rooms())
	assert.Equal(t, who.Team, p.Self().Team())
	assert.Equal(t, who.Unit, p.Self().Unit())
	require.Len(t, joined, 1)
	assert.Equal(t, who, joined[0].Identity())
	assert.Equal(t, "Answer", joined[0].Name())

	require.ErrorContains(t, r.join(options).err, "the ticket has been used")
	require.NoError(t, p.err, "a stolen ticket must not throw its owner out")
	assert.Equal(t, "vault", r.join(client.Options{Ticket: issue(auth.Identity{Player: "43"}), Room: "vault"}).Room())
	require.ErrorContains(t, r.join(client.Options{Ticket: issue(auth.Identity{Player: "44", Team: "Mauve"})}).err, `no team "Mauve"`)
}

func TestEachLoginRefusesTheOthersAtOnce(t *testing.T) {
	tickets, issue := ticketOffice(t)
	logins := map[string]func(*server.Config){"ticket": tickets, "basic": loginBy(auth.Basic("user", "right")), "device": loginBy(auth.Device())}
	for serves, login := range logins {
		r := newRig(t, login)
		for shows, options := range map[string]client.Options{
			"ticket": {Ticket: issue(auth.Identity{Player: "1"})}, "basic": {Username: "user", Password: "right"}, "device": {DeviceID: "phone"},
			"nothing": {}, "a forgery": {Ticket: "a.b.c"}, "a guess": {Username: "user", Password: "wrong"},
		} {
			if p := r.join(options); shows == serves {
				p.requireHealthy()
			} else {
				require.Error(t, p.err, "%s at a server for %s", shows, serves)
				require.False(t, p.Joined())
			}
		}
	}
}

func TestNothingIsSeatedOrToldBeforeTheLogin(t *testing.T) {
	tickets, issue := ticketOffice(t)
	l := newLab(t, tickets, withScene(t))

	c := l.connect()
	assert.Equal(t, "Pong", namesOf(c.exchange(msg("Ready"), msg("AddPlayer"), msg("Ping", make([]byte, 16)...))))
	assert.Empty(t, l.rooms())
	c.exchange(helloWithTicket(issue(auth.Identity{Player: "1"})))
	assert.Equal(t, mirrorproto.IDScene, c.ids()[1])
	assert.NotEmpty(t, c.spawns(), "what it sent early counts now")

	l.server.Rooms()[0].End()
	l.settle()
	// The first has a token that the server never gave out.
	for _, first := range []message{msg("Hello", slices.Concat(hello.body, []byte{0}, []byte("sixteen bytes..."), []byte{1, 0})...), hello} {
		c = l.connect()
		assert.Equal(t, "Refusal", namesOf(c.exchange(first, msg("Ready"), msg("AddPlayer"))))
		assert.True(t, c.closed)
		assert.Empty(t, l.rooms())
	}

	c = l.connect()
	c.exchange(slices.Repeat([]message{msg("Ready")}, 257)...)
	assert.True(t, c.closed)
	assert.Contains(t, l.log.String(), "before it had logged in")
}

func TestAResumeTokenStandsInForASpentTicket(t *testing.T) {
	tickets, issue := ticketOffice(t)
	g := newGraced(t, tickets)
	p := g.join(client.Options{Ticket: issue(auth.Identity{Player: "1"})})
	p.lose()
	p.redial()
	p.requireHealthy()
	require.Len(t, g.joined, 1)
	assert.Equal(t, "1", g.joined[0].Identity().Player)
	g.run(2 * time.Minute)
	assert.True(t, g.joined[0].Connected(), "returning meets the deadline")
}

func TestAStockClientLogsInAndThenGetsTheScene(t *testing.T) {
	l := newLab(t, loginBy(auth.Basic("user", "right")), withScene(t))
	const response = 26160

	good := l.connect()
	good.exchange(authRequest("Basic", "user", "right"))
	assert.Equal(t, []uint16{response, mirrorproto.IDScene}, good.ids())
	good.exchange(msg("Ready"), msg("AddPlayer"))
	assert.NotEmpty(t, good.spawns())

	bad := l.connect()
	bad.exchange(authRequest("Basic", "user", "wrong"), authRequest("Basic", "user", "right"), msg("Ready"), msg("AddPlayer"))
	assert.Equal(t, []uint16{response}, bad.ids(), "one guess for each connection")
	assert.True(t, bad.closed)
}

func TestAnAuthenticatorMaySpeakFirst(t *testing.T) {
	const challenge, answer = 1001, 1002
	r := newRig(t, loginBy(auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
		if err := c.Send(challenge, []byte("who?")); err != nil {
			return auth.Identity{}, err
		}
		room, err := c.Receive(answer)
		return auth.Identity{Room: string(room)}, err
	})))
	c := r.connect()
	r.run(tick)
	assert.Equal(t, []uint16{challenge}, c.ids())
	c.exchange(message{id: answer, body: []byte("den")}, msg("AddPlayer"))
	assert.Equal(t, []string{"den"}, r.rooms())
}

func TestAFaultyAuthenticatorDropsOneClientAndTellsItLittle(t *testing.T) {
	r := newRig(t, loginBy(auth.Func(func(_ context.Context, c auth.Client) (auth.Identity, error) {
		ticket, err := c.Ticket()
		switch strings.TrimSuffix(ticket, " s3cret/") {
		case "panic":
			panic("no row for " + ticket)
		case "exit":
			runtime.Goexit()
		case "fail":
			err = errors.New("GET https://backend.test/?ticket=" + url.QueryEscape(ticket))
		case "ban":
			err = fmt.Errorf("case 17: %w", auth.Refusal("you are banned"))
		}
		return auth.Identity{}, err
	})))
	bystander := r.join(client.Options{Ticket: "fine"})
	const vague = "the login could not be checked: try again later"
	for ticket, want := range map[string]string{"panic": vague, "exit": vague, "fail": vague, "ban": "you are banned"} {
		err := r.join(client.Options{Ticket: ticket + " s3cret/"}).err
		require.ErrorIs(t, err, client.ErrRefused)
		assert.EqualError(t, err, client.ErrRefused.Error()+": "+want)
	}
	bystander.requireHealthy()
	for _, logged := range []string{"no row for (the ticket)", "backend.test/?ticket=(the ticket)", "case 17"} {
		assert.Contains(t, r.log.String(), logged)
	}
	assert.NotContains(t, r.log.String(), "s3cret")
}

func TestNoSecretReachesALog(t *testing.T) {
	tickets, issue := ticketOffice(t)
	ticket := issue(auth.Identity{Player: "1", Name: "Answer"})
	signature := ticket[strings.LastIndex(ticket, ".")+1:]
	for _, c := range []struct {
		login     func(*server.Config)
		good, bad client.Options
	}{
		{tickets, client.Options{Ticket: ticket}, client.Options{Ticket: "s3cret." + ticket}},
		{loginBy(auth.Basic("s3cret-user", "s3cret")), client.Options{Username: "s3cret-user", Password: "s3cret"}, client.Options{Username: "s3cret", Password: "s3cret!"}},
		{loginBy(auth.Device()), client.Options{DeviceID: "s3cret"}, client.Options{Ticket: "s3cret"}},
	} {
		var said strings.Builder
		r, finish := newLoggedRig(t, c.login, func(c *server.Config) {
			c.Logger = slog.New(slog.NewTextHandler(&said, &slog.HandlerOptions{Level: slog.LevelDebug}))
		})
		r.join(c.good).requireHealthy()
		r.join(c.good)
		refusal := r.join(c.bad).err
		require.Error(t, refusal)
		log := finish()
		all := said.String() + refusal.Error() + string(log) + strings.Join(notesOf(t, log), " ")
		require.Contains(t, said.String(), "client dropped")
		for _, secret := range []string{"s3cret", signature, loginSecret} {
			assert.NotContains(t, all, secret)
		}
	}
}

// FuzzBeforeLogin checks that no batch gets a seat without a ticket.
func FuzzBeforeLogin(f *testing.F) {
	f.Add(batchOf(helloWithTicket("a.b.c"), msg("Ready"), msg("AddPlayer")))
	f.Add(batchOf(msg("AddPlayer"), msg("Hello", slices.Concat(hello.body, []byte{0}, []byte("sixteen bytes..."), []byte{1, 0})...)))
	f.Add(batchOf(authRequest("Basic", "user", "guess"), msg("Ping", make([]byte, 16)...), hello))
	f.Fuzz(func(t *testing.T, batch []byte) {
		tickets, _ := ticketOffice(t)
		for _, login := range []func(*server.Config){tickets, loginBy(auth.Basic("user", loginSecret))} {
			r := newRig(t, login)
			if c := r.connect(); c.conn.Send(mirrorproto.Reliable, batch) == nil {
				r.run(tick)
				require.Empty(t, r.rooms())
				require.NotContains(t, r.log.String(), "panic")
			}
			r.server.Close()
		}
	})
}
