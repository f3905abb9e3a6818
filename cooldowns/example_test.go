package cooldowns_test

import (
	"fmt"

	"github.com/gasmirror/gasmirror/cooldowns"
)

// A player who asks on every tick gains the tolerance once, not once a cast.
func Example() {
	var cooldown cooldowns.Cooldown
	for now := range cooldowns.Tick(100) {
		if cooldown.Wait(now, cooldowns.Tolerance{Ticks: 2}) == 0 {
			cooldown.Start(now, 30)
			fmt.Println("cast at tick", now)
		}
	}
	// Output:
	// cast at tick 0
	// cast at tick 28
	// cast at tick 58
	// cast at tick 88
}
