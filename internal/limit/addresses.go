package limit

import (
	"maps"
	"net/netip"
	"time"
)

const forgetEvery = 10 * time.Second

// Addresses bounds what each address holds at once, and how often it takes
// more: twice Most in a burst, then Most a minute. It has no lock.
type Addresses struct {
	Most int

	held     Held
	uses     map[netip.Prefix]Bucket
	forgetAt time.Duration
}

// Source returns what a HOST:PORT counts against: its IPv4 address, or its IPv6
// /64, which one household gets. Loopback and what is not IP give the zero
// Prefix, which has no limit.
func Source(address string) netip.Prefix {
	parsed, err := netip.ParseAddrPort(address)
	if err != nil || parsed.Addr().IsLoopback() {
		return netip.Prefix{}
	}
	return household(parsed.Addr())
}

func household(ip netip.Addr) netip.Prefix {
	ip = ip.Unmap()
	prefix, _ := ip.Prefix(min(ip.BitLen(), 64)) // the length fits
	return prefix
}

// Take gives source one more connection, or says why not.
func (a *Addresses) Take(source netip.Prefix, now time.Duration) error {
	if !source.IsValid() {
		return nil
	}
	if now >= a.forgetAt {
		a.forgetAt = now + forgetEvery
		maps.DeleteFunc(a.uses, func(p netip.Prefix, b Bucket) bool { return a.held.Count(p) == 0 && b.fullAt <= now })
	}
	if a.held.Count(source) >= a.Most {
		return PerAddress.Errorf("too many connections from this address: the limit is %d", a.Most)
	}
	taken := a.uses[source]
	if !taken.Take(Rate{Count: a.Most, Period: time.Minute, Burst: 2 * time.Minute}, now, 1) {
		return ConnectRate.Errorf("this address connects too often: the limit is %d times a minute", a.Most)
	}
	a.held.Add(source, 1)
	if a.uses == nil {
		a.uses = map[netip.Prefix]Bucket{}
	}
	a.uses[source] = taken
	return nil
}

// Release undoes a Take that succeeded.
func (a *Addresses) Release(source netip.Prefix) { a.held.Add(source, -1) }

// Held counts what each [Source] holds of one thing. The zero value is ready. It has no lock.
type Held struct {
	counts map[netip.Prefix]int
}

// Count returns how many source holds, which is always 0 for one that has no limit.
func (h *Held) Count(source netip.Prefix) int { return h.counts[source] }

// Add changes that by n.
func (h *Held) Add(source netip.Prefix, n int) {
	if !source.IsValid() {
		return
	}
	if h.counts == nil {
		h.counts = map[netip.Prefix]int{}
	}
	h.counts[source] += n
	if h.counts[source] == 0 {
		delete(h.counts, source)
	}
}
