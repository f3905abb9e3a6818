package main

import (
	"errors"
	"flag"
	"strconv"

	"github.com/gasmirror/gasmirror/server"
)

const maxLimit = 1_000_000_000

type limitFlags struct{ limits server.Limits }

var _ preparer = (*limitFlags)(nil)

func (f *limitFlags) define(flags *flag.FlagSet) {
	for _, each := range []struct {
		name, usage string
		value       *int
	}{
		{"max-connections", "at most `N` clients at once (default 10000)", &f.limits.Connections},
		{"max-per-address", "at most `N` clients from one address (default 64)", &f.limits.ConnectionsPerAddress},
		{"max-guess-rate", "at most `N` failed logins a minute per address (default 12)", &f.limits.GuessesPerMinute},
		{"max-rooms", "at most `N` rooms at once (default 1000)", &f.limits.Rooms},
		{"max-message-size", "at most `N` bytes in a client's message (default 16384)", &f.limits.MessageBytes},
		{"max-message-rate", "at most `N` messages a second per client (default 1000)", &f.limits.MessagesPerSecond},
		{"max-byte-rate", "at most `N` bytes a second per client (default 65536)", &f.limits.BytesPerSecond},
		{"max-cast-rate", "at most `N` casts a second per client (default 60)", &f.limits.CastsPerSecond},
	} {
		flags.Func(each.name, each.usage, func(text string) (err error) {
			if *each.value, err = strconv.Atoi(text); err != nil || *each.value < 1 || *each.value > maxLimit {
				return errors.New("write a whole number from 1 to " + strconv.Itoa(maxLimit))
			}
			return nil
		})
	}
}

// configure keeps the transports' limits above the server's, which can tell a client why.
func (f *limitFlags) configure(s *site) error {
	s.config.Limits = f.limits
	s.web.MaxHandshakesPerAddress = 2 * f.limits.ConnectionsPerAddress
	if rate := f.limits.MessagesPerSecond; rate > 1000 { // a lower one must still leave room for acknowledgements
		s.kcp.MaxDatagramsPerSecond = 2 * rate
	}
	s.tcp.Logger = s.log
	return nil
}

func (f *limitFlags) prepare(s *site) error {
	s.web.Refused = s.server.Refused
	return nil
}
