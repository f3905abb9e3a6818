package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"time"
)

type workload struct {
	transport string
	clients   int
}

// fullRateBotsPerCore is how many bots at 60 frames a second leave the server enough of the machine.
const fullRateBotsPerCore = 250

// frameRate is Mirror's usual one, or half that if the machine is too small for it.
func (w workload) frameRate() int {
	if w.clients > fullRateBotsPerCore*runtime.NumCPU() {
		return 30
	}
	return 60
}

func (w workload) String() string {
	return fmt.Sprintf("%d clients, %s, %d frames/s", w.clients, w.transport, w.frameRate())
}

// sample is one window of one server's steady state.
type sample struct {
	workload
	seconds      float64
	server, bots usage
	grown        float64            // the server's resident bytes, over those when it was idle
	counts       map[string]float64 // the bots' report, and the server's casts
}

// rate returns one of the bots' counts for each client and second.
func (s *sample) rate(name string) float64 { return s.counts[name] / float64(s.clients) / s.seconds }

// measure starts a server and its bots, and watches them for one window.
func (b *bench) measure(ctx context.Context, programs build, w workload, mayProfile bool) (*sample, error) {
	server, err := programs.startServer(ctx)
	if err != nil {
		return nil, err
	}
	defer server.kill()
	p := probe{ctx: ctx}
	p.verdicts(server) // first, so that what /metrics takes is not counted against the clients
	idle := p.resident(server)

	bots, err := programs.startBots(ctx, w, server.urls[w.transport])
	if err != nil {
		return nil, err
	}
	defer bots.kill()
	if err := pause(ctx, b.settle); err != nil {
		return nil, err
	}
	castsBefore, acceptedBefore := p.verdicts(server)
	if _, err := bots.report(); err != nil {
		return nil, err
	}

	start, serverBefore, botsBefore := time.Now(), p.usage(server.process), p.usage(bots)
	if err := pause(ctx, b.window); err != nil {
		return nil, err
	}
	s := &sample{
		seconds:  time.Since(start).Seconds(),
		workload: w,
		server:   p.usage(server.process).since(serverBefore),
		bots:     p.usage(bots).since(botsBefore),
		grown:    p.resident(server) - idle,
	}
	if s.counts, err = bots.report(); err != nil {
		return nil, err
	}
	casts, accepted := p.verdicts(server)
	s.counts["casts"], s.counts["accepted"] = casts-castsBefore, accepted-acceptedBefore
	if mayProfile && b.profile != "" {
		prefix := fmt.Sprintf("%s.%s.%d", b.profile, w.transport, w.clients)
		err = errors.Join(
			os.WriteFile(prefix+".cpu", p.profile(server, "profile?seconds=5"), 0o644),
			os.WriteFile(prefix+".heap", p.profile(server, "heap?gc=1"), 0o644))
	}
	return s, errors.Join(err, p.err)
}
