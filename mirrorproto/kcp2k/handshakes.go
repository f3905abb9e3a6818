package kcp2k

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"net/netip"
	"sync"
	"time"
)

// maxRedeemed is how many addresses end a generation early. It is forgotten at twice that.
const maxRedeemed = 16384

// handshakes makes each cookie from a secret and the peer's address. Nothing is
// kept for a peer that has yet to echo it, so no flood of hellos can push one out.
type handshakes struct {
	mu         sync.Mutex
	young, old *generation // either may be nil
	turned     time.Time
	fading     bool // the old generation has too little time left to be offered again
}

type generation struct {
	secret [32]byte
	// redeemed counts an address's connections. It is part of the cookie, so
	// that a late datagram of one that has ended cannot open another.
	redeemed map[netip.AddrPort]uint32
	// offered marks the cookies that went out, by their low bits. A false mark does no harm.
	offered [1 << 13]bool
}

func (g *generation) mark(cookie uint32) *bool { return &g.offered[int(cookie%uint32(len(g.offered)))] }

// cookie is never 0. The hashed text has a fixed length, so it cannot be extended.
func (g *generation) cookie(addr netip.AddrPort) uint32 {
	var text [len(g.secret) + 16 + 2 + 4]byte
	ip, le := addr.Addr().As16(), binary.LittleEndian
	copy(text[:], g.secret[:])
	copy(text[32:], ip[:])
	le.PutUint16(text[48:], addr.Port())
	le.PutUint32(text[50:], g.redeemed[addr])
	sum := sha256.Sum256(text[:])
	return max(le.Uint32(sum[:]), 1)
}

// offer returns addr's cookie. A repeated hello gets the same one, since a stock client warns of any other.
func (h *handshakes) offer(addr netip.AddrPort) uint32 {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.old != nil && !h.fading {
		if cookie := h.old.cookie(addr); *h.old.mark(cookie) {
			return cookie
		}
	}
	if h.young == nil {
		h.young = &generation{redeemed: map[netip.AddrPort]uint32{}}
		rand.Read(h.young.secret[:])
	}
	cookie := h.young.cookie(addr)
	*h.young.mark(cookie) = true
	return cookie
}

// redeem reports, once, that cookie was offered to addr.
func (h *handshakes) redeem(addr netip.AddrPort, cookie uint32) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, g := range [...]*generation{h.young, h.old} {
		if g == nil || g.cookie(addr) != cookie {
			continue
		}
		g.redeemed[addr]++
		if g == h.young && len(g.redeemed) >= maxRedeemed {
			h.young, h.old = nil, g
		} else if len(g.redeemed) >= 2*maxRedeemed {
			h.old = nil
		}
		return true
	}
	return false
}

// expire forgets the older generation once the younger has stood for timeout.
func (h *handshakes) expire(now time.Time, timeout time.Duration) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if now.Sub(h.turned) >= timeout {
		h.young, h.old, h.turned = nil, h.young, now
	}
	h.fading = now.Sub(h.turned) >= timeout/2
}
