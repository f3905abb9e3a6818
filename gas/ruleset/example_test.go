package ruleset_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	// Any fs.FS will do, such as an embed.FS. LoadDir reads a folder on disk.
	game, err := ruleset.Load(fstest.MapFS{
		"game.yaml":  {Data: []byte("version: 1\nname: Duel\nseats: 2\nplayers: [Mage]")},
		"units.yaml": {Data: []byte("units: {Mage: {assetId: 1}}")},
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Name, game.Seats, game.Players)
	// Output: Duel 2 [Mage]
}

func ExampleFaults() {
	_, err := ruleset.Parse("version: 1\nunits: {Mage: {}}\nplayers: [Mgae]")
	if faults, ok := errors.AsType[ruleset.Faults](err); ok {
		for _, fault := range faults {
			fmt.Println(fault.File, "line", fault.Line)
		}
	}
	// Output: game.yaml line 3
}
