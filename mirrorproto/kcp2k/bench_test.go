package kcp2k

import (
	"net/netip"
	"runtime"
	"testing"
)

// BenchmarkConnections reports the heap that a peer at rest holds.
func BenchmarkConnections(b *testing.B) {
	live := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	for b.Loop() {
		conns := make([]*conn, 1000)
		before := live()
		for i := range conns {
			conns[i] = newConn(nil, netip.AddrPort{}, nil)
			conns[i].resume(1)
		}
		b.ReportMetric((live()-before)/float64(len(conns)), "B/conn")
		runtime.KeepAlive(conns)
	}
}
