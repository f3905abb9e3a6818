package main

import (
	"errors"
	"flag"
	"slices"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/auth"
)

type loginFlags struct {
	credentials
	none    bool
	timeout time.Duration
}

func (f *loginFlags) define(flags *flag.FlagSet) {
	f.credentials.define(flags)
	flags.BoolVar(&f.none, "no-login", false, "let anybody play, also from other machines")
	timeVar(flags, &f.timeout, "login-timeout", time.Minute, "the `TIME` to log in and load the scene")
}

func (f *loginFlags) configure(s *site) (err error) {
	open := []string{"ws", "kcp", "tcp"}
	open = slices.DeleteFunc(open, func(flag string) bool { return !s.exposed(flag) })
	switch {
	case f.timeout == 0:
		return cli.Usagef("--login-timeout must be more than 0")
	case f.none && f.method != "":
		return cli.Usagef("--login and --no-login contradict each other")
	case !f.none && f.method == "" && len(open) > 0:
		return cli.Usagef("--%s %s lets other machines connect, and anybody could play: "+
			"add --login tickets, basic or device, or else --no-login", open[0], s.addresses[open[0]])
	}
	s.config.LoginTimeout = f.timeout
	s.config.Login, err = f.authenticator()
	return err
}

func (f *loginFlags) authenticator() (auth.Authenticator, error) {
	if err := f.load(); err != nil {
		return nil, err
	}
	switch f.method {
	case loginTickets:
		return auth.Tickets(auth.TicketConfig{Keys: []*auth.Key{f.key}, Audience: f.audience})
	case loginBasic:
		return auth.Basic(f.username, f.password), nil
	case loginDevice:
		return auth.Device(), nil
	}
	return nil, nil
}

const loginTickets, loginBasic, loginDevice = "tickets", "basic", "device"

// credentials are the flags that serve and bot must agree on.
type credentials struct {
	ticketFlags
	method string
	basic  secret

	// What load has read.
	key                *auth.Key
	username, password string
}

func (c *credentials) define(flags *flag.FlagSet) {
	flags.Func("login", "log in by this `METHOD`: tickets, basic or device", func(method string) error {
		if c.method = method; method != loginTickets && method != loginBasic && method != loginDevice {
			return errors.New("it must be tickets, basic or device")
		}
		return nil
	})
	c.ticketFlags.define(flags)
	c.basic.define(flags, "basic-auth", "the `FILE` with USER:PASSWORD for --login basic")
}

// load reads the method's secret. A flag of another method is an error, since it would protect nothing.
func (c *credentials) load() (err error) {
	switch {
	case c.method != loginTickets && (c.keySource.path != "" || c.audience != ""):
		return cli.Usagef("--ticket-key-file and --ticket-audience need --login tickets")
	case c.method != loginBasic && c.basic.path != "":
		return cli.Usagef("--basic-auth-file needs --login basic")
	case c.method == loginTickets:
		c.key, err = c.readKey()
	case c.method == loginBasic:
		var text string
		if text, err = c.basic.read(); err != nil {
			return err
		}
		if c.username, c.password, _ = strings.Cut(text, ":"); c.username == "" || c.password == "" {
			return cli.Usagef("--login basic needs USER:PASSWORD, in --basic-auth-file or %s", c.basic.Variable())
		}
	}
	return err
}
