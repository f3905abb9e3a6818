package host_test

import (
	"context"
	"fmt"
	"os"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/server/host"
)

// A game's main passes its Program to [host.Main], which runs it on the process's arguments.
func Example() {
	files := fstest.MapFS{"game.yaml": {Data: []byte(`
version: 1
name: Tag
players: [Runner]
units: {Runner: {assetId: 1, abilities: [Blink]}}
abilities: {Blink: {custom: Teleport}}
`)}}
	program := host.Program{Name: "tag", Game: files}
	fmt.Println("exit status", program.Run(context.Background(), []string{"check"}, os.Stdout, os.Stderr))

	program.Extensions.Abilities = map[string]gas.CustomAbility{"Teleport": {Commit: func(*gas.Activation) {}}}
	fmt.Println("exit status", program.Run(context.Background(), []string{"check"}, os.Stdout, os.Stderr))
	// Output:
	// the game needs the Go ability "Teleport", which this program lacks
	// Found 1 fault.
	// exit status 1
	// Tag: no faults (1 player unit, 0 attributes, 10 seats a room, 30 ticks a second)
	// exit status 0
}
