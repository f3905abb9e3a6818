package limit

import (
	"maps"
	"net/netip"
	"sync"
	"time"
)

const (
	// DefaultGuesses is how many wrong guesses an address gets at once, and then in each minute.
	DefaultGuesses = 12
	// maxGuessers bounds the addresses that are remembered.
	maxGuessers = 1 << 16
)

// Guesses slows the addresses that get a secret wrong. An address gets PerMinute wrong guesses at once. After that
// its attempts take turns, the right ones too, since a quick yes would show which were wrong. Any goroutine may use it.
type Guesses struct {
	PerMinute int

	mu       sync.Mutex
	wrong    map[string]Bucket // by guesser
	forgetAt time.Duration
}

// Turn is one attempt's permission to be checked.
type Turn struct {
	// At is the earliest time for that.
	At time.Duration

	guesser string
	prepaid bool // it counts as wrong until it proves right, so that the next must queue behind it
}

// Begin returns the turn of an attempt from a HOST:PORT. If that is more than patience away, it
// takes no turn and fails, and At says when to try again. An attempt that has its turn must End.
func (g *Guesses) Begin(address string, now, patience time.Duration) (Turn, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	turn := Turn{guesser: guesser(address)}
	wait := g.wrong[turn.guesser].wait(g.rate(), now)
	turn.At = now + wait
	if wait > patience {
		return turn, GuessRate.Errorf("too many failed logins from this address: try again later")
	}
	if wait > 0 {
		turn.prepaid = true
		g.charge(turn.guesser, now, 1)
	}
	return turn, nil
}

// End records how an attempt went. A right one costs nothing, and forgives nothing: its sender may have an account of its own.
func (g *Guesses) End(turn Turn, right bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case right && turn.prepaid:
		g.charge(turn.guesser, turn.At, -1)
	case !right && !turn.prepaid:
		g.charge(turn.guesser, turn.At, 1)
	}
}

func (g *Guesses) rate() Rate {
	return Rate{Count: g.PerMinute, Period: time.Minute, Burst: time.Minute}
}

func (g *Guesses) charge(guesser string, now time.Duration, n int) {
	bucket, known := g.wrong[guesser]
	if !known {
		g.makeRoom(now)
	}
	bucket.charge(g.rate(), now, n)
	g.wrong[guesser] = bucket
}

// makeRoom forgets any guesser if it must. Refusing new addresses instead would let a flood lock everybody out.
func (g *Guesses) makeRoom(now time.Duration) {
	if g.wrong == nil {
		g.wrong = map[string]Bucket{}
	}
	if now >= g.forgetAt {
		g.forgetAt = now + forgetEvery
		maps.DeleteFunc(g.wrong, func(_ string, b Bucket) bool { return b.fullAt <= now })
	}
	for guesser := range g.wrong {
		if len(g.wrong) < maxGuessers {
			break
		}
		delete(g.wrong, guesser)
	}
}

// guesser is like [Source], but exempts nobody: guesses that come by loopback or through a proxy are guesses too.
func guesser(address string) string {
	if parsed, err := netip.ParseAddrPort(address); err == nil {
		return household(parsed.Addr()).String()
	}
	return address
}
