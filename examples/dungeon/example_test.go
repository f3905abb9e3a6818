package dungeon_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/examples/dungeon"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func Example() {
	game, err := ruleset.Load(dungeon.Files)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Players)
	// Output: [Knight Ranger Cleric Rogue]
}
