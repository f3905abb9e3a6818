package main

import (
	"flag"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/admin"
)

// minAdminToken keeps a token from being guessed, even from many addresses.
const minAdminToken = 16

type adminFlags struct {
	secret secret
	token  string
}

func (f *adminFlags) define(flags *flag.FlagSet) {
	f.secret.define(flags, "admin-token", "require the token in `FILE` on --admin")
}

func (f *adminFlags) configure(s *site) (err error) {
	if f.token, err = f.secret.read(); err != nil {
		return err
	}
	switch {
	case f.token == "" && s.exposed("admin"):
		return cli.Usagef("other machines can reach --admin %s, so it needs a token: set --admin-token-file or %s, or listen on localhost",
			s.addresses["admin"], f.secret.Variable())
	case f.token != "" && len(f.token) < minAdminToken, strings.ContainsFunc(f.token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return cli.Usagef("the admin token must be at least %d ASCII characters with no space: make one with `openssl rand -hex 32`", minAdminToken)
	}
	return nil
}

func (f *adminFlags) prepare(s *site) error { //nolint:unparam // it is a preparer
	options := admin.Options{Token: f.token}
	if s.gameDir != "" {
		options.Reload = s.reload
	}
	s.admin = admin.Handler(s.server, options)
	return nil
}
