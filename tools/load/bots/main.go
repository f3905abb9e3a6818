//go:build unix

// Command bots plays the reference workload for tools/load. It uses only the
// public API, so that it builds in the tree of an earlier revision too.
//
// Once all have joined, and then for each line of its input, it prints a line
// of JSON with what happened since the last. It ends with its input.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"sync"
	"time"
)

const (
	// joinInterval keeps a crowd from overflowing the server's accept queue.
	joinInterval = 3 * time.Millisecond
	// leads is about how many bots stay whole clients.
	leads = 30
	// churnSeats leaves a room's other seats to those who have just left, or wait out their grace.
	churnSeats = 3
)

var (
	seats     = flag.Int("n", 10, "how many bots, which take turns at the URLs given")
	frameRate = flag.Float64("frames", 60, "frames a second")
	stay      = flag.Duration("stay", 0, "replace each bot after about this long")
)

func main() {
	log.SetFlags(0)
	flag.Parse()

	var joining sync.WaitGroup
	for seat := range *seats {
		joining.Add(1)
		go keepSeat(flag.Arg(seat%flag.NArg()), seat, sync.OnceFunc(joining.Done))
		time.Sleep(joinInterval)
	}
	joining.Wait()

	lines := bufio.NewScanner(os.Stdin)
	for asked := true; asked; asked = lines.Scan() {
		check(json.NewEncoder(os.Stdout).Encode(takeReport()))
	}
}

// check ends the program, since figures with a bot missing are of no use.
func check(err error) {
	if err != nil {
		log.Fatal("a bot failed: ", err)
	}
}

// keepSeat plays one bot for ever, or with a stay one after another.
func keepSeat(url string, seat int, joined func()) {
	random := rand.New(rand.NewPCG(uint64(seat), 0))
	lead := seat%max(*seats/leads, 1) == 0
	for {
		var room string
		var until time.Time
		if stay := *stay; stay > 0 {
			room = churnRoom(seat, int(clock()/(3*stay)))
			until = time.Now().Add(stay/2 + time.Duration(random.Int64N(int64(stay))))
		}
		p := newPlayer(url, room, lead, random)
		p.play(until, joined)
		if random.IntN(4) == 0 {
			p.Close() // with no goodbye, so that its entity waits out the grace
		}
		p.client.Close()
	}
}

// churnRoom names a seat's room. Half the rooms last, and the rest are replaced in each era.
func churnRoom(seat, era int) string {
	room := seat / churnSeats
	if room%2 == 0 {
		era = 0
	}
	return fmt.Sprintf("room-%d-%d", room, era)
}
