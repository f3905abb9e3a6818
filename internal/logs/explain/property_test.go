package explain

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/testkit/sim/simlog"
)

type account struct {
	entity    uint32
	attribute string
}

// ledger holds what a log's states and verdicts say, with no help from the trace.
type ledger struct {
	bases    map[account]core.Value
	changes  map[account]core.Value
	verdicts map[uuid.UUID]core.Reason
}

// take leaves out the fields that the engine keeps a match in, since no activation changes those.
func (l *ledger) take(f *playback.Frame) {
	for _, ev := range f.Verdicts {
		l.verdicts[ev.GUID] = ev.Reason
	}
	for _, e := range f.World.Entities {
		for i, a := range e.Attrs {
			key := account{uint32(e.ID), f.World.Rules.Attributes[i].Name}
			if old, known := l.bases[key]; known && old != a.Base && !strings.HasPrefix(key.attribute, "Match.") {
				l.changes[key.at(int64(f.Tick))] = a.Base.Sub(old)
			}
			l.bases[key] = a.Base
		}
	}
}

func (a account) at(tick int64) account { return account{a.entity, fmt.Sprint(a.attribute, "@", tick)} }

func TestTracedNumbersAddUpToWhatHappened(t *testing.T) {
	for seed := range uint64(3) {
		log := simlog.Moba(t, seed+1, 20*time.Second)
		truth := ledger{map[account]core.Value{}, map[account]core.Value{}, map[uuid.UUID]core.Reason{}}
		c := newCollector(limits{steps: math.MaxInt, first: math.MaxInt, last: 1})
		var all []*Explanation
		var unowned []account // in the tick in which an entity comes, respawns or goes
		play(t, c, log, playback.Options{}, func(f *playback.Frame, finished []*Explanation) {
			truth.take(f)
			all = append(all, finished...)
			for _, ev := range f.World.Events {
				if ev.Kind == core.Respawned || ev.Kind == core.EntityAdded || ev.Kind == core.EntityRemoved {
					for _, attr := range f.World.Rules.Attributes {
						unowned = append(unowned, account{uint32(ev.Entity), attr.Name}.at(int64(f.Tick)))
					}
				}
			}
		})
		require.Empty(t, c.triggers)

		traced, sums := map[account]core.Value{}, 0
		for _, x := range slices.Concat(all, c.Running()) {
			if reason, ok := truth.verdicts[x.GUID]; ok {
				require.Equal(t, reason == core.OK, x.Verdict == accepted, textOf(x))
				delete(truth.verdicts, x.GUID)
			}
			require.NotContains(t, textOf(x), "it began before", "it was told twice")
			sums += checkSteps(t, x, traced)
		}
		for key, change := range traced {
			if change == 0 {
				delete(traced, key)
			}
		}
		for _, key := range unowned {
			delete(traced, key)
			delete(truth.changes, key)
		}
		require.Equal(t, truth.changes, traced, "seed %d", seed+1)
		require.Empty(t, truth.verdicts, "verdicts with no explanation")
		require.Greater(t, len(traced), 100)
		require.Greater(t, sums, 100)
	}
}

// checkSteps adds x's changes to traced, and checks them against its totals and against the numbers that lead to each.
func checkSteps(t *testing.T, x *Explanation, traced map[account]core.Value) (sums int) {
	totals := map[account]core.Value{}
	for _, total := range x.Totals {
		totals[account{total.Entity, total.Attribute}] = total.Gained.Sub(total.Lost)
	}
	var visit func(steps []*Step, tick int64)
	visit = func(steps []*Step, tick int64) {
		amounts := map[string]core.Value{} // of add modifiers, by attribute
		var absorbed core.Value
		for _, step := range steps {
			at, n := max(step.Tick, tick), step.Numbers
			var attribute string
			if _, err := fmt.Sscanf(step.Text, "add %s", &attribute); err == nil && step.Kind == Number {
				amounts[attribute] = n["value"]
			}
			if absorbed = absorbed.Add(n["absorbed"]); step.Kind == Change {
				key, change := account{step.Entity, step.Name}, n["after"].Sub(n["before"])
				traced[key.at(at)], totals[key] = traced[key.at(at)].Add(change), totals[key].Sub(change)
				if amount, ok := amounts[step.Name+":"]; ok {
					wanted, clamped := n["wanted"]
					if !clamped {
						wanted = n["after"]
					}
					require.Equal(t, wanted, n["before"].Add(amount).Add(absorbed), textOf(x))
					delete(amounts, step.Name+":")
					sums++
				}
				absorbed = 0
			}
			sums += checkMakeup(t, x, step)
			visit(step.Steps, at)
		}
	}
	visit(x.Steps, 0)
	for _, rest := range totals {
		require.Zero(t, rest, textOf(x))
	}
	return sums
}

// checkMakeup works a current value out from the base and modifiers listed under it.
func checkMakeup(t *testing.T, x *Explanation, step *Step) int {
	if len(step.Steps) == 0 {
		return 0
	}
	base, ok := step.Steps[0].Numbers["base"]
	if !ok {
		return 0
	}
	var sum attributes.Aggregator
	want := step.Numbers["value"].Add(step.Numbers["after"])
	for _, part := range step.Steps {
		for op := attributes.Add; op <= attributes.Override; op++ {
			if m, ok := part.Numbers[op.String()]; ok {
				sum.Include(op, m)
			}
		}
		if unclamped, ok := part.Numbers["wanted"]; ok {
			want = unclamped
		}
	}
	require.Equal(t, want, sum.Result(base), textOf(x))
	return 1
}

func BenchmarkPlayback(b *testing.B) {
	log := simlog.Moba(b, 1, time.Minute)
	b.Run("plain", func(b *testing.B) {
		for b.Loop() {
			p := must(playback.Open(bytes.NewReader(log), playback.Options{}))
			for _, err := p.Next(); err == nil; _, err = p.Next() {
				continue
			}
		}
	})
	for name, collector := range map[string]func() *Collector{
		"one": func() *Collector { return must(NewFinder(uuid.Max.String())) }, "all": NewCollector,
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				play(b, collector(), log, playback.Options{}, nil)
			}
		})
	}
}
