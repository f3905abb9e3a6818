package playback

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

// witnessed returns the story's log, and what each of its ticks did in the room.
func witnessed(t *testing.T) ([]byte, map[core.Tick]outcome) {
	m, truth := newMatch(t), map[core.Tick]outcome{}
	m.observe = func() { truth[m.Tick()] = outcomeOf(m.engine) }
	m.observe()
	return m.story(), truth
}

func TestFramesAreWhatTheRoomDid(t *testing.T) {
	log, truth := witnessed(t)
	var last core.Tick
	var gaps, stepped int
	var ending []record.Note
	p := play(t, log, Options{}, func(_ *Player, f *Frame) {
		require.False(t, f.Recomputed, f.Difference)
		got := outcomeOf(f.World)
		switch {
		case f.Again:
			require.Equal(t, last, f.Tick)
			require.Empty(t, got.events)
			ending = f.Notes
		case f.Gap:
			gaps++
			require.True(t, f.Loaded)
			require.Greater(t, f.Tick, last+30)
			require.Equal(t, outcome{state: truth[f.Tick].state}, got)
		case !f.Loaded:
			stepped++
			require.Equal(t, last+1, f.Tick)
			require.Equal(t, truth[f.Tick], got)
		}
		last = f.Tick
	})
	require.Equal(t, 1, gaps)
	require.Equal(t, 1200, stepped+int(p.lost))
	require.Equal(t, []record.Note{{Kind: record.Ended, Text: "the match is over"}}, ending)
	require.False(t, p.Torn())
	require.Empty(t, p.Caveat())
}

func TestStartingAtAnyTick(t *testing.T) {
	log, truth := witnessed(t)
	for _, from := range []core.Tick{1, 2, 299, 300, 301, 302, 650, 1100, 1200} {
		for _, src := range []io.Reader{bytes.NewReader(log), struct{ io.Reader }{bytes.NewReader(log)}} {
			p := must(Open(src, Options{From: from}))
			f := must(p.Next())
			require.Equal(t, truth[from], outcomeOf(f.World), from)
			require.False(t, f.Gap)
			require.Equal(t, "east", p.Name(5))
		}
	}

	f := must(must(Open(bytes.NewReader(log), Options{From: 730})).Next())
	require.True(t, f.Gap, "that tick was lost")
	require.Equal(t, truth[f.Tick].state, outcomeOf(f.World).state)

	_, err := must(Open(bytes.NewReader(log), Options{From: 1201})).Next()
	require.ErrorIs(t, err, io.EOF)
}

func TestALateStartSkipsByKeyframes(t *testing.T) {
	log := duelLog(t, 200, "Zap")
	log[len(log)/2] ^= 1
	p := must(Open(bytes.NewReader(log), Options{Extensions: code(explode, gas.CustomAbility{}), From: 1900}))
	require.EqualValues(t, 1900, must(p.Next()).Tick, "what came before is neither read nor run")
}

func TestATornEndIsNoFailure(t *testing.T) {
	log := duelLog(t, 40, "Zap")
	ticks := 0
	for cut := len(log) / 2; cut < len(log); cut += 37 {
		result := verify(t, log[:cut], usual)
		require.True(t, result.Torn)
		require.Nil(t, result.Difference)
		require.GreaterOrEqual(t, result.Ticks, ticks)
		ticks = result.Ticks
	}
	require.Greater(t, ticks, 350)
}

func TestDamageIsAFailureThatLasts(t *testing.T) {
	log := duelLog(t, 40, "Zap")
	log[len(log)*3/4] ^= 1
	p := must(Open(bytes.NewReader(log), Options{Extensions: usual}))
	var err error
	for err == nil {
		_, err = p.Next()
	}
	var damage *logfile.DamageError
	require.ErrorAs(t, err, &damage)
	_, again := p.Next()
	require.Equal(t, err, again)
}

func TestALogThatIsStillBeingWritten(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision).rounds(4, "Zap")
	p := must(Open(&r.log, Options{Extensions: usual})) // it drains the buffer that the room fills
	for tick := range core.Tick(600) {
		require.Equal(t, tick, must(p.Next()).Tick)
		r.run(1)
	}
}

