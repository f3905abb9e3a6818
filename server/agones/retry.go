package agones

import (
	"context"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
)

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
