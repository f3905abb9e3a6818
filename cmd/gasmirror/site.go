package main

import (
	"context"
	"flag"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/server"
)

// feature is a part of serve with flags of its own.
type feature interface {
	define(*flag.FlagSet)
	// configure checks the flags and fills in the site's settings. There is no game or server yet.
	configure(*site) error
}

// preparer is a feature with work to do once the server exists, before any listener opens.
type preparer interface {
	prepare(*site) error
}

// companion is a feature that runs beside the server.
type companion interface {
	// start is called once every listener is open, and ctx ends when the server is to stop at once.
	// stop is called last of all, when the rooms have ended and their logs are written.
	start(ctx context.Context, s *site) (stop func(), err error)
}

// newFeatures lists them in the order in which they are configured and started.
func newFeatures() []feature {
	return []feature{&listenerFlags{}, &roomFlags{}, &limitFlags{}, &loginFlags{}, &adminFlags{}, &agonesFlags{}}
}

// site is a server with all that serve puts round it.
type site struct {
	log       *slog.Logger
	addresses map[string]string // by the endpoint's flag; may be off
	config    server.Config
	web       simpleweb.Options
	kcp       kcp2k.Options
	tcp       telepathy.Options

	// gameDir is empty for the built-in arena.
	gameDir string
	server  *server.Server
	admin   http.Handler
	// bound holds where each endpoint listens, by its flag.
	bound map[string][]net.Addr
	// drain does what a first SIGTERM does, and returns at once. Any goroutine may call it, more than once.
	drain func()

	features     []feature
	console      console
	parent       int
	drainTimeout time.Duration
	listeners    []listener
	stops        []func()
	reloading    sync.Mutex // so that files read earlier never replace those read later
}

// exposed reports whether other machines can reach the endpoint of that flag.
func (s *site) exposed(flag string) bool {
	host, _, err := net.SplitHostPort(s.addresses[flag])
	if err != nil || host == "localhost" {
		return false
	}
	ip, err := netip.ParseAddr(host)
	return err != nil || !ip.IsLoopback()
}
