package kcp2k

import (
	"reflect"
	"sync"
	"time"
	"unsafe"

	"github.com/xtaci/kcp-go/v5"
)

// window is in segments, each way. It holds two of the largest messages, and
// bounds what a peer can make us keep. Mirror's larger window yields to it.
const window = 512

// smallRing holds what a queue mostly does: one less than this.
const smallRing = 4

func newKCP(output func(segments []byte)) *kcp.KCP {
	const noDelay, fastResend, noCongestionWindow = 1, 2, 1
	k := kcp.NewKCP(0, func(buf []byte, size int) { output(buf[:size]) })
	k.SetMtu(maxDatagram - headerSize)
	k.NoDelay(noDelay, int(updateInterval/time.Millisecond), fastResend, noCongestionWindow)
	k.WndSize(window, window)
	shrink(k)
	return k
}

// shrink takes a peer at rest from 21 KB to 3. kcp-go starts three queues at 64 segments,
// though they grow as needed, and gives each peer a buffer that only a flush uses.
// It has no setting for either; a kcp-go that lacks these fields keeps its sizes.
func shrink(k *kcp.KCP) {
	state := reflect.ValueOf(k).Elem()
	for _, name := range [...]string{"snd_queue", "snd_buf", "rcv_queue"} {
		if ring := state.FieldByName(name); ring.Kind() == reflect.Pointer && ring.Elem().Kind() == reflect.Struct {
			resize(ring.Elem().FieldByName("elements"), smallRing)
		}
	}
	if buffer := bufferField.of(k); buffer != nil {
		*buffer = nil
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

// field is an unexported field of kcp-go's state, if it has one of that name and type.
type field[T any] struct {
	offset uintptr
	found  bool
}

func findField[T any](name string) field[T] {
	f, ok := reflect.TypeFor[kcp.KCP]().FieldByName(name)
	return field[T]{offset: f.Offset, found: ok && f.Type == reflect.TypeFor[T]() && len(f.Index) == 1}
}

func (f field[T]) of(k *kcp.KCP) *T {
	if !f.found {
		return nil
	}
	return (*T)(unsafe.Add(unsafe.Pointer(k), f.offset))
}

var (
	updatedField = findField[uint32]("updated")
	bufferField  = findField[[]byte]("buffer")
	flushBuffers = sync.Pool{New: func() any { return new(flushBuffer) }}
)

type flushBuffer [maxDatagram + segmentHeader]byte

// withBuffer lends k a buffer for work that may flush.
func withBuffer(k *kcp.KCP, work func()) {
	if buffer := bufferField.of(k); buffer != nil {
		lent := flushBuffers.Get().(*flushBuffer)
		*buffer = lent[:]
		defer func() {
			*buffer = nil
			flushBuffers.Put(lent)
		}()
	}
	work()
}

// input takes segments. Like Mirror, it keeps those before a malformed one and ignores the rest.
func input(k *kcp.KCP, segments []byte) {
	withBuffer(k, func() { k.Input(segments, kcp.IKCP_PACKET_REGULAR, false) })
}

// flush sends what is due now. kcp-go exports only Update, which does nothing
// within 10 ms of its last run unless it takes the call for its first, so this
// clears that mark. With a kcp-go that lacks it, data waits for the next update.
func flush(k *kcp.KCP) {
	if updated := updatedField.of(k); updated != nil {
		*updated = 0
	}
	withBuffer(k, k.Update)
}
