// Command load measures what a player costs: `gasmirror serve` under the
// reference workload, against a bare server that moves the same packets. It
// needs Linux, and exits with 1 if a figure misses its target. docs/performance.md has the method.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// The targets.
const (
	maxOverBare  = 1.25
	maxKilobytes = 40
	maxBodyBytes = 250
	minAccepted  = 0.95
	minTimely    = 0.99
)

const (
	patience = 15 * time.Second
	forever  = time.Duration(math.MaxInt64)
)

var transports = []string{"ws", "kcp"}

type bench struct {
	bots, rounds             int
	settle, window, soakTime time.Duration
	parts, transports        []string
	profile                  string

	out         io.Writer
	dir, binary string
	misses      []string
}

func main() {
	err := errors.New("this needs Linux")
	if transport := os.Getenv(bareVariable); transport != "" {
		err = serveBare(transport)
	} else if runtime.GOOS == "linux" {
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = runAll(ctx, os.Args[1:], os.Stdout)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (b *bench) parse(args []string) error {
	flags := flag.NewFlagSet("load", flag.ExitOnError)
	flags.IntVar(&b.bots, "bots", 1000, "the clients")
	flags.IntVar(&b.rounds, "rounds", 7, "how often each server is measured")
	flags.DurationVar(&b.settle, "settle", 2*time.Second, "the time from the last join to the window")
	flags.DurationVar(&b.window, "window", 10*time.Second, "how long each server is measured")
	flags.DurationVar(&b.soakTime, "soak", 10*time.Minute, "the length of the soak")
	flags.StringVar(&b.profile, "profile", "", "write the server's CPU profiles to `PREFIX`.ws.pprof and PREFIX.kcp.pprof")
	list := func(name string, chosen *[]string, all ...string) {
		*chosen = all
		flags.Func(name, "run only these of "+strings.Join(all, ","), func(text string) error {
			*chosen = strings.Split(text, ",")
			if i := slices.IndexFunc(*chosen, func(s string) bool { return !slices.Contains(all, s) }); i >= 0 {
				return fmt.Errorf("there is no %q", (*chosen)[i])
			}
			return nil
		})
	}
	list("parts", &b.parts, "cost", "search", "soak")
	list("transports", &b.transports, transports...)
	_ = flags.Parse(args) // it exits on an error
	if flags.NArg() > 0 || b.bots < 2 || b.rounds < 1 || b.settle <= 0 || b.window <= 0 || b.soakTime < time.Second {
		return errors.New("it takes only flags, with at least 2 bots, 1 round, times above 0 and a soak of 1s")
	}
	return nil
}

func runAll(ctx context.Context, args []string, out io.Writer) (err error) {
	b := &bench{out: out}
	if err := b.parse(args); err != nil {
		return err
	}
	if b.dir, err = os.MkdirTemp("", "gasmirror-load"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)
	b.binary = filepath.Join(b.dir, "gasmirror")
	if output, err := exec.CommandContext(ctx, "go", "build", "-o", b.binary, "github.com/gasmirror/gasmirror/cmd/gasmirror").CombinedOutput(); err != nil {
		return fmt.Errorf("cannot build the server: %w\n%s", err, output)
	}
	for _, part := range b.parts {
		if err := b.runPart(ctx, part); err != nil {
			return fmt.Errorf("%s: %w%s", part, err, b.drops())
		}
	}
	if len(b.misses) > 0 {
		return fmt.Errorf("%w: %s", errMissed, strings.Join(b.misses, "; "))
	}
	return nil
}

var errMissed = errors.New("missed")

func (b *bench) runPart(ctx context.Context, part string) error {
	if part == "soak" {
		return b.soak(ctx)
	}
	run := b.cost
	if part == "search" {
		run = b.search
	}
	for _, transport := range b.transports {
		if err := run(ctx, transport); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) say(format string, args ...any) { fmt.Fprintf(b.out, format+"\n", args...) }

func (b *bench) check(met bool, name, format string, args ...any) {
	verdict := "ok"
	if !met {
		verdict, b.misses = "MISS", append(b.misses, name)
	}
	b.say("  %-4s %-29s %s", verdict, name, fmt.Sprintf(format, args...))
}
