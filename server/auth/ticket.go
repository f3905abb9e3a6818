package auth

import (
	"crypto/rand"
	"errors"
	"time"

	"github.com/golang-jwt/jwt/v5"
)

// MaxTicketLifetime is how far ahead a ticket may expire. A server refuses one that would last longer.
const MaxTicketLifetime = 10 * time.Minute

// Ticket lets one player join once.
type Ticket struct {
	// Identity must have a Player.
	Identity
	// Audience names the server that it is for, if that has a [TicketConfig.Audience].
	Audience string
	Expires  time.Time
}

type claims struct {
	jwt.RegisteredClaims
	Name string `json:"name,omitempty"`
	Room string `json:"room,omitempty"`
	Team string `json:"team,omitempty"`
	Unit string `json:"unit,omitempty"`
}

// Sign returns the ticket as a JWT, with a new random id. A public key cannot sign.
func (k *Key) Sign(t Ticket) (string, error) {
	signing, _ := k.material()
	switch {
	case signing == nil:
		return "", errors.New("a public key only checks tickets: sign with the private one")
	case t.Player == "":
		return "", errors.New("a ticket needs a Player")
	case t.Expires.IsZero():
		return "", errors.New("a ticket needs an Expires")
	}
	c := claims{Name: t.Name, Room: t.Room, Team: t.Team, Unit: t.Unit}
	c.RegisteredClaims = jwt.RegisteredClaims{Subject: t.Player, ID: rand.Text(), ExpiresAt: jwt.NewNumericDate(t.Expires)}
	if t.Audience != "" {
		c.Audience = jwt.ClaimStrings{t.Audience}
	}
	return jwt.NewWithClaims(k.method, c).SignedString(signing)
}
