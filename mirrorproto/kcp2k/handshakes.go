package kcp2k

import (
	"cmp"
	"crypto/rand"
	"encoding/binary"
	"net/netip"
	"sync"
	"time"
)

// maxHandshakes bounds each of the two generations.
const maxHandshakes = 16384

// handshakes holds the cookies that have yet to be echoed, which is all that
// such a peer costs. When it is full the oldest half goes, so a flood of hellos
// cannot lock newcomers out.
type handshakes struct {
	mu         sync.Mutex
	young, old map[netip.AddrPort]uint32
	turned     time.Time
}

// offer returns addr's cookie, which is the same for a repeated hello.
func (h *handshakes) offer(addr netip.AddrPort) uint32 {
	h.mu.Lock()
	defer h.mu.Unlock()
	cookie := cmp.Or(h.young[addr], h.old[addr])
	for cookie == 0 {
		var b [4]byte
		rand.Read(b[:])
		cookie = binary.LittleEndian.Uint32(b[:])
	}
	if len(h.young) >= maxHandshakes {
		h.young, h.old = nil, h.young
	}
	if h.young == nil {
		h.young = map[netip.AddrPort]uint32{}
	}
	h.young[addr] = cookie
	return cookie
}

// redeem reports, once, that cookie was offered to addr.
func (h *handshakes) redeem(addr netip.AddrPort, cookie uint32) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if cookie == 0 || cookie != cmp.Or(h.young[addr], h.old[addr]) {
		return false
	}
	delete(h.young, addr)
	delete(h.old, addr)
	return true
}

// expire forgets the older generation once the younger has stood for timeout.
func (h *handshakes) expire(now time.Time, timeout time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if now.Sub(h.turned) >= timeout {
		h.young, h.old, h.turned = nil, h.young, now
	}
}
