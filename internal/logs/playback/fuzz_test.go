package playback

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
)

// contents returns a log's head, and all its records as one chunk.
func contents(log []byte) (head, records []byte) {
	r := must(logfile.NewReader(bytes.NewReader(log)))
	head = bytes.Clone(r.Head())
	for chunk, err := r.Next(); err == nil; chunk, err = r.Next() {
		records = append(records, chunk.Body...)
	}
	return head, records
}

// FuzzPlay works behind the checksums, which would turn nearly every change away.
func FuzzPlay(f *testing.F) {
	m := newMatch(f)
	m.play(60)
	walk, walkers := newYard(f, "Walker", 2)
	walk.stroll(rand.New(rand.NewPCG(1, 1)), walkers, 10, 90)
	for _, log := range [][]byte{m.end(), walk.end(), duelLog(f, 1, "Zap", "Ignite", "Throw", "Gamble")} {
		head, records := contents(log)
		f.Add(head, records)
	}
	other := parse(duel, shuffle...).Rules
	f.Fuzz(func(t *testing.T, head, records []byte) {
		var log bytes.Buffer
		w := logfile.NewWriter(&log, head, 1)
		w.Append(0, true, records)
		w.Close()
		for _, options := range []Options{{WithoutExtensions: true}, {Extensions: usual, Rules: other}} {
			p, err := Open(bytes.NewReader(log.Bytes()), options)
			for frames := 0; err == nil; frames++ {
				require.LessOrEqual(t, frames, len(records), "each frame takes a record")
				var frame *Frame
				if frame, err = p.Next(); err == nil {
					outcomeOf(frame.World) // whatever is handed out must be fit to use
				}
			}
		}
	})
}

func TestRulesThatWouldNeverFinishATickAreCutShort(t *testing.T) {
	honest := sealed(parse(duel))
	tables := must(rules.Decode(must(rules.Encode(honest.Full()))))
	dice := tables.EffectByName["Dice"]
	tables.Effects[dice].Modifiers, tables.Effects[dice].OnApply = nil, slices.Repeat([]rules.ActionID{rules.ActionID(dice)}, 8)
	result, err := Verify(t.Context(), bytes.NewReader(restate(duelLog(t, 1, "Gamble"), must(rules.Seal(tables)))), VerifyOptions{Extensions: usual})
	require.NoError(t, err)
	require.NotNil(t, result.Difference, "the dice no longer do what the log says")
}

func TestInputsThatWouldNeverFinishATick(t *testing.T) {
	tables := must(rules.Decode(must(rules.Encode(sealed(parse(duel)).Full()))))
	dice := tables.EffectByName["Dice"]
	tables.Effects[dice].Modifiers, tables.Effects[dice].OnApply = nil, slices.Repeat([]rules.ActionID{rules.ActionID(dice)}, 8)
	w := must(newWorld(must(rules.Seal(tables)), usual))
	w.Queue(&core.Input{Kind: core.InputSpawn, Subject: left})
	for range 1000 {
		w.Queue(&core.Input{Kind: core.InputApply, Subject: left, Def: int32(dice)})
	}
	require.PanicsWithValue(t, "it takes more work than any room could do in a tick", func() { step(w) })
}

func TestTimeCannotJumpWithoutAGap(t *testing.T) {
	src := must(logfile.NewReader(bytes.NewReader(duelLog(t, 40, "Zap"))))
	var log bytes.Buffer
	w := logfile.NewWriter(&log, src.Head(), 1)
	for chunk, err := src.Next(); err == nil; chunk, err = src.Next() {
		if chunk.Kind == logfile.Key {
			w.Append(chunk.First, true, chunk.Body)
		}
	}
	w.Close()
	_, err := Verify(t.Context(), &log, VerifyOptions{Extensions: usual})
	require.ErrorContains(t, err, "tick 300: the ticks since")
}
