package kcp2k

import (
	"time"

	"github.com/xtaci/kcp-go/v5"
)

// window is in segments, each way. It holds two of the largest messages, and
// bounds what a peer can make us keep. Mirror's larger window yields to it.
const window = 512

// newKCP returns a peer's state. It takes 2 KB in the release of kcp-go that go.mod
// names. Later ones work too, but reserve 14 to 17 KB.
func newKCP(output func(segments []byte)) *kcp.KCP {
	const noDelay, fastResend, noCongestionWindow = 1, 2, 1
	k := kcp.NewKCP(0, func(buf []byte, size int) { output(buf[:size]) })
	k.SetMtu(maxDatagram - headerSize)
	k.NoDelay(noDelay, int(updateInterval/time.Millisecond), fastResend, noCongestionWindow)
	k.WndSize(window, window)
	return k
}

// kcpClock reads kcp-go's clock, which Check returns before the first Update.
func kcpClock() uint32 { return new(kcp.KCP).Check() }

// input passes segments to a KCP's Input, and has it put out their acknowledgements at once.
// Like Mirror, it keeps those before a malformed one and ignores the rest.
//
// T says that a packet is regular: true in some releases, and a zero PacketType in others.
func input[T any](call func([]byte, T, bool) int, segments []byte) {
	regular, _ := any(true).(T)
	call(segments, regular, true)
}
