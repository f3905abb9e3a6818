package abilitylog_test

import (
	"context"
	"fmt"
	"log"
	"maps"
	"os"
	"slices"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/abilitylog"
)

const path = "../../testdata/logs/moba-r1.gaslog"

// Count who killed how often in a match.
func Example() {
	file, err := os.Open(path)
	if err != nil {
		log.Panic(err)
	}
	defer file.Close()
	match, err := abilitylog.Open(file, abilitylog.Options{})
	if err != nil {
		log.Panic(err)
	}

	kills := map[gas.EntityID]int{}
	for frame, err := range match.Frames() {
		if err != nil {
			log.Panic(err)
		}
		for _, ev := range frame.Events {
			if ev.Kind == gas.Died {
				kills[ev.Other]++
			}
		}
	}
	for _, id := range slices.Sorted(maps.Keys(kills)) {
		fmt.Printf("%q: %d\n", match.Name(id), kills[id])
	}
	// Output:
	// "<b>nörth</b>": 1
	// "east": 4
	// "south": 6
}

func ExampleVerify() {
	file, err := os.Open("../../testdata/logs/moba-r2.gaslog")
	if err != nil {
		log.Panic(err)
	}
	defer file.Close()
	result, err := abilitylog.Verify(context.Background(), file, gas.Extensions{})
	switch {
	case err != nil:
		log.Panic(err)
	case result.Difference != nil:
		fmt.Println(result.Difference)
	default:
		fmt.Println(result.Ticks, "ticks ran as recorded")
	}
	// Output: 1140 ticks ran as recorded
}
