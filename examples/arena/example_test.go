package arena_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	game, err := ruleset.Load(arena.Files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Players)
	// Output: [Mage]
}
