package behaviour_test

import (
	"encoding/hex"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

func TestPackedTypes(t *testing.T) {
	var w writer
	b.Vector2Int.Write(&w, mirrorproto.Vector2Int{X: 1, Y: -2})
	b.Color32.Write(&w, mirrorproto.Color32{R: 1, G: 2, B: 3, A: 4})
	assert.Equal(t, "01000000feffffff01020304", hex.EncodeToString(w.Bytes()))
	r := mirrorproto.NewReader(w.Bytes())
	assert.Equal(t, mirrorproto.Vector2Int{X: 1, Y: -2}, b.Vector2Int.Read(r))
	b.Vector2.Read(r)
	assert.Error(t, r.Err())
}

func TestDates(t *testing.T) {
	for days, date := range map[float64]time.Time{
		0:        time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC),
		2.25:     time.Date(1900, 1, 1, 6, 0, 0, 0, time.UTC),
		-1.25:    time.Date(1899, 12, 29, 6, 0, 0, 0, time.UTC),
		36925.25: time.Date(2001, 2, 3, 6, 0, 0, 0, time.UTC),
	} {
		var w writer
		b.DateTime.Write(&w, date)
		assert.Equal(t, days, mirrorproto.NewReader(w.Bytes()).Float64())
		assert.Equal(t, date, b.DateTime.Read(mirrorproto.NewReader(w.Bytes())))
	}
	var w writer
	w.Float64(3e6)
	r := mirrorproto.NewReader(w.Bytes())
	b.DateTime.Read(r)
	assert.ErrorContains(t, r.Err(), "not a date")
}

// Below a generic base, Mirror's Weaver uses the base's bits again.
func TestASharedBitSendsOnlyWhatIsDue(t *testing.T) {
	base := b.NewType("Base`1")
	hidden := b.SyncVar(base, b.Int).Only(b.OwnerOnly)
	derived := base.Derive("Derived").FirstBit(0)
	shown := b.SyncVar(derived, b.Int)
	in := b.NewInstance(derived, nil)
	hidden.Set(in, 7)
	shown.Set(in, 3)
	var w writer
	in.WriteDelta(&w, false, 0)
	assert.Equal(t, "0000000000000000"+"00"+"0106", hex.EncodeToString(w.Bytes()))
}
