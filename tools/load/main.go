// Command load measures what a player costs `gasmirror serve` under the reference workload, and
// compares that with another revision. It needs Linux. docs/performance.md has the method.
//
// It exits with 1 if the bots did not play the workload, or if the soak finds a leak.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"
)

type bench struct {
	clients              []int
	transports           []string
	rounds               int
	settle, window, soak time.Duration
	against, profile     string

	out    io.Writer
	faults []error // which spoil a figure, but let the run go on
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	b := &bench{out: os.Stdout}
	err := b.run(ctx, os.Args[1:])
	stop()
	if err := errors.Join(append(b.faults, err)...); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (b *bench) parse(args []string) error {
	flags := flag.NewFlagSet("load", flag.ExitOnError)
	clients := flags.String("clients", "10,400,1000", "the numbers of clients")
	transports := flags.String("transports", "kcp,ws", "the transports")
	flags.IntVar(&b.rounds, "rounds", 3, "how often each server is measured")
	flags.DurationVar(&b.settle, "settle", 3*time.Second, "the time from the last join to the window")
	flags.DurationVar(&b.window, "window", 7*time.Second, "how long each server is measured")
	flags.DurationVar(&b.soak, "soak", 0, "look for leaks instead, with clients that come and go for this long")
	flags.StringVar(&b.against, "against", "", "also measure this git `REVISION`, in turns, and print ratios")
	flags.StringVar(&b.profile, "profile", "", "write the server's CPU and heap profiles to files that start with `PREFIX`")
	_ = flags.Parse(args) // it exits on an error

	b.transports = strings.Split(*transports, ",")
	for _, transport := range b.transports {
		if transport != "kcp" && transport != "ws" {
			return fmt.Errorf("-transports: %q is neither kcp nor ws", transport)
		}
	}
	for text := range strings.SplitSeq(*clients, ",") {
		n, err := strconv.Atoi(text)
		if err != nil || n < 2 {
			return fmt.Errorf("-clients: %q is not a number above 1", text)
		}
		b.clients = append(b.clients, n)
	}
	if flags.NArg() > 0 || b.rounds < 1 || b.window <= 0 {
		return errors.New("it takes only flags, with at least 1 round and a window above 0")
	}
	return nil
}

func (b *bench) run(ctx context.Context, args []string) error {
	if runtime.GOOS != "linux" {
		return errors.New("this needs Linux")
	}
	if err := b.parse(args); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "gasmirror-load")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	builds, err := buildAll(ctx, dir, b.against)
	if err != nil {
		return err
	}
	if b.soak > 0 {
		return b.runSoak(ctx, builds[0])
	}
	for _, clients := range b.clients {
		for _, transport := range b.transports {
			if err := b.compare(ctx, builds, workload{transport, clients}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) fault(format string, args ...any) {
	b.faults = append(b.faults, fmt.Errorf(format, args...))
}

func pause(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err()
}
