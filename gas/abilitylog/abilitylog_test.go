package abilitylog_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/attributes"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/abilitylog"
)

const duelPath = "../../testdata/logs/duel-r1.gaslog"

func read(t *testing.T, path string) []byte {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

func open(t *testing.T, data []byte, options abilitylog.Options) *abilitylog.Log {
	match, err := abilitylog.Open(bytes.NewReader(data), options)
	require.NoError(t, err)
	return match
}

func TestEachTickComesOnce(t *testing.T) {
	match := open(t, read(t, path), abilitylog.Options{From: 500})
	require.Equal(t, "Moba", match.Header().Game)
	require.Equal(t, 30, match.Header().Rules.TickRate())
	next, gaps := gas.Tick(500), 0
	for frame, err := range match.Frames() {
		require.NoError(t, err)
		if frame.Gap {
			next, gaps = 749, gaps+1
			require.Empty(t, frame.Events)
		}
		require.Equal(t, []gas.Tick{next, next}, []gas.Tick{frame.Tick, frame.View.Tick()})
		next++
	}
	require.Equal(t, []int{1201, 1}, []int{int(next), gaps})
	require.Equal(t, map[gas.EntityID]string{4: "<b>nörth</b>", 5: "east", 6: "south"}, match.Players())
	require.False(t, match.Torn())
}

func TestReadingGoesOnWhereItBrokeOff(t *testing.T) {
	match := open(t, read(t, path), abilitylog.Options{})
	for want := range gas.Tick(3) {
		for frame := range match.Frames() {
			require.Equal(t, want, frame.Tick)
			break
		}
	}
}

func TestDamageIsAnErrorAndATornEndIsNot(t *testing.T) {
	data := read(t, path)
	last := func(match *abilitylog.Log) (err error) {
		for _, failure := range match.Frames() {
			err = failure
		}
		return err
	}
	torn := open(t, data[:len(data)/2], abilitylog.Options{})
	require.NoError(t, last(torn))
	require.True(t, torn.Torn())

	data[len(data)/2] ^= 1
	require.ErrorContains(t, last(open(t, data, abilitylog.Options{})), "damaged at byte")

	_, err := abilitylog.Open(strings.NewReader("this is some other file altogether"), abilitylog.Options{})
	require.Error(t, err)
}

func TestAGameWithGoCode(t *testing.T) {
	data := read(t, duelPath)
	_, err := abilitylog.Open(bytes.NewReader(data), abilitylog.Options{})
	require.ErrorContains(t, err, `Go calculation "Power"`)

	for frame, err := range open(t, data, abilitylog.Options{WithoutExtensions: true, From: 2}).Frames() {
		require.NoError(t, err)
		require.True(t, frame.Recomputed)
		require.Equal(t, attributes.FromInt(9980), frame.View.Entity(2).Current("Health"))
		break
	}

	result, err := abilitylog.Verify(t.Context(), bytes.NewReader(data), gas.Extensions{
		Calculations: map[string]func(*gas.Context) attributes.Value{"Power": func(*gas.Context) attributes.Value { return 0 }},
		Abilities:    map[string]gas.CustomAbility{"Counted": {}},
	})
	require.NoError(t, err)
	require.Equal(t, `tick 2, "left" (entity 1), remembered value "zaps": recorded 1, replayed absent`, result.Difference.String())
}
