package main

import (
	"context"
	"errors"
	"flag"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/agones"
)

type agonesFlags struct {
	on   bool
	hold time.Duration
}

func (f *agonesFlags) define(flags *flag.FlagSet) {
	flags.BoolVar(&f.on, "agones", false, "report to the Agones sidecar in this pod")
	flags.Func("agones-hold", "keep an allocated room's place for `TIME` (default 2m)", func(text string) (err error) {
		if f.hold, err = time.ParseDuration(text); err != nil || f.hold <= 0 {
			return errors.New("want a time above zero, such as 90s")
		}
		return nil
	})
}

func (f *agonesFlags) configure(*site) error {
	if f.hold != 0 && !f.on {
		return cli.Usagef("--agones-hold applies only to --agones")
	}
	return nil
}

func (f *agonesFlags) start(_ context.Context, s *site) (stop func(), err error) {
	if !f.on {
		return func() {}, nil
	}
	shutdown, err := agones.Start(s.server, agones.Options{Hold: f.hold, OnShutdown: s.drain, Logger: s.log})
	if err != nil {
		return nil, cli.Usagef("--agones: %v", err)
	}
	return func() {
		if err := shutdown(); err != nil {
			s.log.Warn("stopping all the same", "error", err)
		}
	}, nil
}
