// Command parity plays games on the real server and writes a trace of every
// client to its output, for unity-adapter/Tests~/Parity to replay in C#.
//
//	parity [-explain] scenarios [FILE]
//	parity [-explain] GAME FIRST-SEED COUNT
//
// GAME is one of the examples, a variant of one, or "random" for a generated game with each seed.
// It runs in the repository's root.
package main

import (
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
)

func main() {
	explain := flag.Bool("explain", false, "write every field after every call, in place of hashes")
	flag.Parse()
	debug.SetGCPercent(400)
	runs, err := plan(flag.Args())
	if err == nil {
		err = record(os.Stdout, runs, *explain)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// record plays a few runs at a time, and writes their traces in order.
func record(out io.Writer, runs []run, explain bool) error {
	type result struct {
		trace *trace
		err   error
	}
	results := make([]chan result, len(runs))
	started := 0
	for i := range runs {
		for ; started < min(i+runtime.GOMAXPROCS(0), len(runs)); started++ {
			r, done := runs[started], make(chan result, 1)
			results[started] = done
			go func() {
				t := newTrace(&r, explain)
				done <- result{t, r.play(t)}
			}()
		}
		got := <-results[i]
		if results[i] = nil; got.err != nil {
			return fmt.Errorf("%s: %w", runs[i].name, got.err)
		}
		if _, err := out.Write(got.trace.bytes); err != nil {
			return err
		}
	}
	return nil
}
