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
	shrink(k)
	return k
}

// shrink takes a peer at rest from 21 KB to 5. kcp-go starts three queues at 64
// segments, though they grow as needed, and fills only one datagram of a buffer
// for three. It has no setting for either; a kcp-go that lacks these fields keeps its sizes.
func shrink(k *kcp.KCP) {
	state := reflect.ValueOf(k).Elem()
	resize(state.FieldByName("buffer"), maxDatagram+segmentHeader)
	for _, name := range [...]string{"snd_queue", "snd_buf", "rcv_queue"} {
		if ring := state.FieldByName(name); ring.Kind() == reflect.Pointer && ring.Elem().Kind() == reflect.Struct {
			resize(ring.Elem().FieldByName("elements"), kcp.RINGBUFFER_MIN)
		}
	}
}

// resize replaces an unexported slice that holds nothing yet.
func resize(slice reflect.Value, size int) {
	if slice.Kind() == reflect.Slice {
		reflect.NewAt(slice.Type(), slice.Addr().UnsafePointer()).Elem().Set(reflect.MakeSlice(slice.Type(), size, size))
	}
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
