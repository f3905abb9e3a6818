package classic_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/examples/classic"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	game, err := ruleset.Load(classic.Files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Players)
	// Output: [Player]
}
