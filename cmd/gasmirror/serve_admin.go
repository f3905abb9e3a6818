package main

import (
	"flag"

	"github.com/gasmirror/gasmirror/server/admin"
)

type adminFlags struct{}

func (f *adminFlags) define(*flag.FlagSet) {}

func (f *adminFlags) configure(*site) error { return nil }

func (f *adminFlags) prepare(s *site) error {
	s.admin = admin.Handler(s.server)
	return nil
}
