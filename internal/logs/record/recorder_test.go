package record_test

import (
	"bytes"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

const game = `
version: 1
attributes: {Health: {}, Power: {}}
units:
  Mage: {attributes: {Health: 1000000, Power: 10}, abilities: [Zap, Bolt, Mark, Crash]}
abilities:
  Zap: {target: entity, cooldown: 100ms, effects: [Burn]}
  Bolt: {target: direction, effects: [{projectile: Bolt}]}
  Mark: {target: entity, custom: Mark}
  Crash: {custom: Crash}
projectiles:
  Bolt: {speed: 10, lifetime: 300ms, onHit: [Burn]}
effects:
  Burn: {duration: 300ms, period: 100ms, modifiers: [{attribute: Health, add: -1}]}
  Might: {duration: 1s, modifiers: [{attribute: Power, add: 5}]}
`

// room drives a recorder as a server's room does.
type room struct {
	*gas.World
	*record.Recorder
	t      testing.TB
	engine *core.World
	head   []byte
	log    bytes.Buffer
}

// newRoom has entities 1 to n, and no log yet.
func newRoom(t testing.TB, n int) *room {
	loaded, err := ruleset.Parse(game)
	require.NoError(t, err)
	r := &room{t: t}
	r.World, err = gas.NewWorld(loaded.Rules, 7, gas.Extensions{Abilities: map[string]gas.CustomAbility{
		"Mark": {Commit: func(a *gas.Activation) {
			assert.NoError(t, a.Remember(a.Context().Target().ID(), "marked", attributes.One))
		}},
		"Crash": {Commit: func(*gas.Activation) { panic("crash") }},
	}})
	require.NoError(t, err)
	r.engine = (*core.Sealed)(r.World).Open()
	r.head, err = record.Header{Revision: 3, Game: "Duel", Room: "a\xffb", Start: time.UnixMilli(5), Seed: 7, Rules: r.engine.Sealed}.Encode()
	require.NoError(t, err)
	for i := range n {
		_, err := r.Spawn(gas.Spawn{Unit: "Mage", Position: gas.Vec{X: attributes.FromInt(int64(i))}})
		require.NoError(t, err)
	}
	r.Recorder = record.NewRecorder(r.engine)
	return r
}

func newLoggedRoom(t testing.TB, n int) *room {
	r := newRoom(t, n)
	r.Attach(logfile.NewWriter(&r.log, r.head, 10))
	r.run(1)
	return r
}

func (r *room) run(ticks int) {
	for range ticks {
		r.Before()
		r.Step()
		r.After()
		r.Commit()
	}
}

func (r *room) cast(caster gas.EntityID, ability string, target gas.EntityID) {
	_, err := r.Activate(caster, ability, gas.Target{Entity: target, Direction: gas.Vec{X: attributes.One}})
	require.NoError(r.t, err)
}

// finish ends the log and reads it.
func (r *room) finish(visit func(*record.Reader, *record.Entry)) {
	r.End("over")
	require.NoError(r.t, r.Err())
	read(r.t, r.log.Bytes(), visit)
}

func TestTheHeaderComesBack(t *testing.T) {
	r := newLoggedRoom(t, 0)
	r.End("over")
	reader, err := record.NewReader(&r.log, nil)
	require.NoError(t, err)
	h := *reader.Header()
	assert.Equal(t, r.engine.Sealed.FullHash(), h.Rules.FullHash())
	assert.Equal(t, record.Header{Revision: 3, Game: "Duel", Room: "a\uFFFDb", Start: time.UnixMilli(5).UTC(), Seed: 7, Rules: h.Rules}, h)
}

func TestVerdictsComeBackAsTheEngineGaveThem(t *testing.T) {
	r := newLoggedRoom(t, 2)
	id, err := r.Spawn(gas.Spawn{Unit: "Mage"})
	require.NoError(t, err)
	r.cast(id, "Zap", 1) // in the tick of its spawn
	r.cast(2, "Zap", 0)
	require.NoError(t, r.Despawn(2))
	r.run(1)
	var want, got []core.Event
	for _, ev := range r.engine.Events {
		if ev.Kind == core.Accepted || ev.Kind == core.Refused {
			want = append(want, ev)
		}
	}
	r.finish(func(_ *record.Reader, e *record.Entry) { got = append(got, e.Verdicts...) })
	require.Len(t, want, 2)
	assert.Equal(t, want, got)
}

func TestChangesThatClientsNeverSeeAreRecorded(t *testing.T) {
	r := newLoggedRoom(t, 3)
	r.cast(1, "Mark", 2)
	r.engine.Queue(&core.Input{Kind: core.InputHandOver, Subject: 3})
	r.run(1)
	r.finish(func(reader *record.Reader, e *record.Entry) {
		if w := reader.World(); e.Kind == record.End {
			assert.Equal(t, attributes.One, w.Entity(2).Private.Recall("marked"))
			assert.NotZero(t, w.Entity(3).Private.LastSeq)
			assert.Equal(t, checksum(t, r.engine), checksum(t, w))
		}
	})
}

func TestCurrentValuesAreReadAndNotWorkedOut(t *testing.T) {
	r := newLoggedRoom(t, 1)
	require.NoError(t, r.Apply(gas.Application{Effect: "Might", Target: 1}))
	r.Before()
	r.Step()
	power := r.engine.Rules.AttrByName["Power"]
	r.engine.Entity(1).Attrs[power].Current = attributes.FromInt(99) // as another engine might have it
	r.After()
	r.Commit()
	r.Attach(logfile.NewWriter(io.Discard, r.head, 1))
	seen := 0
	r.finish(func(reader *record.Reader, e *record.Entry) {
		if e.Tick == 2 {
			assert.Equal(t, attributes.FromInt(99), reader.World().Entity(1).Attrs[power].Current)
			seen++
		}
	})
	assert.Equal(t, 3, seen, "the step, the keyframe and the end")
}

func TestAPanicLeavesItsInputs(t *testing.T) {
	r := newLoggedRoom(t, 1)
	r.cast(1, "Crash", 0)
	require.Panics(t, func() { r.run(1) })
	var kinds []record.Kind
	r.finish(func(_ *record.Reader, e *record.Entry) {
		if kinds = append(kinds, e.Kind); e.Kind == record.Unfinished {
			assert.EqualValues(t, 2, e.Tick)
			assert.Len(t, e.Inputs, 1)
		}
	})
	assert.Equal(t, []record.Kind{record.Keyframe, record.Step, record.Unfinished, record.End}, kinds)
}

func TestAFloodOfInputsLeavesAGap(t *testing.T) {
	r := newLoggedRoom(t, 1)
	r.engine.Inputs = make([]core.Input, 1<<18+1)
	for i := range r.engine.Inputs {
		r.engine.Inputs[i].Kind = core.InputDespawn
	}
	r.run(2)
	var kinds []record.Kind
	r.finish(func(_ *record.Reader, e *record.Entry) { kinds = append(kinds, e.Kind) })
	assert.Equal(t, []record.Kind{record.Keyframe, record.Step, record.Gap, record.Keyframe, record.Step, record.End}, kinds)
}

type flakyDisk struct {
	io.Writer
	full bool
}

func (d *flakyDisk) Write(b []byte) (int, error) {
	if d.full {
		return 0, io.ErrShortWrite
	}
	return d.Writer.Write(b)
}

func TestAKeyframeWithNamesFollowsAGap(t *testing.T) {
	r := newRoom(t, 2)
	disk := &flakyDisk{Writer: &r.log}
	r.Attach(logfile.NewWriter(disk, r.head, 10))
	r.run(20)
	disk.full = true
	r.Note(record.Note{Kind: record.Joined, Entity: 1, Text: "Ash"})
	r.cast(1, "Zap", 2)
	r.run(50)
	disk.full = false
	r.run(50)
	var gap record.Entry
	resumed := false
	r.finish(func(reader *record.Reader, e *record.Entry) {
		switch {
		case e.Kind == record.Gap:
			gap = *e
		case gap.Kind == record.Gap && !resumed:
			resumed = true
			assert.Equal(t, record.Keyframe, e.Kind)
			assert.LessOrEqual(t, e.Tick, core.Tick(101), "within a second of the disk's recovery")
			assert.Equal(t, map[core.EntityID]string{1: "Ash"}, reader.Players())
		case e.Kind == record.End:
			assert.Equal(t, checksum(t, r.engine), checksum(t, reader.World()))
		}
	})
	assert.True(t, resumed)
}

// fight queues a busy tick without allocating.
func (r *room) fight() {
	w := r.engine
	for _, e := range w.Entities {
		if (core.Tick(e.ID)+w.Tick)%15 == 0 {
			request := core.Request{Activation: w.NewActivation(e.ID), Target: core.At(e.ID%2 + 1)}
			if e.ID%4 == 0 {
				request.Ability, request.Target = w.Rules.AbilityByName["Bolt"], core.Target{Vec: e.Facing}
			} else {
				request.Ability = w.Rules.AbilityByName["Zap"]
			}
			w.Queue(&core.Input{Kind: core.InputRequest, Subject: e.ID, Request: request})
		}
		pose := e.Pose
		pose.Position.Z = core.Value(w.Tick % 50 * 77)
		w.Queue(&core.Input{Kind: core.InputMove, Subject: e.ID, Request: core.Request{Pose: pose}})
	}
}

func TestASteadyTickAllocatesNothing(t *testing.T) {
	r := newRoom(t, 10)
	r.Attach(logfile.NewWriter(io.Discard, r.head, 30))
	tenTicks := func() {
		for range 10 {
			r.fight()
			r.run(1)
		}
	}
	for range 61 {
		tenTicks()
	}
	assert.Zero(t, testing.AllocsPerRun(25, tenTicks)) // between two keyframes
}

// BenchmarkLargeRoom has 700 entities that all walk, and cast twice a second.
func BenchmarkLargeRoom(b *testing.B) {
	r := newRoom(b, 700)
	log, watcher := logfile.NewPipe(r.head)
	defer watcher.Close()
	go func() { _, _ = io.Copy(io.Discard, watcher) }() // it fails only once it is closed
	r.Attach(log)
	var stepping, recording, keyframes time.Duration
	for b.Loop() {
		for range 300 {
			r.fight()
			start := time.Now()
			r.Before()
			before := time.Now()
			r.Step()
			stepped := time.Now()
			r.After()
			after := time.Now()
			if r.Commit(); r.Tick()%300 == 0 {
				keyframes += time.Since(after)
			}
			stepping, recording = stepping+stepped.Sub(before), recording+before.Sub(start)+after.Sub(stepped)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(1000*stepping.Seconds()/float64(300*b.N), "step-ms")
	b.ReportMetric(1000*recording.Seconds()/float64(300*b.N), "record-ms")
	b.ReportMetric(1000*keyframes.Seconds()/float64(b.N), "keyframe-ms")
}
