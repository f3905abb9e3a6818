package playback

import (
	"bytes"
	"io"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const (
	reference = `
version: 1
attributes: {Health: {min: 0, max: 1000}, Mana: {min: 0, max: 100}}
units: {Mage: {attributes: {Health: 1000, Mana: 100}, abilities: [Zap], effects: [Regen]}}
abilities: {Zap: {target: entity, cost: {Mana: 5}, cooldown: 400ms, effects: [Zap, Burn]}}
effects:
  Zap: {modifiers: [{attribute: Health, add: -5}]}
  Burn: {duration: 3s, period: 1s, chanceToApply: 1/3, grants: Burning, modifiers: [{attribute: Health, add: -2}]}
  Regen: {duration: infinite, period: 1s, modifiers: [{attribute: Health, add: 50}, {attribute: Mana, add: 25}]}`
	rate = 30
)

// referenceLog is of ten players who each cast twice a second.
func referenceLog(b *testing.B, seconds int) []byte {
	const players = 10
	r := newRoom(b, parse(reference), gas.Extensions{}).record("Reference", record.Revision)
	for i := range int64(players) {
		r.join("player", gas.Spawn{Unit: "Mage", Position: gas.Vec{X: attributes.FromInt(3 * i)}})
	}
	for r.run(1); int(r.Tick()) < seconds*rate; r.run(1) {
		if caster := gas.EntityID(r.Tick()%(rate/2) + 1); caster <= players {
			r.ask(caster, "Zap", core.Aim{Entity: caster%players + 1}, 2)
		}
	}
	return r.end()
}

func BenchmarkVerify(b *testing.B) {
	const seconds = 600
	log := referenceLog(b, seconds)
	for b.Loop() {
		require.Equal(b, seconds*rate, verify(b, log, gas.Extensions{}).Ticks)
	}
	speed := float64(b.N*seconds) / b.Elapsed().Seconds()
	b.ReportMetric(speed, "x-real-time")
	require.Greater(b, speed, 1000.0)
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

type watchedReader struct {
	io.Reader
	onRead func()
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.onRead()
	return r.Reader.Read(p)
}

// peakHeap is the most that verifying a log holds on to, beyond the log itself.
func peakHeap(b *testing.B, log []byte) (peak int64) {
	liveHeap() // pools take two collections to empty
	before := liveHeap()
	reads := 0
	source := watchedReader{bytes.NewReader(log), func() {
		reads++
		if reads%16 == 0 { // a collection is slow
			peak = max(peak, liveHeap()-before)
		}
	}}
	result, err := Verify(b.Context(), source, VerifyOptions{})
	require.NoError(b, err)
	require.Nil(b, result.Difference)
	return peak
}

func BenchmarkVerifyMemory(b *testing.B) {
	short, long := referenceLog(b, 360), referenceLog(b, 3600)
	for b.Loop() {
		few, many := float64(peakHeap(b, short)), float64(peakHeap(b, long))
		b.ReportMetric(few/1024, "KiB-6min")
		b.ReportMetric(many/1024, "KiB-60min")
		require.Less(b, many, few*1.1)
	}
}
