package auth

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/golang-jwt/jwt/v5"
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

// Tickets accepts each signed [Ticket] once. It remembers them in memory only: after a
// restart, or on a server with the same key and audience, one that has not expired works again.
func Tickets(config TicketConfig) (Authenticator, error) {
	if len(config.Keys) == 0 || slices.ContainsFunc(config.Keys, func(k *Key) bool { return k == nil || k.material == nil }) {
		return nil, errors.New("TicketConfig.Keys needs one or more keys from ParseKey")
	}
	if config.Keys = slices.Clone(config.Keys); config.Now == nil {
		config.Now = time.Now
	}
	return &tickets{
		config: config, spent: spent{capacity: maxSpent},
		parser: jwt.NewParser(jwt.WithStrictDecoding(), jwt.WithoutClaimsValidation()),
	}, nil
}

type tickets struct {
	config TicketConfig
	parser *jwt.Parser
	spent  spent
}

func (t *tickets) Authenticate(_ context.Context, client Client) (Identity, error) {
	text, err := client.Ticket()
	if err != nil {
		return Identity{}, err
	}
	var c claims
	if _, err := t.parser.ParseWithClaims(text, &c, t.keysFor); err != nil {
		// The library's errors can quote the ticket.
		if errors.Is(err, jwt.ErrTokenMalformed) {
			return Identity{}, fmt.Errorf("%w: it is no JWT, or a claim has the wrong type", errInvalid)
		}
		return Identity{}, fmt.Errorf("%w: none of the server's keys signed it", errInvalid)
	}
	now := t.config.Now()
	if err := t.check(&c, now); err != nil {
		return Identity{}, err
	}
	if err := t.spent.add(c.ID, c.ExpiresAt.Add(leeway), now); err != nil {
		return Identity{}, err
	}
	return Identity{Player: c.Subject, Name: c.Name, Room: c.Room, Team: c.Team, Unit: c.Unit}, nil
}

// keysFor offers a key only to its own algorithm.
func (t *tickets) keysFor(token *jwt.Token) (any, error) {
	var set jwt.VerificationKeySet
	for _, key := range t.config.Keys {
		if _, checking := key.material(); token.Method == key.method {
			set.Keys = append(set.Keys, checking)
		}
	}
	if len(set.Keys) == 0 {
		return nil, errInvalid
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
	}
	return nil
}