func TestNames(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision)
	imp := must(r.Spawn(gas.Spawn{Unit: "Imp"}))
	r.run(1)
	require.NoError(t, r.Despawn(imp))
	require.NoError(t, r.Despawn(right))
	r.recorder.Note(record.Note{Kind: record.Left, Entity: right, Text: "right"})
	r.recorder.Note(record.Note{Kind: record.Renamed, Entity: left, Text: "winner"})
	r.run(400)
	p := play(t, r.end(), Options{Extensions: usual}, func(*Player, *Frame) {})
	require.Equal(t, []string{"winner", "right", "Imp 3", "entity 4"}, []string{p.Name(left), p.Name(right), p.Name(imp), p.Name(4)})
	require.Equal(t, map[core.EntityID]string{left: "winner"}, p.Players())

	var n names
	for id := range core.EntityID(10 * keptNames) {
		n.keep(id, "gone")
	}
	require.Equal(t, "gone", n.of(9*keptNames-1))
	require.Empty(t, n.of(1))
}

// The other revision is played by code that hits harder and declines the third Zap.
func TestAnotherRevisionShowsTheRecordAndLabelsTheRest(t *testing.T) {
	log := newDuel(t, parse(duel), usual, record.Revision+1).rounds(40, "Zap").end()
	changed := code(power(25), gas.CustomAbility{Check: func(c *gas.Context) bool { return c.View().Tick() != 22 }})
	zaps := int64(0)
	p := play(t, log, Options{Extensions: changed}, func(_ *Player, f *Frame) {
		require.True(t, f.Recomputed)
		require.Equal(t, len(f.Verdicts) > 0, f.Difference != nil, "only where it differs")
		if len(f.Verdicts) > 0 {
			zaps++
			require.Equal(t, core.Accepted, f.Verdicts[0].Kind)
			require.Equal(t, f.Verdicts[0], f.World.Events[0])
		}
		if f.Tick > 0 {
			require.Equal(t, 10000-20*zaps, health(f.World, right))
		}
	})
	require.EqualValues(t, 40, zaps)
	require.Contains(t, p.Caveat(), "wrote this log")

	result := verify(t, log, usual)
	require.True(t, result.OtherRevision)
	require.Nil(t, result.Difference, "a revision need not change every game")
}

func TestMissingExtensions(t *testing.T) {
	log := duelLog(t, 5, "Zap")
	_, err := Open(bytes.NewReader(log), Options{})
	require.Equal(t, MissingError(`Go calculation "Power", Go ability "Counted"`), err)
	require.ErrorContains(t, err, `Go calculation "Power", Go ability "Counted"`)
	require.ErrorContains(t, err, "replay.Run")

	_, err = Verify(t.Context(), bytes.NewReader(log), VerifyOptions{Extensions: gas.Extensions{Abilities: usual.Abilities}})
	require.Equal(t, MissingError(`Go calculation "Power"`), err)

	p := play(t, log, Options{WithoutExtensions: true}, func(_ *Player, f *Frame) { require.True(t, f.Recomputed) })
	require.EqualValues(t, 9900, health(p.frame.World, right))
	require.Contains(t, p.Caveat(), `"Power"`)
}

func explode(*gas.Context) attributes.Value { panic("out of ideas") }

func TestAPanicNamesItsTick(t *testing.T) {
	_, err := Verify(t.Context(), bytes.NewReader(duelLog(t, 1, "Ignite", "Zap")), VerifyOptions{Extensions: code(explode, gas.CustomAbility{})})
	require.EqualError(t, err, "tick 12 cannot be run again: out of ideas")
}

func TestARoomsPanicIsReproduced(t *testing.T) {
	faulty := code(explode, gas.CustomAbility{})
	r := newDuel(t, parse(duel), faulty, record.Revision)
	require.Panics(t, func() { r.rounds(1, "Ignite", "Zap") })
	log := r.end()
	require.Equal(t, "The room panicked in tick 12, and does so again: out of ideas", verify(t, log, faulty).Panic)
	require.Contains(t, verify(t, log, usual).Panic, "now runs without")

	unfinished := 0
	play(t, log, Options{Extensions: faulty}, func(_ *Player, f *Frame) {
		if f.Unfinished {
			unfinished += len(f.Inputs)
		}
	})
	require.Equal(t, 1, unfinished)
}
