// Package signed is what the server offers auth.Tickets beyond an auth.Client.
package signed

// Client is a connection that logs in with something that cannot be guessed, and that works once.
type Client interface {
	// SignedTicket is auth.Client's Ticket, but it does not count as a guess, and never waits behind any.
	SignedTicket() (string, error)
	// SpendWhenSeated has spend called once nothing else can deny the client its seat. Its error does.
	// It runs under the server's lock, and must not block.
	SpendWhenSeated(spend func() error)
}
