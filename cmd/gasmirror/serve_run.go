package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/version"
	"github.com/gasmirror/gasmirror/server"
)

// serve runs the server until it has drained, or ctx ends.
func (s *site) serve(ctx context.Context, stdout io.Writer) (err error) {
	if s.parent != 0 {
		var release func()
		if ctx, release, err = whileRunning(ctx, s.parent); err != nil {
			return cli.Usagef("--exit-with-pid: %v", err)
		}
		defer release()
	}
	if s.server, err = server.New(s.config); err != nil {
		return err
	}
	ctx, halt := context.WithCancel(ctx)
	draining, drain := context.WithCancel(ctx)
	s.drain = drain
	defer s.obeySignals(halt)()

	defer func() { err = errors.Join(err, s.close()) }()
	if err := s.start(ctx); err != nil {
		return err
	}
	s.announce(stdout)
	<-draining.Done()
	if ctx.Err() == nil {
		s.finishRooms(ctx)
	}
	s.log.Info("shutting down", "rooms", len(s.server.Rooms()))
	return nil
}

func (s *site) start(ctx context.Context) error {
	for _, f := range s.features {
		if p, ok := f.(preparer); ok {
			if err := p.prepare(s); err != nil {
				return err
			}
		}
	}
	s.bound = map[string][]net.Addr{}
	for _, e := range endpoints {
		if s.addresses[e.flag] == off {
			continue
		}
		opened, err := e.open(s.addresses[e.flag], s)
		if err != nil {
			return fmt.Errorf("cannot listen on --%s %s: %w", e.flag, s.addresses[e.flag], err)
		}
		s.listeners = append(s.listeners, opened...)
		for _, l := range opened {
			s.bound[e.flag] = append(s.bound[e.flag], l.Addr())
		}
	}
	for _, f := range s.features {
		if c, ok := f.(companion); ok {
			stop, err := c.start(ctx, s)
			if err != nil {
				return err
			}
			s.stops = append(s.stops, stop)
		}
	}
	return nil
}

// announce says where the server listens. A collector of JSON gets no other kind of line.
func (s *site) announce(stdout io.Writer) {
	banner := fmt.Sprintf("Serving %s. Press Ctrl-C to stop.\n", s.config.Game.Name)
	var urls []string
	for _, e := range endpoints {
		for _, address := range s.bound[e.flag] {
			urls = append(urls, e.urlOf(address, s))
			banner += "Listening on " + e.urlOf(address, s) + e.note + "\n"
		}
	}
	if s.config.Log.Dir != "" {
		banner += "Writing ability logs in " + s.config.Log.Dir + "\n"
	}
	if s.console.json {
		release, _ := version.Build()
		s.log.Info("serving", "game", s.config.Game.Name, "version", release, "urls", urls)
	} else {
		fmt.Fprint(stdout, banner)
	}
}

// finishRooms leaves the listeners open: players may still resume, and probes and scrapes go on.
func (s *site) finishRooms(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, s.drainTimeout)
	defer cancel()
	status := s.server.Status()
	s.log.Info("draining", "rooms", status.Rooms, "players", status.Players, "timeout", s.drainTimeout.String())
	if errors.Is(s.server.Drain(ctx), context.DeadlineExceeded) && s.drainTimeout > 0 {
		s.log.Warn("the drain timed out, and the remaining rooms were ended")
	}
}

func (s *site) close() (err error) {
	// The rooms go first, while their clients can still be told why.
	s.server.Close()
	for _, l := range s.listeners {
		err = errors.Join(err, l.Close())
	}
	for _, stop := range s.stops {
		stop()
	}
	return err
}
