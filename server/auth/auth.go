// Package auth decides who may play. Put an [Authenticator] in the server's
// Config.Login: [Tickets], [Basic], [Device], or a [Func] of the game's own.
// docs/login.md compares them.
package auth

import "context"

// Identity is who a client is, and where it belongs. Any field may be empty.
type Identity struct {
	// Player is the same at each login of one person. A second login with it
	// replaces the first. It may be logged, so it must not be a secret.
	Player string
	// Name is what ability logs and the inspector call the player.
	Name string
	// Room, Team and Unit override the client's wishes. If one cannot be obeyed, the client is refused.
	Room, Team, Unit string
}

// Authenticator checks clients before they are given a seat.
type Authenticator interface {
	// Authenticate runs once for each connection, on a goroutine of its own, so it
	// may block. ctx ends at the login's deadline, or when the connection does.
	//
	// An error or a panic turns the client away. The error is logged, so keep
	// secrets out of it. The player is shown only a [Refusal] within it.
	// Once the client has shown anything, it also counts as a wrong guess, and an
	// address that has made many waits in Ticket and Receive: see the server's Limits.
	//
	// On a server with a Config.Clock, time stands still until Authenticate
	// returns or waits for the client.
	Authenticate(ctx context.Context, client Client) (Identity, error)
}

// Func makes an [Authenticator] of a function.
type Func func(ctx context.Context, client Client) (Identity, error)

// Authenticate calls f.
func (f Func) Authenticate(ctx context.Context, client Client) (Identity, error) {
	return f(ctx, client)
}

// Client is a connection that is logging in. It is valid until Authenticate
// returns, for one goroutine at a time. If a method fails, return its error.
type Client interface {
	// Address returns the client's network address.
	Address() string
	// Ticket waits for gasmirror's hello and returns its ticket, which is any
	// text that the game's client put there. It fails if there is none.
	Ticket() (string, error)
	// Receive waits for a message of a Mirror NetworkAuthenticator and returns
	// its body. The id is mirrorproto.MessageID of the C# type's full name.
	Receive(id uint16) (body []byte, err error)
	// Send sends a reliable message to a Mirror NetworkAuthenticator.
	Send(id uint16, body []byte) error
}

// Refusal is an error whose words the player is shown.
type Refusal string

// Error returns the words.
func (r Refusal) Error() string { return string(r) }
