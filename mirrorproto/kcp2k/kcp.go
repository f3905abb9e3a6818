package kcp2k

import (
	"reflect"
	"time"
	"unsafe"

	"github.com/xtaci/kcp-go/v5"
)

// window is in segments, each way. It holds two of the largest messages, and
// bounds what a peer can make us keep. Mirror's larger window yields to it.
const window = 512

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

var updatedField, canFlush = func() (reflect.StructField, bool) {
	field, ok := reflect.TypeFor[kcp.KCP]().FieldByName("updated")
	return field, ok && field.Type.Kind() == reflect.Uint32 && len(field.Index) == 1
}()

// flush sends what is due now. kcp-go exports only Update, which does nothing
// within 10 ms of its last run unless it takes the call for its first, so this
// clears that mark. With a kcp-go that lacks it, data waits for the next update.
func flush(k *kcp.KCP) {
	if canFlush {
		*(*uint32)(unsafe.Add(unsafe.Pointer(k), updatedField.Offset)) = 0
	}
	k.Update()
}
