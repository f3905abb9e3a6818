package bot

import (
	"context"
	"errors"
	"time"
)

// patience is a context whose deadline can be put off.
type patience struct {
	context.Context
	timer   *time.Timer
	timeout time.Duration
}

func withPatience(parent context.Context, timeout time.Duration) (*patience, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	p := &patience{Context: ctx, timeout: timeout}
	p.timer = time.AfterFunc(timeout, func() { cancel(context.DeadlineExceeded) })
	return p, func() {
		p.timer.Stop()
		cancel(nil)
	}
}

// renew starts the timeout over.
func (p *patience) renew() { p.timer.Reset(p.timeout) }

func (p *patience) expired() bool {
	return errors.Is(context.Cause(p.Context), context.DeadlineExceeded)
}

func (p *patience) Err() error {
	if p.expired() {
		return context.DeadlineExceeded
	}
	return p.Context.Err()
}
