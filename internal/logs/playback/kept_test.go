package playback

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

var keepLogs = flag.Bool("keep", false, "add this engine revision's logs to testdata/logs")

const kept = "../../../testdata/logs/"

// keptPath names a log of this engine revision.
func keptPath(game string) string {
	return fmt.Sprintf("%s%s-r%d.gaslog", kept, game, record.Revision)
}

// keep never overwrites a log.
func keep(t *testing.T, game string, log []byte) {
	file, err := os.OpenFile(keptPath(game), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	require.NoError(t, err)
	must(file.Write(log))
	require.NoError(t, file.Close())
}

// counting is the Go code of the kept duels. It must stay as it is.
var counting = code(power(20), gas.CustomAbility{Commit: func(a *gas.Activation) {
	zaps := a.Context().Source().Recall("zaps").Add(attributes.One)
	if err := a.Remember(left, "zaps", zaps); err != nil || zaps > 3*attributes.One {
		panic("one too many")
	}
}})

func eventfulDuel(t *testing.T) []byte {
	r := newDuel(t, parse(duel), counting, record.Revision).rounds(3, "Zap", "Ignite", "Throw")
	imp, there := must(r.Spawn(gas.Spawn{Unit: "Imp"})), gas.Vec{X: attributes.One}
	must(r.Activate(imp, "Gamble", gas.Target{Entity: left}))
	for _, err := range []error{
		r.Grant(imp, "Ignite", 2), r.Revoke(left, "Throw"), r.Apply(gas.Application{Effect: "Burn", Target: imp, Source: left, Level: 2}),
		r.RemoveEffect(right, "Burn"), r.Signal(imp, "Event.Kill", left, attributes.One),
		r.Move(imp, there, there), r.Claim(right, there, there), r.Teleport(left, there, there),
	} {
		require.NoError(t, err)
	}
	r.engine.Queue(&core.Input{Kind: core.InputHandOver, Subject: right})
	request := core.Request{Activation: core.Activation{Entity: right, Seq: 9}, Target: core.At(imp)}
	r.recorder.Note(record.Note{Kind: record.Stray, Entity: left, Request: request})
	r.recorder.Note(record.Note{Kind: record.Unseen, Entity: right, Request: request})
	r.run(220)
	require.NoError(t, r.Despawn(imp))
	require.Panics(t, func() { r.rounds(1, "Throw", "Zap") })
	return r.end()
}

// census is what a log recorded, and so must read the same under every engine revision.
type census struct {
	Header                                   string
	Ticks, Inputs, Accepted, Refused, Deaths int
	Story                                    []string
	Digest                                   string // of every input, verdict and state
}

func takeCensus(t *testing.T, log []byte) (c census) {
	digest, dead := sha256.New(), map[core.EntityID]bool{}
	p := play(t, log, Options{Extensions: counting}, func(p *Player, f *Frame) {
		tell := func(what ...any) { c.Story = append(c.Story, fmt.Sprint(f.Tick, what)) }
		switch {
		case f.Gap:
			tell("after a gap")
		case f.Unfinished:
			tell("the next tick panicked")
		case !f.Loaded && !f.Again:
			c.Ticks++
		}
		for _, n := range f.Notes {
			tell(n.Kind, n.Entity, n.Text)
		}
		for _, in := range f.Inputs {
			c.Inputs++
			fmt.Fprintln(digest, in.Kind, in.Subject, in.Def, in.Ability, in.Seq, in.Tick, in.Level, in.Target.Entities[:in.Target.Count], in.Target.Vec, in.Pose)
		}
		for _, ev := range f.Verdicts {
			if ev.Kind == core.Accepted {
				c.Accepted++
			} else {
				c.Refused++
			}
			fmt.Fprintln(digest, ev.GUID, gas.Reason(ev.Reason).String(), ev.Early)
		}
		for _, e := range f.World.Entities {
			if e.Dead && !dead[e.ID] {
				c.Deaths++
			}
			dead[e.ID] = e.Dead
			fmt.Fprintln(digest, p.Name(e.ID), e.Pose, health(f.World, e.ID), len(e.Effects), len(e.Running), len(e.Cooldowns), e.Private.Memory)
		}
		for _, o := range f.World.Objects {
			fmt.Fprintln(digest, o.ID, o.Pose)
		}
	})
	require.False(t, p.Torn())
	h := p.Header()
	c.Header, c.Digest = fmt.Sprintln(h.Revision, h.Game, h.Room, h.Start, h.Seed), fmt.Sprintf("%.8x", digest.Sum(nil))
	return c
}

func TestKeptLogsReadWhole(t *testing.T) {
	if *keepLogs {
		for game, log := range map[string][]byte{"moba": newMatch(t).story(), "duel": eventfulDuel(t)} {
			keep(t, game, log)
		}
	}
	mobaStory := []string{
		"1 [joined 4 north]", "1 [joined 5 east]", "1 [joined 6 south]", "1 [joined 7 west]", "402 [renamed 4 <b>nörth</b>]",
		"749 [after a gap]", "1002 [left 7 west]", "1200 [ended 0 the match is over]",
	}
	duelStory := []string{
		"1 [joined 1 left]", "1 [joined 2 right]", "92 [stray 1 ]", "92 [unseen 2 ]",
		"321 [the next tick panicked]", "321 [ended 0 the match is over]",
	}
	for name, want := range map[string]census{
		"moba-r1.gaslog": {
			Header: "1 Moba room-1 2023-11-14 22:13:20 +0000 UTC 7\n",
			Ticks:  1140, Inputs: 754, Accepted: 125, Refused: 274, Deaths: 11, Digest: "bdbcbe2330354e30",
			Story: mobaStory,
		},
		"duel-r1.gaslog": {
			Header: "1 Duel room-1 2023-11-14 22:13:20 +0000 UTC 7\n",
			Ticks:  321, Inputs: 25, Accepted: 10, Refused: 1, Digest: "4871e87bbce301bf",
			Story: duelStory,
		},
		"moba-r2.gaslog": {
			Header: "2 Moba room-1 2023-11-14 22:13:20 +0000 UTC 7\n",
			Ticks:  1140, Inputs: 773, Accepted: 110, Refused: 277, Deaths: 11, Digest: "92dab693b4515a97",
			Story: mobaStory,
		},
		"duel-r2.gaslog": {
			Header: "2 Duel room-1 2023-11-14 22:13:20 +0000 UTC 7\n",
			Ticks:  321, Inputs: 25, Accepted: 10, Refused: 1, Digest: "4871e87bbce301bf",
			Story: duelStory,
		},
	} {
		require.Equal(t, want, takeCensus(t, must(os.ReadFile(kept+name))), name)
	}
}

func TestTheEventsOfAnotherRevisionKeepTheRecordedDeaths(t *testing.T) {
	dead, differences := map[core.EntityID]bool{}, 0
	play(t, must(os.ReadFile(kept+"moba-r1.gaslog")), Options{}, func(_ *Player, f *Frame) {
		if f.Difference != nil {
			differences++
		}
		for _, ev := range f.World.Events {
			if ev.Kind == core.Died || ev.Kind == core.Respawned {
				dead[ev.Entity] = ev.Kind == core.Died
			}
		}
		for _, e := range f.World.Entities {
			if f.Loaded {
				dead[e.ID] = e.Dead
			}
			require.Equal(t, e.Dead, dead[e.ID], "entity %d at tick %d", e.ID, f.Tick)
		}
	})
	require.Positive(t, differences)
}

// A log's revision promises that the same inputs give the same results. The rules here
// come from the kept logs, so only a change to the engine, or to this test's play, can fail it.
func TestTheRevisionStandsForTheEnginesResults(t *testing.T) {
	const advice = "the engine's results have changed: raise record.Revision, and see testdata/logs/README.md"
	digests := map[int]string{1: "8b55e95dbe415645", 2: "7c600bcda4593a1f"}

	var log []byte
	for _, game := range []string{"duel", "moba"} {
		var err error
		log, err = os.ReadFile(keptPath(game))
		require.NoError(t, err, "see testdata/logs/README.md")
		require.Nil(t, verify(t, log, counting).Difference, advice)
	}

	// A longer match reaches more of the engine, and its events count too.
	w := must(must(Open(bytes.NewReader(log), Options{From: 1})).Next()).World
	r := &room{t: t, World: (*gas.World)(w.Seal()), engine: w}
	m := &match{room: r.record("Moba", record.Revision), random: rand.New(rand.NewPCG(3, 4)), players: []gas.EntityID{4, 5, 6, 7}}
	digest := sha256.New()
	m.observe = func() {
		for _, ev := range m.AppendEvents(nil) {
			fmt.Fprintln(digest, ev.Tick, ev.Kind, ev.Entity, ev.Other, ev.Name, ev.GUID, ev.Reason.String(), ev.Value, ev.Position, ev.Critical)
		}
	}
	m.play(9000)
	digest.Write(must(codec.Save(nil, w)))
	require.Equal(t, digests[record.Revision], fmt.Sprintf("%.8x", digest.Sum(nil)), advice)
}
