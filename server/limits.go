package server

import (
	"cmp"
	"fmt"

	"github.com/gasmirror/gasmirror/internal/limit"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// Limits bound what clients may use. A zero field takes its default. A client
// may save up ten seconds' worth of each rate, for the burst after a stall.
type Limits struct {
	// Connections bounds the clients of all transports together. The default is 10,000.
	Connections int
	// ConnectionsPerAddress bounds those of one IPv4 address or IPv6 /64, other
	// than loopback. It may also open only this many a minute, after a burst of
	// twice as many, and hold only this many seats, with those in grace. The default is 64.
	ConnectionsPerAddress int
	// GuessesPerMinute bounds the failed logins of one address, loopback too. It gets this many
	// at once. Its further logins wait their turn, or are refused if that is over 10 s away. The default is 12.
	GuessesPerMinute int
	// Rooms bounds the rooms that are open at once. The default is 1000. One address may open half
	// of them by its clients' wishes, or all if ConnectionsPerAddress is as high as Connections.
	Rooms int
	// MessageBytes drops a client that sends a larger message body. The default
	// is 16 KiB, and the most is 256 KiB.
	MessageBytes int
	// MessagesPerSecond drops a client that sends more. The default is 1000.
	MessagesPerSecond int
	// BytesPerSecond drops a client that sends more. The default is 64 KiB.
	BytesPerSecond int
	// CastsPerSecond bounds a client's requests to start or stop an ability.
	// Further ones get the verdict gas.QueueFull. The default is 60.
	CastsPerSecond int
}

// complete checks the limits and fills in their defaults.
func (l *Limits) complete() error {
	for _, field := range []struct {
		name   string
		value  *int
		preset int
	}{
		{"Connections", &l.Connections, 10_000},
		{"ConnectionsPerAddress", &l.ConnectionsPerAddress, 64},
		{"GuessesPerMinute", &l.GuessesPerMinute, limit.DefaultGuesses},
		{"Rooms", &l.Rooms, 1000},
		{"MessageBytes", &l.MessageBytes, 16 << 10},
		{"MessagesPerSecond", &l.MessagesPerSecond, 1000},
		{"BytesPerSecond", &l.BytesPerSecond, 64 << 10},
		{"CastsPerSecond", &l.CastsPerSecond, 60},
	} {
		if *field.value < 0 {
			return fmt.Errorf("Config.Limits.%s is negative", field.name)
		}
		*field.value = cmp.Or(*field.value, field.preset)
	}
	if most := session.MaxInboxBytes / 2; l.MessageBytes > most {
		return fmt.Errorf("Config.Limits.MessageBytes is over %d", most)
	}
	return nil
}
