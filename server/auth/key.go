package auth

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"encoding/pem"
	"errors"
	"fmt"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

// minSecret is the size of the hash, which RFC 7518 requires of a key for HS256.
const minSecret = 32

// Key signs or checks tickets. It fixes the algorithm, whatever a ticket says of itself.
type Key struct {
	method jwt.SigningMethod
	// material is a function so that no logger can print it. signing is nil for a public key.
	material func() (signing, checking any)
}

// ParseKey reads an Ed25519 key in PEM, private or public, for EdDSA. Any other
// text of at least 32 bytes is a shared secret, for HS256. White space round it and a byte order mark are ignored.
func ParseKey(text []byte) (*Key, error) {
	decoded, err := textfile.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("a key must be text, an Ed25519 key in PEM or a shared secret: %w", err)
	}
	text = bytes.TrimSpace([]byte(decoded))
	switch {
	case bytes.Contains(text, []byte("-----")):
		return parsePEM(text)
	case looksPublic(text):
		return nil, errors.New("the key looks like a public key, but is not in PEM")
	case len(text) < minSecret:
		return nil, fmt.Errorf("a shared secret needs at least %d bytes, and this has %d", minSecret, len(text))
	}
	return newKey(jwt.SigningMethodHS256, text, text), nil
}

// looksPublic spots OpenSSH, JWK and PEM without its first line. Taken for a secret, one would let anybody sign.
func looksPublic(text []byte) bool {
	return bytes.HasPrefix(text, []byte("ssh-")) || bytes.Contains(text, []byte(`"kty"`)) || bytes.HasPrefix(text, []byte("MCowBQYDK2Vw"))
}

func parsePEM(text []byte) (*Key, error) {
	block, rest := pem.Decode(text)
	switch {
	case block == nil:
		return nil, errors.New("the key's PEM is damaged: check its line breaks")
	case bytes.Contains(rest, []byte("-----")):
		return nil, errors.New("the PEM holds more than one key")
	}
	if private, err := jwt.ParseEdPrivateKeyFromPEM(text); err == nil {
		return newKey(jwt.SigningMethodEdDSA, private, private.(ed25519.PrivateKey).Public()), nil
	}
	if public, err := jwt.ParseEdPublicKeyFromPEM(text); err == nil {
		return newKey(jwt.SigningMethodEdDSA, nil, public), nil
	}
	return nil, errors.New("a key in PEM must be an Ed25519 PRIVATE KEY or PUBLIC KEY")
}

func newKey(method jwt.SigningMethod, signing, checking any) *Key {
	return &Key{method: method, material: func() (any, any) { return signing, checking }}
}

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
