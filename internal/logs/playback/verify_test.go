package playback

import (
	"bytes"
	"context"
	"reflect"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/engine/codec"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/logs/record"
)

func TestAMatchVerifies(t *testing.T) {
	log := newMatch(t).story()
	for _, each := range []bool{false, true} {
		result, err := Verify(t.Context(), bytes.NewReader(log), VerifyOptions{EachKeyframe: each})
		require.NoError(t, err)
		require.Nil(t, result.Difference)
		require.Equal(t, []int{0, 1200, 1200, 1}, []int{int(result.First), int(result.Last), result.Ticks + int(result.LostTicks), result.Gaps})
		require.GreaterOrEqual(t, result.Keyframes, 5)
	}
}

func TestAFallAndAShotThatLostItsTargetVerify(t *testing.T) {
	game := parse(duel, "Throw: {target: direction", "Throw: {target: entity", "speed: 10,", "speed: 10, homing: true,", "Health: 50", "Health: 1")
	r := newDuel(t, game, usual, record.Revision)
	high := gas.Vec{Y: attributes.FromInt(20)}
	imp := must(r.Spawn(gas.Spawn{Unit: "Imp", Position: high}))
	require.NoError(t, r.Claim(imp, high, gas.Vec{}))
	must(r.Activate(left, "Throw", gas.Target{Entity: imp}))
	r.run(5)
	must(r.Activate(left, "Gamble", gas.Target{Entity: imp}))
	r.run(5)
	require.True(t, r.engine.Objects[0].TargetLost)
	require.NotZero(t, r.engine.Entity(imp).Private.Air.Since)
	require.Nil(t, verify(t, r.end(), usual).Difference)
}

func TestVerifyStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := Verify(ctx, bytes.NewReader(duelLog(t, 90, "Zap")), VerifyOptions{Extensions: usual})
	require.ErrorIs(t, err, context.Canceled)
	require.Less(t, result.Ticks, 5)
}

func TestChangedGoCodeIsNamed(t *testing.T) {
	calls := int64(0)
	forgetful := func(*gas.Context) attributes.Value { calls++; return attributes.FromInt(20 + calls/3) }
	commit := func(act func(*gas.Activation) error) gas.Extensions {
		return code(power(20), gas.CustomAbility{Commit: func(a *gas.Activation) { require.NoError(t, act(a)) }})
	}
	log := duelLog(t, 4, "Zap")
	for name, c := range map[string]struct {
		x    gas.Extensions
		want Difference
	}{
		"a calculation":                 {code(power(25), gas.CustomAbility{}), Difference{2, right, "right", "Health", "9980", "9975"}},
		"one that is not deterministic": {code(forgetful, gas.CustomAbility{}), Difference{22, right, "right", "Health", "9940", "9939"}},
		"a check": {
			code(power(20), gas.CustomAbility{Check: func(*gas.Context) bool { return false }}),
			Difference{2, left, "left", "verdict on Zap", "accepted", "refused (Declined)"},
		},
		"hidden state": {
			commit(func(a *gas.Activation) error { return a.Remember(right, "marks", attributes.One) }),
			Difference{2, right, "right", `remembered value "marks"`, "absent", "1"},
		},
		"another effect": {
			commit(func(a *gas.Activation) error { return a.Apply(gas.Application{Effect: "Burn", Target: left}) }),
			Difference{2, left, "left", "effect Burn", "absent", "present"},
		},
		"a jump": {
			commit(func(a *gas.Activation) error { return a.Teleport(left, gas.Vec{X: attributes.One / 2}) }),
			Difference{2, left, "left", "position", "(0, 0, 0)", "(0.5, 0, 0)"},
		},
	} {
		result := verify(t, log, c.x)
		require.Equal(t, &c.want, result.Difference, name)
		require.EqualValues(t, c.want.Tick-1, result.Ticks, name)
	}
	require.Equal(t, `tick 2, "right" (entity 2), Health: recorded 9980, replayed 9975`,
		verify(t, log, code(power(25), gas.CustomAbility{})).Difference.String())
}

// The room runs other numbers than its header states, as if its engine did.
func TestAnotherResultIsNamed(t *testing.T) {
	for _, c := range []struct {
		from, to string
		want     Difference
	}{
		{"[2s, 3s]", "[3s, 3s]", Difference{2, right, "right", "effect Burn: end", "tick 92", "tick 62"}},
		{"speed: 10, range: 30", "speed: 15, range: 45", Difference{13, left, "left", "projectile Bolt: position", "(0, 0, 0.5)", "(0, 0, 0.3333)"}},
	} {
		r := newDuel(t, parse(duel, c.from, c.to), usual, record.Revision).rounds(1, "Ignite", "Throw")
		log := restate(r.end(), sealed(parse(duel)))
		require.Equal(t, &c.want, verify(t, log, usual).Difference)
	}
}

func TestStateChangedBehindTheLogsBack(t *testing.T) {
	r := newDuel(t, parse(duel), usual, record.Revision)
	r.run(100)
	r.engine.Entity(right).Private.Allowance = attributes.One
	r.run(300)
	log := r.end()
	require.Equal(t, &Difference{120, right, "right", "walking allowance", "1", "0"}, verify(t, log, usual).Difference)

	differences := 0
	p := play(t, log, Options{Extensions: usual}, func(_ *Player, f *Frame) {
		if f.Difference != nil {
			differences++
		}
	})
	require.Equal(t, 1, differences, "it goes on from the recorded state")
	require.Contains(t, p.Caveat(), "does not run as recorded (first at tick 120")
}

// Whatever byte of a tick is changed, under valid checksums, the log either fails or still tells the same story.
func TestTamperingIsNoticed(t *testing.T) {
	log := duelLog(t, 1, "Zap", "Ignite", "Throw")
	story := func(log []byte) (states [][]byte) {
		r := must(record.NewReader(bytes.NewReader(log), nil))
		for e, err := r.Next(); err == nil; e, err = r.Next() {
			if e.Kind == record.Step {
				w := *r.World()
				w.LastEntity, w.LastSeq = right, 0 // these are inputs, so a log may skip some
				states = append(states, must(codec.Save(nil, &w)))
			}
		}
		return states
	}
	truth, fields := story(log), map[string]bool{}
	for at, more := 0, true; more; at++ {
		rest := at
		tampered := rewrite(log, nil, func(chunk logfile.Chunk) []byte {
			if rest >= 0 && rest < len(chunk.Body) {
				chunk.Body[rest] ^= 4
			}
			rest -= len(chunk.Body)
			return chunk.Body
		})
		more = rest < 0
		switch result, err := Verify(t.Context(), bytes.NewReader(tampered), VerifyOptions{Extensions: usual}); {
		case err != nil:
			require.NotContains(t, err.Error(), "cannot be run again", "byte %d panics", at)
		case result.Difference != nil:
			fields[result.Difference.Field] = true
			require.NotEqual(t, result.Difference.Recorded, result.Difference.Replayed, "byte %d", at)
		case result.Ticks == len(truth):
			require.True(t, reflect.DeepEqual(truth, story(tampered)), "byte %d", at)
		}
	}
	require.Subset(t, fields, []string{"Health", "Mana", "checksum", "verdict on Zap", "projectile Bolt: position"})
}
