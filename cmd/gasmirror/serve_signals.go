package main

import (
	"context"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
)

// obeySignals reloads on SIGHUP, drains on a first SIGTERM, and calls halt on SIGINT or a second
// signal. One more after that ends the process. It does so until release is called.
func (s *site) obeySignals(halt func()) (release func()) {
	stops, hangups, pipes := make(chan os.Signal, 2), make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(stops, os.Interrupt, syscall.SIGTERM)
	signal.Notify(hangups, syscall.SIGHUP)
	// Ctrl-C on "serve | tee" ends the reader first, and the next message would then kill us before the logs are written.
	signal.Notify(pipes, syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	next := func(signals <-chan os.Signal) os.Signal {
		select {
		case received := <-signals:
			return received
		case <-ctx.Done():
			return nil
		}
	}
	var done sync.WaitGroup
	done.Go(func() {
		// On Windows, SIGTERM means that the console is closing, which leaves no time to drain.
		if next(stops) == syscall.SIGTERM && runtime.GOOS != "windows" {
			s.drain()
			next(stops)
		}
		signal.Stop(stops)
		halt()
	})
	done.Go(func() {
		for next(hangups) != nil {
			_ = s.reload() // it logs why
		}
	})
	return func() {
		cancel()
		done.Wait()
		signal.Stop(hangups)
		signal.Stop(pipes)
	}
}
