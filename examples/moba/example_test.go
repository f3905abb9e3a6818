package moba_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	game, err := ruleset.Load(moba.Files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Players)
	// Output: [Warden Pyromancer Reaver Oracle]
}
