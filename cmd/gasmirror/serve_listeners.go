package main

import (
	"crypto/tls"
	"flag"
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/internal/cli"
)

type listenerFlags struct {
	addresses         []string // one for each of endpoints
	certFile, keyFile string
	origins           []string
}

func (f *listenerFlags) define(flags *flag.FlagSet) {
	f.addresses = make([]string, len(endpoints))
	for i, e := range endpoints {
		f.addresses[i] = e.defaultAddress
		flags.Var(address{&f.addresses[i]}, e.flag, e.usage)
	}
	flags.StringVar(&f.certFile, "tls-cert", "", "serve wss:// on --ws with the PEM certificates in `FILE`")
	flags.StringVar(&f.keyFile, "tls-key", "", "the PEM private key for --tls-cert, in `FILE`")
	flags.Func("origin", "let in web pages from these `ORIGINS`, such as A,B or *", func(list string) error {
		for origin := range strings.SplitSeq(list, ",") {
			f.origins = append(f.origins, strings.TrimSpace(origin))
		}
		return nil
	})
}

func (f *listenerFlags) configure(s *site) (err error) {
	s.web.Logger, s.web.Origins = s.log, f.origins
	s.addresses = map[string]string{}
	listens := false
	for i, e := range endpoints {
		s.addresses[e.flag] = f.addresses[i]
		listens = listens || f.addresses[i] != off
	}
	switch {
	case !listens:
		err = cli.Usagef("every listener is off")
	case (f.certFile == "") != (f.keyFile == ""):
		err = cli.Usagef("--tls-cert and --tls-key go together")
	case s.addresses["ws"] == off && (f.certFile != "" || f.origins != nil):
		err = cli.Usagef("--tls-cert and --origin apply only to --ws, which is off")
	case f.certFile != "":
		s.web.TLS, err = loadTLS(f.certFile, f.keyFile)
	}
	return err
}

func loadTLS(certFile, keyFile string) (*tls.Config, error) {
	certificate, err := tls.LoadX509KeyPair(certFile, keyFile)
	if err != nil {
		return nil, fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", certFile, keyFile, err)
	}
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, nil
}
