package host

import (
	"strings"

	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

const loginTickets, loginBasic, loginDevice = "tickets", "basic", "device"

// credentials are the flags that serve and bot must agree on.
type credentials struct {
	ticketFlags
	method string
	basic  cli.Secret

	// What load has read.
	key                *auth.Key
	username, password string
}

func (c *credentials) define(flags *pflag.FlagSet) {
	cli.Choice(flags, &c.method, "login", "", "log in by this `METHOD`", loginTickets, loginBasic, loginDevice)
	c.ticketFlags.define(flags)
	c.basic.Define(flags, "basic-auth", "the `FILE` with USER:PASSWORD for --login basic")
}

// load reads the method's secret. A flag of another method is an error, since it would protect nothing.
func (c *credentials) load() (err error) {
	switch {
	case c.method != loginTickets && (c.keySource.Path != "" || c.audience != ""):
		return cli.Usagef("--ticket-key-file and --ticket-audience need --login tickets")
	case c.method != loginBasic && c.basic.Path != "":
		return cli.Usagef("--basic-auth-file needs --login basic")
	case c.method == loginTickets:
		c.key, err = c.readKey()
	case c.method == loginBasic:
		err = c.readPassword()
	}
	return err
}

func (c *credentials) readPassword() error {
	text, err := c.basic.Read()
	if err != nil {
		return err
	}
	c.username, c.password, _ = strings.Cut(text, ":")
	if c.username == "" || c.password == "" {
		return cli.Usagef("--login basic needs USER:PASSWORD, in --basic-auth-file or %s", c.basic.Variable)
	}
	return nil
}

// configure chooses who may play. It leaves the program's own login in place if no flag chooses another.
func (c *credentials) configure(config *server.Config, noLogin bool) (err error) {
	if noLogin && c.method != "" {
		return cli.Usagef("--login and --no-login contradict each other")
	}
	if err := c.load(); err != nil {
		return err
	}
	switch {
	case noLogin:
		config.Login = nil
	case c.method == loginTickets:
		config.Login, err = auth.Tickets(auth.TicketConfig{Keys: []*auth.Key{c.key}, Audience: c.audience})
	case c.method == loginBasic:
		config.Login = auth.Basic(c.username, c.password)
	case c.method == loginDevice:
		config.Login = auth.Device()
	}
	return err
}
