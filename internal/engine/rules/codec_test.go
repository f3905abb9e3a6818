package rules_test

import (
	"encoding/binary"
	"os"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// games returns two that use every feature between them.
func games(t testing.TB) (list []*rules.Sealed) {
	for _, path := range []string{"../../../gas/testdata/everything.yaml", "../../../gas/ruleset/testdata/everything.yaml"} {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		game, err := ruleset.Parse(string(text))
		require.NoError(t, err)
		list = append(list, (*rules.Sealed)(game.Rules))
	}
	return list
}

func encode(t testing.TB, r *rules.Rules) []byte {
	data, err := rules.Encode(r)
	require.NoError(t, err)
	return data
}

// smallest has n of each kind of entry, each as short as the format allows.
func smallest(n int) *rules.Rules {
	r := rules.New()
	r.TickRate = 30
	r.Attributes, r.Effects, r.Units = make([]rules.Attribute, min(n, 2)), make([]rules.Effect, n), make([]rules.Unit, n)
	r.Actions = make([]rules.Action, n)
	r.Abilities = slices.Repeat([]rules.Ability{{Custom: rules.None}}, n)
	r.Objects = slices.Repeat([]rules.Object{{Lifetime: 1, MaxHits: 1}}, n)
	return r
}

func TestRoundTrip(t *testing.T) {
	for _, game := range games(t) {
		for _, want := range []*rules.Rules{game.Full(), game.Client()} {
			data := encode(t, want)
			got, err := rules.Decode(data)
			require.NoError(t, err)
			assert.Equal(t, want, got)
			for n := range data {
				_, err := rules.Decode(data[:n])
				require.Error(t, err, "cut at %d", n)
			}
			_, err = rules.Decode(append(data, 0))
			assert.ErrorContains(t, err, "left over")
		}
		assert.Equal(t, game.ClientHash(), rules.HashOf(encode(t, game.Client())))
		assert.NotEqual(t, game.FullHash(), game.ClientHash())
	}
}

func TestTheShortestEntriesDecode(t *testing.T) {
	for name, grow := range map[string]func(r *rules.Rules){
		"attributes": func(r *rules.Rules) { r.Attributes = make([]rules.Attribute, rules.MaxAttributes) },
		"effects":    func(r *rules.Rules) { r.Effects, r.Actions = smallest(500).Effects, smallest(500).Actions },
		"abilities":  func(r *rules.Rules) { r.Abilities = smallest(500).Abilities },
		"objects":    func(r *rules.Rules) { r.Objects = smallest(500).Objects },
		"units":      func(r *rules.Rules) { r.Units = smallest(500).Units },
		"actions":    func(r *rules.Rules) { r.Actions = smallest(500).Actions },
	} {
		r := smallest(1)
		grow(r)
		_, err := rules.Decode(encode(t, r))
		assert.NoError(t, err, name)
	}
}

func TestBadRules(t *testing.T) {
	duration := func(p ...rules.Instr) func(*rules.Rules) {
		return func(r *rules.Rules) { r.Effects[0].Duration = p }
	}
	level := rules.Instr{Op: rules.OpLevel}
	for want, spoil := range map[string]func(*rules.Rules){
		"0 is outside 1 to 240":  func(r *rules.Rules) { r.TickRate = 0 },
		"7 is outside 0 to 1":    func(r *rules.Rules) { r.Actions[0].Effect = 7 },
		"built-in entry":         func(r *rules.Rules) { r.Teams = nil },
		"level table is empty":   func(r *rules.Rules) { r.Tables = [][]rules.Value{nil} },
		"bounded by itself":      func(r *rules.Rules) { r.Attributes[0].MaxOf = []rules.AttrID{0} },
		"over the limit of 1024": func(r *rules.Rules) { r.Attributes = make([]rules.Attribute, rules.MaxAttributes+1) },
		"lacks an operand":       duration(level, rules.Instr{Op: rules.OpAdd}),
		"more than one value":    duration(level, level),
		"nested too deeply":      duration(slices.Repeat([]rules.Instr{level}, rules.MaxDepth+1)...),
		"more than 128 deep": func(r *rules.Rules) {
			for range 128 {
				r.Tags = append(r.Tags, rules.Tag{Parent: rules.TagID(len(r.Tags) - 1)})
			}
		},
	} {
		r := smallest(2)
		spoil(r)
		_, err := rules.Seal(r)
		assert.ErrorContains(t, err, want)
	}
	_, err := rules.Decode([]byte{3})
	assert.ErrorContains(t, err, "version 3")
	_, err = rules.Decode(make([]byte, rules.MaxEncoded+1))
	assert.ErrorContains(t, err, "over the limit")
}

func TestTablesAreNotAllocatedOnAPromise(t *testing.T) {
	const claimed = 60000
	data := encode(t, smallest(0))
	data = data[:len(data)-8] // back to just after the number of attributes
	for range 5 {
		data = binary.AppendUvarint(data, claimed)
	}
	data = append(data, make([]byte, claimed)...)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := rules.Decode(data)
	runtime.ReadMemStats(&after)
	assert.ErrorContains(t, err, "too short for its tables")
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(10*len(data)))
}

func TestLinkingGivesUpOnQuadraticRules(t *testing.T) {
	r := smallest(1)
	r.Effects[0].OnApply = make([]rules.ActionID, 10000)
	r.Abilities = slices.Repeat([]rules.Ability{{Custom: rules.None, OnCommit: []rules.ActionID{0}}}, 1000)
	_, err := rules.Decode(encode(t, r))
	assert.ErrorContains(t, err, "lead to too many effects")
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, smallest(1)))
	for _, game := range games(f) {
		f.Add(encode(f, game.Full()))
		f.Add(game.EncodedClient())
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := rules.Decode(data)
		if err != nil {
			return
		}
		canonical := encode(t, r)
		again, err := rules.Decode(canonical)
		require.NoError(t, err)
		require.Equal(t, canonical, encode(t, again))
	})
}
