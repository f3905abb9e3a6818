package main

import (
	"flag"
	"time"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

type roomFlags struct {
	mirror mirrorproto.Version
	log    server.LogConfig
	grace  time.Duration
}

func (f *roomFlags) define(flags *flag.FlagSet) {
	f.mirror = mirrorproto.V96_11_0
	flags.Func("mirror", "the Mirror `VERSION` of clients with no hello (default "+f.mirror.String()+")", func(text string) (err error) {
		f.mirror, err = mirrorproto.ParseVersion(text)
		return err
	})
	timeVar(flags, &f.grace, "grace", 30*time.Second, "the `TIME` that a dropped player has to return")
	flags.StringVar(&f.log.Dir, "log-dir", "", "write each room's ability log in the folder `DIR`")
	flags.Func("log-max-size", "keep ability logs under `SIZE` in all (default 1GiB)", func(text string) (err error) {
		f.log.MaxBytes, err = parseSize(text)
		return err
	})
	flags.Func("log-max-age", "delete ability logs older than `AGE` (default 7d)", func(text string) (err error) {
		f.log.MaxAge, err = parseAge(text)
		return err
	})
}

func (f *roomFlags) configure(s *site) error {
	if f.log.Dir == "" && f.log != (server.LogConfig{}) {
		return cli.Usagef("--log-max-size and --log-max-age apply only to --log-dir")
	}
	s.config.Logger, s.config.Mirror, s.config.Log, s.config.Grace = s.log, f.mirror, f.log, f.grace
	return nil
}
