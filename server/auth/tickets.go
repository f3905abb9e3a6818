package auth

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/gasmirror/gasmirror/server/internal/signed"
)

// leeway is how far the clocks of the signer and the server may differ.
const leeway = 10 * time.Second

// Only a ticket with a good signature is told more than errInvalid.
const (
	errInvalid   = Refusal("the ticket is not valid")
	errExpired   = Refusal("the ticket has expired: get a new one")
	errEarly     = Refusal("the ticket is not valid yet")
	errElsewhere = Refusal("the ticket is for another server")
	errUsed      = Refusal("the ticket has been used: get a new one")
	errBusy      = Refusal("the server has too many logins: try again later")
)

// TicketConfig sets up [Tickets]. Only Keys is required.
type TicketConfig struct {
	// Keys check the signatures. List two while changing from one to the next.
	Keys []*Key
	// Audience is this server's name. A ticket must have the same, or like it none.
	Audience string
	// Now defaults to time.Now.
	Now func() time.Time
}

// Tickets accepts each signed [Ticket] once: it is spent when its player gets a seat. They are remembered in memory
// only: after a restart, or on a server with the same key and audience, one that has not expired works again.
//
// An authenticator that calls this one should pass on the server's own [Client]. With any other, a ticket is spent when it is checked.
func Tickets(config TicketConfig) (Authenticator, error) {
	if len(config.Keys) == 0 || slices.ContainsFunc(config.Keys, func(k *Key) bool { return k == nil || k.material == nil }) {
		return nil, errors.New("TicketConfig.Keys needs one or more keys from ParseKey")
	}
	config.Keys = slices.Clone(config.Keys)
	if config.Now == nil {
		config.Now = time.Now
	}
	return &tickets{
		config: config, spent: spent{capacity: maxSpent, until: map[[16]byte]int64{}},
		parser: jwt.NewParser(jwt.WithStrictDecoding(), jwt.WithoutClaimsValidation()),
	}, nil
}

type tickets struct {
	config TicketConfig
	parser *jwt.Parser
	spent  spent
}

func (t *tickets) Authenticate(_ context.Context, client Client) (Identity, error) {
	read := client.Ticket
	direct, isDirect := client.(signed.Client)
	if isDirect {
		read = direct.SignedTicket
	}
	text, err := read()
	if err != nil {
		return Identity{}, err
	}
	c, err := t.verify(text)
	if err != nil {
		// Only a forgery is read as a guess, so that none can hold up a good ticket from the same address.
		_, turnErr := client.Ticket()
		return Identity{}, cmp.Or(turnErr, err)
	}
	if err := t.check(c, t.config.Now()); err != nil {
		return Identity{}, err
	}
	if isDirect {
		direct.SpendWhenSeated(func() error { return t.spend(c) })
	} else if err := t.spend(c); err != nil { // a wrapped client cannot say when it is seated
		return Identity{}, err
	}
	return Identity{Player: c.Subject, Name: c.Name, Room: c.Room, Team: c.Team, Unit: c.Unit}, nil
}

// verify returns the claims of a ticket that one of the keys signed.
func (t *tickets) verify(text string) (*claims, error) {
	var c claims
	// The library's errors can quote the ticket.
	switch _, err := t.parser.ParseWithClaims(text, &c, t.keysFor); {
	case errors.Is(err, jwt.ErrTokenMalformed):
		return nil, fmt.Errorf("%w: it is no JWT, or a claim has the wrong type", errInvalid)
	case err != nil:
		return nil, fmt.Errorf("%w: none of the server's keys signed it", errInvalid)
	}
	return &c, nil
}

func (t *tickets) spend(c *claims) error {
	return t.spent.add(c.ID, c.ExpiresAt.Add(leeway), t.config.Now())
}

// keysFor offers a key only to its own algorithm. The parser refuses a ticket that is offered none.
func (t *tickets) keysFor(token *jwt.Token) (any, error) {
	var set jwt.VerificationKeySet
	for _, key := range t.config.Keys {
		if _, checking := key.material(); token.Method == key.method {
			set.Keys = append(set.Keys, checking)
		}
	}
	return set, nil
}

func (t *tickets) check(c *claims, now time.Time) error {
	switch audience := t.config.Audience; {
	case c.Subject == "" || c.ID == "" || c.ExpiresAt == nil:
		return fmt.Errorf("%w: it needs the claims sub, jti and exp", errInvalid)
	case now.Sub(c.ExpiresAt.Time) >= leeway:
		return fmt.Errorf("%w (%v ago by the server's clock)", errExpired, now.Sub(c.ExpiresAt.Time).Round(time.Second))
	case c.ExpiresAt.Sub(now) > MaxTicketLifetime+leeway:
		return fmt.Errorf("%w: it expires more than %v from now", errInvalid, MaxTicketLifetime)
	case c.NotBefore != nil && c.NotBefore.Sub(now) > leeway:
		return errEarly
	case audience == "" && len(c.Audience) > 0, audience != "" && !slices.Contains(c.Audience, audience):
		return fmt.Errorf("%w: its audience is %q and the server's is %q", errElsewhere, []string(c.Audience), audience)
	case t.spent.has(c.ID):
		return errUsed
	}
	return nil
}

const (
	// maxSpent is over 160 logins a second, if every ticket lasts as long as it may.
	maxSpent      = 100_000
	sweepInterval = 10 * time.Second
)

// spent remembers the ids of used tickets until they expire. When full it refuses new ones, and forgets none early.
type spent struct {
	capacity int

	mu    sync.Mutex
	until map[[16]byte]int64 // in Unix seconds, by the id's hash
	swept time.Time
	// forgotten is the latest expiry swept out, so that a clock that is put back revives no ticket.
	forgotten int64
}

func spentKey(id string) [16]byte {
	sum := sha256.Sum256([]byte(id))
	return [16]byte(sum[:16])
}

func (s *spent) has(id string) bool {
	key := spentKey(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	_, used := s.until[key]
	return used
}

func (s *spent) add(id string, until, now time.Time) error {
	key := spentKey(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	if now.Sub(s.swept).Abs() >= sweepInterval {
		s.sweep(now)
	}
	switch _, used := s.until[key]; {
	case used:
		return errUsed
	case until.Unix() <= s.forgotten:
		return errExpired
	case len(s.until) >= s.capacity:
		return errBusy
	}
	s.until[key] = until.Unix()
	return nil
}

func (s *spent) sweep(now time.Time) {
	s.swept = now
	for key, until := range s.until {
		if until < now.Unix() {
			delete(s.until, key)
			s.forgotten = max(s.forgotten, until)
		}
	}
}
