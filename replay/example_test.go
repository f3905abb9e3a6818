package replay_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/replay"
)

// A game's own program passes on its arguments, and exits with the result.
func ExampleRun() {
	dir := writeLogs()
	defer os.RemoveAll(dir)

	args := []string{"stats", dir, "--by", "ability"} // os.Args[2:]
	options := replay.Options{Name: "mygame replay", Extensions: gas.Extensions{ /* as the server's */ }}
	fmt.Println("exit status", replay.Run(context.Background(), args, os.Stdout, os.Stderr, options))
	// Output:
	// Duel, room one, 0.000s to 40.000s (ticks 0 to 400)
	//
	// Ability  Casts  Refused  Damage  Absorbed  Healing  Uptime  Refused as
	// Bolt         2        1      35         5        0    2.5%  Cooldown 1
	// Curse        1        0     7.5         0        0   75.0%
	// Drain        1        1       8         0      0.5    0.0%  OutOfRange 1
	// Trance       1        0       0         0        0   10.0%
	// Ward         1        0       0         0        0    1.5%
	// exit status 0
}

// writeLogs stands in for a server with a log folder.
func writeLogs() string {
	dir, err := os.MkdirTemp("", "logs")
	if err != nil {
		log.Fatal(err)
	}
	data, err := new(duel).play()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "duel.gaslog"), data, 0o600)
	}
	if err != nil {
		log.Fatal(err)
	}
	return dir
}
