package behaviour

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// The codecs of the other types that Mirror has a writer for, but for textures and sprites.
var (
	Vector2    = packed[mirrorproto.Vector2]("UnityEngine.Vector2", "f32", 2)
	Vector4    = packed[mirrorproto.Vector4]("UnityEngine.Vector4", "f32", 4)
	Vector2Int = packed[mirrorproto.Vector2Int]("UnityEngine.Vector2Int", "u32", 2)
	Vector3Int = packed[mirrorproto.Vector3Int]("UnityEngine.Vector3Int", "u32", 3)
	Color      = packed[mirrorproto.Color]("UnityEngine.Color", "f32", 4)
	Color32    = packed[mirrorproto.Color32]("UnityEngine.Color32", "u8", 4)
	Rect       = packed[mirrorproto.Rect]("UnityEngine.Rect", "f32", 4)
	Plane      = packed[mirrorproto.Plane]("UnityEngine.Plane", "f32", 4)
	Ray        = packed[mirrorproto.Ray]("UnityEngine.Ray", "f32", 6)
	Matrix4x4  = packed[mirrorproto.Matrix4x4]("UnityEngine.Matrix4x4", "f32", 16)

	// LayerMask holds the first 16 layers, which are all that Mirror sends.
	LayerMask = UShort.As("UnityEngine.LayerMask")
	// Half is the number's bits.
	Half = UShort.As("System.Half")
	// Decimal is the number's four words: its flags, then the high, low and middle ones.
	Decimal = packed[[4]uint32]("System.Decimal", "u32", 4)
	// URI is System.Uri, as text.
	URI = String.As("System.Uri")
	// DateTime is in UTC, to the millisecond. It writes a time outside the years 100 to 9999 as the end of 1899, as C# does its default.
	DateTime = Codec[time.Time]{Name: "System.DateTime", Wire: "f64", Write: writeDate, Read: readDate}
)

// packed returns the codec of a type that is written as it lies in memory: count numbers of one kind.
func packed[T any](name, number string, count int) Codec[T] {
	size := binary.Size(new(T))
	return Codec[T]{
		Name: name,
		Wire: strings.Repeat(number+" ", count),
		Write: func(w *writer, v T) {
			data, _ := binary.Append(nil, binary.LittleEndian, v) // T has a fixed size
			w.Raw(data)
		},
		Read: func(r *reader) (v T) {
			_, _ = binary.Decode(r.Raw(size), binary.LittleEndian, &v) // r has failed if it is short
			return v
		},
	}
}

// Mirror sends an OLE Automation date: whole days from an epoch, with the time of day as a fraction that never counts backwards.
const (
	dayMillis       = 24 * 60 * 60 * 1000
	dateEpochMillis = -25569 * dayMillis // 30 December 1899
	dayBeforeFirst  = -657435            // the last of the year 99
	dayAfterLast    = 2958466            // the first of the year 10000
)

func writeDate(w *writer, t time.Time) {
	if year := t.UTC().Year(); year < 100 || year > 9999 {
		w.Float64(0)
		return
	}
	millis := t.UnixMilli() - dateEpochMillis
	day := math.Floor(float64(millis) / dayMillis)
	fraction := (float64(millis) - day*dayMillis) / dayMillis
	w.Float64(day + math.Copysign(fraction, day))
}

func readDate(r *reader) time.Time {
	date := r.Float64()
	day, fraction := math.Modf(date)
	millis := day*dayMillis + math.Round(math.Abs(fraction)*dayMillis)
	if inRange := date > dayBeforeFirst && millis < dayAfterLast*dayMillis; !inRange {
		r.Fail(fmt.Errorf("%g is not a date that C# can hold", date))
		return time.Time{}
	}
	return time.UnixMilli(int64(millis) + dateEpochMillis).UTC()
}
