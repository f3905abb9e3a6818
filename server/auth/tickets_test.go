package auth

import (
	"context"
	"crypto/ed25519"
	"errors"
	"maps"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var noon = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// gate is a server's check of tickets, on a clock of its own.
type gate struct {
	*tickets
	now time.Time
}

func newGate(t testing.TB, audience string, keys ...*Key) *gate {
	g := &gate{now: noon}
	checker, err := Tickets(TicketConfig{Keys: keys, Audience: audience, Now: func() time.Time { return g.now }})
	require.NoError(t, err)
	g.tickets = checker.(*tickets)
	return g
}

func (g *gate) show(ticket string) error {
	_, err := g.Authenticate(context.Background(), &script{ticket: ticket})
	return err
}

func sign(t testing.TB, key *Key, expires time.Time) string {
	text, err := key.Sign(Ticket{Identity: Identity{Player: "p"}, Expires: expires})
	require.NoError(t, err)
	return text
}

// foreign signs as another backend would. A nil change takes a claim out.
func foreign(t testing.TB, method jwt.SigningMethod, key any, changes jwt.MapClaims) string {
	all := jwt.MapClaims{"sub": "p", "jti": "1", "exp": noon.Unix() + 60}
	maps.Copy(all, changes)
	maps.DeleteFunc(all, func(_ string, value any) bool { return value == nil })
	text, err := jwt.NewWithClaims(method, all).SignedString(key)
	require.NoError(t, err)
	return text
}

func TestATicketCarriesItsIdentityOnce(t *testing.T) {
	want := Identity{Player: "42", Name: "Név", Room: "duel", Team: "Red", Unit: "Mage"}
	private, public := pemPair(t)
	for _, pair := range [][2]string{{secret, secret}, {private, public}, {private, private}} {
		text, err := parse(t, pair[0]).Sign(Ticket{Identity: want, Audience: "eu-1", Expires: noon.Add(time.Minute)})
		require.NoError(t, err)
		g := newGate(t, "eu-1", parse(t, secret+" before"), parse(t, pair[1]))
		got, err := g.Authenticate(t.Context(), &script{ticket: text})
		require.NoError(t, err)
		assert.Equal(t, want, got)
		require.ErrorIs(t, g.show(text), errUsed)
	}
}

func TestClaims(t *testing.T) {
	at := func(seconds int64) int64 { return noon.Unix() + seconds }
	for name, c := range map[string]struct {
		changes  jwt.MapClaims
		audience string
		want     error
	}{
		"within the leeway":   {changes: jwt.MapClaims{"exp": at(-9), "nbf": at(10), "iat": at(10), "other": 1}},
		"the longest":         {changes: jwt.MapClaims{"exp": at(610)}},
		"one of its audience": {changes: jwt.MapClaims{"aud": []string{"a", "b"}}, audience: "b"},
		"expired":             {changes: jwt.MapClaims{"exp": at(-10)}, want: errExpired},
		"too long":            {changes: jwt.MapClaims{"exp": at(611)}, want: errInvalid},
		"in milliseconds":     {changes: jwt.MapClaims{"exp": at(60) * 1000}, want: errInvalid},
		"early":               {changes: jwt.MapClaims{"nbf": at(11)}, want: errEarly},
		"no expiry":           {changes: jwt.MapClaims{"exp": nil}, want: errInvalid},
		"no id":               {changes: jwt.MapClaims{"jti": nil}, want: errInvalid},
		"no player":           {changes: jwt.MapClaims{"sub": nil}, want: errInvalid},
		"a number for a room": {changes: jwt.MapClaims{"room": 7}, want: errInvalid},
		"another audience":    {changes: jwt.MapClaims{"aud": "a"}, audience: "b", want: errElsewhere},
		"no audience":         {audience: "b", want: errElsewhere},
		"an unasked audience": {changes: jwt.MapClaims{"aud": "a"}, want: errElsewhere},
	} {
		err := newGate(t, c.audience, parse(t, secret)).show(foreign(t, jwt.SigningMethodHS256, []byte(secret), c.changes))
		assert.ErrorIs(t, err, c.want, name)
	}
}

func TestTheKeyFixesTheAlgorithmAndAGuesserLearnsNothing(t *testing.T) {
	_, public := pemPair(t)
	_, raw := parse(t, public).material()
	g := newGate(t, "", parse(t, public), parse(t, secret))
	good := foreign(t, jwt.SigningMethodHS256, []byte(secret), nil)
	for name, text := range map[string]string{
		"unsigned":                     foreign(t, jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType, nil),
		"another hash":                 foreign(t, jwt.SigningMethodHS512, []byte(secret), nil),
		"the public key as the secret": foreign(t, jwt.SigningMethodHS256, []byte(strings.TrimSpace(public)), nil),
		"its bytes as the secret":      foreign(t, jwt.SigningMethodHS256, []byte(raw.(ed25519.PublicKey)), nil),
		"wrong and expired":            foreign(t, jwt.SigningMethodHS256, []byte(secret+"!"), jwt.MapClaims{"exp": 1}),
		"cut short":                    good[:len(good)-4],
		"words":                        "let me in",
	} {
		refusal, _ := errors.AsType[Refusal](g.show(text))
		assert.Equal(t, errInvalid, refusal, name)
	}
	require.NoError(t, g.show(good), "a bad ticket with the same id must not spend it")
}

func TestOneOfManyAtOnceGetsIn(t *testing.T) {
	key := parse(t, secret)
	g, text := newGate(t, "", key), sign(t, key, noon.Add(time.Minute))
	var all sync.WaitGroup
	var in atomic.Int32
	for range 32 {
		all.Go(func() {
			if g.show(text) == nil {
				in.Add(1)
			}
		})
	}
	all.Wait()
	assert.EqualValues(t, 1, in.Load())
}

func TestAFullMemoryRefusesUntilTicketsExpire(t *testing.T) {
	key := parse(t, secret)
	g := newGate(t, "", key)
	g.spent.capacity = 2
	first, third := sign(t, key, noon.Add(time.Minute)), sign(t, key, noon.Add(5*time.Minute))
	require.NoError(t, g.show(first))
	require.NoError(t, g.show(sign(t, key, noon.Add(time.Minute))))
	require.ErrorIs(t, g.show(third), errBusy)
	g.now = noon.Add(time.Minute + leeway - time.Millisecond)
	require.ErrorIs(t, g.show(first), errUsed)
	g.now = noon.Add(2 * time.Minute)
	require.NoError(t, g.show(third))
	assert.Len(t, g.spent.until, 1)

	g.now = noon
	require.ErrorIs(t, g.show(first), errExpired, "a clock that is put back must not revive it")
}

func TestTicketsNeedKeys(t *testing.T) {
	for _, keys := range [][]*Key{nil, {nil}, {{}}} {
		_, err := Tickets(TicketConfig{Keys: keys})
		require.ErrorContains(t, err, "ParseKey")
	}
}

// FuzzTicket tries the text as a ticket, and as the claims of a well-signed one.
func FuzzTicket(f *testing.F) {
	key := parse(f, secret)
	good := foreign(f, jwt.SigningMethodHS256, []byte(secret), nil)
	f.Add(good)
	f.Add(`{"sub":"p","jti":"1","exp":` + strconv.FormatInt(noon.Unix(), 10) + `.5,"aud":[],"nbf":-1e300}`)
	f.Add(`{"sub":"p","jti":"1","exp":1e300}`)
	f.Fuzz(func(t *testing.T, text string) {
		require.Equal(t, text == good, newGate(t, "", key).show(text) == nil)

		token := jwt.New(jwt.SigningMethodHS256)
		body := token.EncodeSegment([]byte(`{"alg":"HS256"}`)) + "." + token.EncodeSegment([]byte(text))
		signature, err := token.Method.Sign(body, []byte(secret))
		require.NoError(t, err)
		g, signed := newGate(t, "", key), body+"."+token.EncodeSegment(signature)
		if g.show(signed) == nil {
			require.ErrorIs(t, g.show(signed), errUsed)
			later := newGate(t, "", key)
			later.now = noon.Add(MaxTicketLifetime + 2*leeway)
			require.ErrorIs(t, later.show(signed), errExpired)
		}
	})
}
