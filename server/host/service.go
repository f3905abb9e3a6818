package host

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"sync"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/version"
	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
	"github.com/gasmirror/gasmirror/server/agones"
)

// service is one run of serve: a server and all that stands round it. It goes through these states:
//
//	starting  settles the flags, loads the game and opens the listeners; any error ends it
//	serving   until a first SIGTERM or Agones asks it to drain, or it is halted
//	draining  takes no new player, until the rooms end, --drain-timeout passes or it is halted
//	closing   ends the rooms, then closes the listeners, then tells Agones
//
// Ctrl-C, a second signal, the end of --exit-with-pid and the return of Program.WhileServing halt it.
type service struct {
	program *Program
	options options
	network network
	login   credentials
	gameDir string // empty for the built-in game
	config  server.Config
	// releaseChosen says that config.Mirror holds, whatever the game says.
	releaseChosen bool

	log        *slog.Logger
	server     *server.Server
	listeners  []listener
	urls       []string // of the listeners
	stopAgones func() error
	reloading  sync.Mutex // so that files read earlier never replace those read later
}

// run serves until the server has drained, or ctx ends.
func (s *service) run(ctx context.Context, stdout io.Writer) (err error) {
	ctx, halt := context.WithCancel(ctx)
	defer halt()
	draining, drain := context.WithCancel(ctx)
	defer drain()
	if s.options.parent != 0 {
		if err := afterProcess(ctx, s.options.parent, halt); err != nil {
			return cli.Usagef("--exit-with-pid: %v", err)
		}
	}
	if s.server, err = server.New(s.config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.close()) }()
	if s.program.ownsProcess {
		s.obeySignals(drain, halt)
	}
	if err := s.listen(); err != nil {
		return err
	}
	if s.options.agones {
		s.stopAgones, err = agones.Start(s.server, agones.Options{Hold: s.options.agonesHold, OnShutdown: drain, Logger: s.log})
		if err != nil {
			return cli.Usagef("--agones: %v", err)
		}
	}
	s.announce(stdout)

	var beside sync.WaitGroup
	var besideErr error
	if work := s.program.WhileServing; work != nil {
		beside.Go(func() {
			defer halt()
			besideErr = work(ctx, s.server)
		})
	}
	<-draining.Done()
	if ctx.Err() == nil {
		s.finishRooms(ctx)
	}
	s.log.Info("shutting down", "rooms", len(s.server.Rooms()))
	halt()
	beside.Wait()
	if errors.Is(besideErr, context.Canceled) {
		return nil
	}
	return besideErr
}

func (s *service) listen() error {
	accepts, err := s.network.accepts(s.server)
	if err != nil {
		return err
	}
	// The transports' limits stay above the server's, which can tell a client why.
	limits, idle := s.config.Limits, s.network.idleTimeout
	web := simpleweb.Options{
		TLS: s.network.tls, Origins: s.network.origins, Logger: s.log, IdleTimeout: idle,
		Refused: s.server.Refused, MaxHandshakesPerAddress: 2 * limits.ConnectionsPerAddress,
	}
	kcp := kcp2k.Options{IdleTimeout: idle}
	if limits.MessagesPerSecond > 1000 { // a lower one must still leave room for acknowledgements
		kcp.MaxDatagramsPerSecond = 2 * limits.MessagesPerSecond
	}
	tcp := telepathy.Options{Logger: s.log, IdleTimeout: idle}
	api := admin.Options{Token: s.network.adminToken}
	if s.gameDir != "" {
		api.Reload = s.reload
	}
	handler := admin.Handler(s.server, api)
	webURL := "ws://%s"
	if web.TLS != nil {
		webURL = "wss://%s"
	}
	for _, endpoint := range []struct {
		flag, address, url string
		listen             func(address string) (listener, error)
	}{
		{"ws", s.network.ws, webURL, func(at string) (listener, error) { return simpleweb.Listen(at, accepts["ws"], web) }},
		{"kcp", s.network.kcp, "kcp://%s", func(at string) (listener, error) { return kcp2k.Listen(at, accepts["kcp"], kcp) }},
		{"tcp", s.network.tcp, "tcp://%s", func(at string) (listener, error) { return telepathy.Listen(at, accepts["tcp"], tcp) }},
		{"admin", s.network.admin, "http://%s/", func(at string) (listener, error) { return cli.ListenHTTP(at, handler, s.log) }},
	} {
		if endpoint.address == off {
			continue
		}
		opened, err := listenOn(endpoint.address, endpoint.listen)
		for _, l := range opened {
			s.listeners = append(s.listeners, l)
			s.urls = append(s.urls, fmt.Sprintf(endpoint.url, l.Addr()))
		}
		if err != nil {
			return fmt.Errorf("cannot listen on --%s %s: %w", endpoint.flag, endpoint.address, err)
		}
	}
	return nil
}

