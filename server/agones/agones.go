// Package agones runs a server as a GameServer of Agones, on Kubernetes, with many rooms to a pod.
//
// It speaks to the REST API of the sidecar in the pod, from goroutines of its own, so no tick waits for it.
// docs/agones.md describes the life cycle, and deploy/ holds manifests that go with it.
package agones

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"os"
	"strconv"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v5"

	"github.com/gasmirror/gasmirror/server"
)

const (
	portVariable    = "AGONES_SDK_HTTP_PORT"
	shutdownTimeout = 5 * time.Second
)

// Options may all be left out.
type Options struct {
	// Hold is how long an allocated room is counted before its first player comes, and how long
	// an empty server stays Allocated. Make it at least a ticket's life. The default is 2 minutes.
	Hold time.Duration
	// OnShutdown is called once if Agones shuts the GameServer down, deletes it or finds it
	// unhealthy. It should begin the drain, and must not block.
	OnShutdown func()
	// Logger defaults to slog.Default.
	Logger *slog.Logger
}

// Start reports s to the sidecar at the port in AGONES_SDK_HTTP_PORT: that it is ready, its
// health, and its rooms and players. Call it once the listeners are open. It does not wait
// for the sidecar, and whatever fails is logged and tried again.
//
// Call shutdown last, after [server.Server.Drain]. It ends the reports and has Agones delete
// the pod, and gives up on a sidecar that does not answer within 5 seconds.
func Start(s *server.Server, options Options) (shutdown func() error, err error) {
	text := os.Getenv(portVariable)
	port, err := strconv.ParseUint(text, 10, 16)
	switch {
	case text == "":
		return nil, errors.New(portVariable + " is not set: Agones sets it in a GameServer's pod")
	case err != nil || port == 0:
		return nil, fmt.Errorf("%s is %q, which is not a port", portVariable, text)
	case options.Hold < 0:
		return nil, errors.New("Options.Hold is negative")
	}
	// A transport of its own, since the default one would take a proxy from the environment.
	return start(s, options, fmt.Sprintf("http://localhost:%d", port), &http.Transport{}), nil
}

// agent is the three loops, which share nothing that changes.
type agent struct {
	server  *server.Server
	sidecar *sidecar
	log     *slog.Logger
	changed chan struct{} // from the watch to the reconciler
	ending  func()
}

func start(s *server.Server, options Options, url string, transport *http.Transport) (shutdown func() error) {
	transport.ResponseHeaderTimeout = callTimeout // the only limit on the watch
	a := &agent{
		server: s, sidecar: &sidecar{url: url, client: &http.Client{Transport: transport}},
		log: cmp.Or(options.Logger, slog.Default()), changed: make(chan struct{}, 1), ending: func() {},
	}
	if options.OnShutdown != nil {
		a.ending = sync.OnceFunc(options.OnShutdown)
	}
	ctx, cancel := context.WithCancel(context.Background())
	var loops sync.WaitGroup
	loops.Go(func() { newTask(a.log, "health").repeat(ctx, nil, a.ping) })
	loops.Go(func() { a.watch(ctx) })
	r := &reconciler{agent: a, ledger: ledger{hold: cmp.Or(options.Hold, 2*time.Minute), seen: map[string]time.Time{}}}
	loops.Go(func() { newTask(a.log, "state").repeat(ctx, a.changed, r.step) })
	return sync.OnceValue(func() error {
		cancel()
		loops.Wait()
		defer transport.CloseIdleConnections()
		return a.shutdown()
	})
}

func (a *agent) ping(ctx context.Context) error {
	if stalled := a.server.Status().Stalled; len(stalled) > 0 {
		return fmt.Errorf("no ping is sent while rooms have stopped ticking: %q", stalled[0])
	}
	return a.sidecar.post(ctx, "/health")
}

// watch only hurries the reconciler, which also looks every period. So a stream that goes silent loses nothing.
func (a *agent) watch(ctx context.Context) {
	t := newTask(a.log, "watch")
	t.repeat(ctx, nil, func(ctx context.Context) error {
		opened := time.Now()
		return a.sidecar.watch(ctx, func() {
			if time.Since(opened) > lastRetry { // one that breaks as soon as it opens is still failing
				t.after(nil)
			}
			select {
			case a.changed <- struct{}{}:
			default:
			}
		})
	})
}

func (a *agent) shutdown() (err error) {
	ctx, stop := context.WithTimeout(context.Background(), shutdownTimeout)
	defer stop()
	newTask(a.log, "shutdown").repeat(ctx, nil, func(ctx context.Context) error {
		if err = a.sidecar.post(ctx, "/shutdown"); err == nil {
			stop()
		}
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot tell Agones of the shutdown: %w", err)
	}
	return nil
}

const (
	// period is the time between health pings, and between looks at the server.
	period = time.Second
	// The longest wait is short, since Agones counts missed pings and the sidecar is on this machine.
	firstRetry, lastRetry = 100 * time.Millisecond, 2 * time.Second
	// warnEvery is the least time between two warnings about one task.
	warnEvery = time.Minute
)

// task paces something that is done again and again, and logs its failures.
type task struct {
	log      *slog.Logger
	retries  backoff.BackOff
	failures int // since the last warning
	warnedAt time.Time
	warned   bool // of the present run of failures
}

func newTask(log *slog.Logger, name string) *task {
	retries := &backoff.ExponentialBackOff{InitialInterval: firstRetry, MaxInterval: lastRetry, Multiplier: 2}
	return &task{log: log.With("task", name), retries: retries}
}

// after takes the outcome of a try, and returns how long to wait before the next.
func (t *task) after(err error) time.Duration {
	if err == nil {
		if t.warned {
			t.log.Info("reporting to Agones works again")
		}
		t.warned = false
		t.retries.Reset()
		return period
	}
	t.failures++
	if time.Since(t.warnedAt) >= warnEvery {
		t.log.Warn("reporting to Agones failed and will be tried again", "error", err, "failures", t.failures)
		t.failures = 0
		t.warnedAt, t.warned = time.Now(), true
	}
	return t.retries.NextBackOff()
}

// repeat tries until ctx ends. A signal on wake cuts short the wait after a success.
func (t *task) repeat(ctx context.Context, wake <-chan struct{}, try func(context.Context) error) {
	for {
		err := try(ctx)
		if ctx.Err() != nil {
			return
		}
		early := wake
		if err != nil {
			early = nil
		}
		select {
		case <-time.After(t.after(err)):
		case <-early:
		case <-ctx.Done():
			return
		}
	}
}
