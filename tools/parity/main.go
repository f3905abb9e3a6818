// Command parity plays games on the real server and writes a trace of every
// client to its output, for unity-adapter/Tests~/Parity to replay in C#.
//
//	parity [-explain] scenarios [FILE]
//	parity [-explain] GAME FIRST-SEED COUNT
//	parity shapes
//	parity grounds [OBJ-FILE...]
//
// GAME is one of the examples, a variant of one, or "random" or "churn" for a generated game with each seed.
// "walk" takes the games with motors in turn.
// "shapes" prints, as JSON, which fields a dump holds of each struct. It runs in the repository's root.
package main

import (
	"encoding/json"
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
	if err := command(flag.Args(), *explain); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func command(args []string, explain bool) error {
	if len(args) == 1 && args[0] == "shapes" {
		return json.NewEncoder(os.Stdout).Encode(shapes)
	}
	if len(args) > 0 && args[0] == "grounds" {
		return recordGrounds(os.Stdout, args[1:])
	}
	runs, err := plan(args)
	if err != nil {
		return err
	}
	return record(os.Stdout, runs, explain)
}

// record plays a few runs at a time, and writes their traces in order.
func record(out io.Writer, runs []run, explain bool) error {
	traces, done := make([]*trace, len(runs)), make([]chan error, len(runs))
	started := 0
	for i := range runs {
		for ; started < min(i+runtime.GOMAXPROCS(0), len(runs)); started++ {
			next := started
			traces[next], done[next] = newTrace(&runs[next], explain), make(chan error, 1)
			go func() { done[next] <- runs[next].play(traces[next]) }()
		}
		if err := <-done[i]; err != nil {
			return fmt.Errorf("%s: %w", runs[i].name, err)
		}
		if _, err := out.Write(traces[i].bytes); err != nil {
			return err
		}
		traces[i] = nil // a long run of seeds would not fit in memory
	}
	return nil
}