// announce says where the server listens. A collector of JSON gets no other kind of line.
func (s *service) announce(stdout io.Writer) {
	encrypted := &s.network.encryption
	if s.logsJSON() {
		if encrypted.key != nil {
			s.log.Info("encrypting", "transports", encrypted.transports, "fingerprint", encrypted.key.Fingerprint())
		}
		release, _ := version.Build()
		s.log.Info("serving", "game", s.config.Game.Name, "version", release, "urls", s.urls)
		return
	}
	banner := fmt.Sprintf("Serving %s. Press Ctrl-C to stop.\n", s.config.Game.Name)
	for i, url := range s.urls {
		if _, isAdmin := s.listeners[i].(*cli.HTTPListener); isAdmin {
			url += " (the inspector)"
		}
		banner += "Listening on " + url + "\n"
	}
	if encrypted.key != nil {
		banner += encrypted.describe() + "\n"
	}
	if s.config.Log.Dir != "" {
		banner += "Writing ability logs in " + s.config.Log.Dir + "\n"
	}
	fmt.Fprint(stdout, banner)
}

// reload reads the game's files again, for new rooms. If they have faults, it logs each and the old rules stay.
func (s *service) reload() error {
	s.reloading.Lock()
	defer s.reloading.Unlock()
	if s.gameDir == "" {
		const why = "the built-in game has no files to reload"
		s.log.Warn(why)
		return errors.New(why)
	}
	checked := s.program.check(s.gameDir, s.config, false)
	if checked.OK {
		for _, line := range lines(s.server.Reload(checked.game)) {
			checked.addFault(line)
		}
	}
	if checked.OK {
		s.log.Info("reloaded the game for new rooms", "game", checked.Name)
		return nil
	}
	s.logFaults(checked.Faults)
	s.log.Error("the reload failed, and the old rules stay", "faults", len(checked.Faults))
	var faults ruleset.Faults
	for _, fault := range checked.Faults {
		faults = append(faults, ruleset.Fault(fault))
	}
	return faults
}

func (s *service) logFaults(faults []cli.Fault) {
	for _, fault := range faults {
		s.log.Error("fault in the game", "path", fault.File, "line", fault.Line, "fault", fault.Message)
	}
}

// finishRooms leaves the listeners open: players may still resume, and probes and scrapes go on.
func (s *service) finishRooms(ctx context.Context) {
	timeout := s.options.drainTimeout
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	status := s.server.Status()
	s.log.Info("draining", "rooms", status.Rooms, "players", status.Players, "timeout", timeout.String())
	if errors.Is(s.server.Drain(ctx), context.DeadlineExceeded) && timeout > 0 {
		s.log.Warn("the drain timed out, and the remaining rooms were ended")
	}
}

func (s *service) close() (err error) {
	// The rooms go first, while their clients can still be told why.
	s.server.Close()
	for _, l := range s.listeners {
		err = errors.Join(err, l.Close())
	}
	if s.stopAgones != nil {
		if err := s.stopAgones(); err != nil {
			s.log.Warn("stopping all the same", "error", err)
		}
	}
	return err
}
