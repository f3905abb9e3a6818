package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"time"
)

// run is the steady state of one server under one crowd.
type run struct {
	rates           [counts]float64 // for each client and second
	packets         float64         // likewise, both ways, with acknowledgements
	casts, accepted float64         // likewise, as the server counts them
	cores, botCores float64
	resident, live  float64 // bytes for each client
}

func (r *run) acceptedShare() float64 { return r.accepted / r.casts }

// held says that the server's ticks and the bots' frames kept their rate.
func (r *run) held() bool {
	return min(r.rates[timelyTicks], r.rates[frames]) >= minTimely*tickRate
}

// measure watches the crowd for one window, from now.
func (b *bench) measure(c *crowd, server *process, bots int) (r run, err error) {
	p := probe{ctx: c.ctx}
	var seconds float64
	read := func(sign float64) {
		seconds += sign * c.now().Seconds()
		r.cores += sign * p.cpu(server.pid())
		r.botCores += sign * p.cpu(os.Getpid())
		r.packets += sign * p.packets()
		for i := range r.rates {
			r.rates[i] += sign * float64(c.counts[i].Load())
		}
	}
	verdicts := func(sign float64) {
		if server.urls["http"] != "" {
			all, ok := p.verdicts(server)
			r.casts, r.accepted = r.casts+sign*all, r.accepted+sign*ok
		}
	}
	verdicts(-1)
	read(-1)
	if err := c.pause(b.window); err != nil {
		return r, err
	}
	read(1)
	verdicts(1)
	r.casts, r.accepted = r.casts/seconds/float64(bots), r.accepted/seconds/float64(bots)
	r.cores, r.botCores, r.packets = r.cores/seconds, r.botCores/seconds, r.packets/seconds/float64(bots)
	for i := range r.rates {
		r.rates[i] /= seconds * float64(bots)
	}
	return r, p.err
}

// recording is a run of the real server, for the bare one to repeat.
type recording struct {
	tapes []*tape
	from  time.Duration // when it began to settle
}

func (b *bench) runReal(ctx context.Context, transport string, bots int) (r run, rec recording, err error) {
	server, err := b.startServer(ctx)
	if err != nil {
		return r, rec, err
	}
	defer server.kill()
	p := probe{ctx: ctx}
	resident, live := p.resident(server.pid()), p.live(server)
	c := newCrowd(ctx)
	defer c.stop()
	if rec.tapes, err = c.join(server.urls[transport], bots); err != nil {
		return r, rec, err
	}
	runtime.GC() // so that the bots' own falls outside the window, as a rule
	if err := c.pause(b.settle); err != nil {
		return r, rec, err
	}
	rec.from = c.now() - b.settle
	if r, err = b.measure(c, server, bots); err != nil {
		return r, rec, err
	}
	r.resident = (p.resident(server.pid()) - resident) / float64(bots)
	// The tapes must outlast the bare server's window, and hold nothing of the probes below.
	if err := c.pause(b.settle / 2); err != nil {
		return r, rec, err
	}
	r.live = (p.live(server) - live) / float64(bots)
	if b.profile != "" && p.err == nil {
		cpu := p.get(fmt.Sprintf("%s/debug/pprof/profile?seconds=%.0f", server.urls["http"], max(b.window.Seconds(), 1)))
		p.err = cmp.Or(p.err, os.WriteFile(fmt.Sprintf("%s.%s.pprof", b.profile, transport), cpu, 0o644))
	}
	return r, rec, p.err
}

func (b *bench) runBare(ctx context.Context, transport string, rec recording) (run, error) {
	server, err := b.startBare(ctx, transport, &bareScript{Clients: len(rec.tapes), Ticks: script(rec.tapes, rec.from)})
	if err != nil {
		return run{}, err
	}
	defer server.kill()
	c := newCrowd(ctx)
	defer c.stop()
	err = c.replay(server.urls[transport], rec.tapes, rec.from, func() error {
		runtime.GC()
		_, err := server.input.Write([]byte{0})
		return err
	})
	if err == nil {
		err = c.pause(b.settle)
	}
	if err != nil {
		return run{}, err
	}
	return b.measure(c, server, len(rec.tapes))
}
