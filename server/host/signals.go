package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"
)

// obeySignals reloads on SIGHUP, drains on a first SIGTERM, and halts on SIGINT or a second
// signal. One more after that ends the process. It does so for the rest of the process's life.
func (s *service) obeySignals(drain, halt func()) {
	stops, hangups := make(chan os.Signal, 2), make(chan os.Signal, 1)
	signal.Notify(stops, os.Interrupt, syscall.SIGTERM)
	signal.Notify(hangups, syscall.SIGHUP)
	// Ctrl-C on "serve | tee" ends the reader first, and the next message would then kill us before the logs are written.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		// On Windows, SIGTERM means that the console is closing, which leaves no time to drain.
		if <-stops == syscall.SIGTERM && runtime.GOOS != "windows" {
			drain()
			<-stops
		}
		signal.Stop(stops)
		halt()
	}()
	go func() {
		for range hangups {
			_ = s.reload() // it logs why
		}
	}()
}

// afterProcess calls then once the process pid has ended, or ctx has.
func afterProcess(ctx context.Context, pid int, then func()) error {
	process, err := os.FindProcess(pid)
	ended := func() bool { return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone) }
	if pid <= 0 || err != nil || ended() {
		return fmt.Errorf("there is no process %d", pid)
	}
	go func() {
		defer then()
		if runtime.GOOS == "windows" { // the only one that can wait for another's child
			_, _ = process.Wait()
			return
		}
		for ctx.Err() == nil && !ended() {
			time.Sleep(250 * time.Millisecond)
		}
	}()
	return nil
}
