package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"syscall"
	"time"
)

// whileRunning returns a context that also ends with the process pid.
func whileRunning(parent context.Context, pid int) (context.Context, func(), error) {
	process, err := os.FindProcess(pid)
	if pid <= 0 || err != nil || ended(process) {
		return nil, nil, fmt.Errorf("there is no process %d", pid)
	}
	ctx, cancel := context.WithCancel(parent)
	go func() {
		defer cancel()
		if runtime.GOOS == "windows" { // the only one that can wait for another's child
			_, _ = process.Wait()
			return
		}
		for poll := time.Tick(250 * time.Millisecond); !ended(process); {
			select {
			case <-poll:
			case <-ctx.Done():
				return
			}
		}
	}()
	return ctx, cancel, nil
}

func ended(p *os.Process) bool { return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone) }
