package wire

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/bin"
	"github.com/gasmirror/gasmirror/internal/engine/level"
	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// levelledGame has so many scenes, each with a small level of its own.
func levelledGame(t testing.TB, scenes int) *gas.Rules {
	files, text := fstest.MapFS{}, "version: 1\nunits: {Hero: {}}\nfirstScene: S0\nscenes:\n"
	for i := range scenes {
		text += fmt.Sprintf("  S%d: {path: S%[1]d.unity, ground: %[1]d.obj}\n", i)
		files[fmt.Sprintf("%d.obj", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "v -9 0 -9\nv 0 0 %d\nv 9 0 -9\nf 1 2 3\n", 9+i)}
	}
	files["game.yaml"] = &fstest.MapFile{Data: []byte(text)}
	game, err := ruleset.Load(files)
	require.NoError(t, err)
	return game.Rules
}

// welcomed returns a seat that has had the rules, and has yet to ask for their levels.
func welcomed(t testing.TB, game *gas.Rules, packs Packs) (*table, *seat) {
	b := newTable(t, game, 1)
	b.replicator.Levels = packs
	s := b.sit()
	b.run(1)
	return b, s
}

func fetchBody(visit uint64, skip int, hashes ...level.Hash) []byte {
	var w bin.Coder
	(&fetch{visit: visit, hashes: hashes, skip: skip}).code(&w)
	return w.Bytes()
}

func TestManyLevelsComeInSeveralFetches(t *testing.T) {
	game := levelledGame(t, maxFetched+1)
	b, s := welcomed(t, game, PackLevels(game))
	s.down.limit = 20
	b.run(3)
	assert.Len(t, s.up.bodies(idFetch), 3)
	assert.True(t, s.Predictor().Confirmed().Entity(s.entity).Exists())
	b.audit()
}

func TestAClientMayAskOnlyForTheGamesLevelsAndOnce(t *testing.T) {
	game := levelledGame(t, 2)
	packs, hashes := PackLevels(game), (*rules.Sealed)(game).LevelHashes()
	first := message{idFetch, fetchBody(0, 0, hashes[0])}
	for want, messages := range map[string][]message{
		"the game does not have": {{idFetch, fetchBody(0, 0, level.Hash{1})}},
		"twice":                  {{idFetch, fetchBody(0, 0, hashes[0], hashes[0])}},
		"before it had those":    {first, {idFetch, fetchBody(0, 0, hashes[1])}},
		"past its end":           {{idFetch, fetchBody(0, len(packs[hashes[0]]), hashes[0])}},
		"said that it has all":   {{idFetch, fetchBody(0, 0)}, first},
		"more of its levels":     {first, {idTaken, []byte{0, 0}}},
		"malformed fetch":        {{idFetch, []byte{0, 1}}},
		"malformed taken":        {{idTaken, nil}},
	} {
		_, s := welcomed(t, game, packs)
		var err error
		for _, m := range messages {
			require.NoError(t, err, want)
			err = s.peer.Receive(m.id, m.body)
		}
		assert.ErrorContains(t, err, want)
	}

	b, s := welcomed(t, game, packs)
	require.NoError(t, s.peer.Receive(idFetch, fetchBody(7, 0, level.Hash{1})), "that was for another room")
	b.run(1)
	assert.ErrorContains(t, s.peer.Receive(first.id, first.body), "twice", "though it has been sent")
}

func TestAClientChecksSizeAndHashBeforeItDecodes(t *testing.T) {
	game := levelledGame(t, 1)
	l := (*rules.Sealed)(game).Levels()[0]
	good := pack(l.Encoded())
	_, head := binary.Uvarint(good)
	sized := func(size int) []byte { return append(binary.AppendUvarint(nil, uint64(size)), good[head:]...) }
	for _, c := range []struct {
		want   string
		packed []byte
	}{
		{"states no size", sized(level.MaxEncoded + 1)},
		{"its stated", sized(len(l.Encoded()) - 1)},
		{"its stated", sized(len(l.Encoded()) + 1)},
		{"does not inflate", good[:len(good)/2]},
		{"does not match its hash", pack(bytes.Repeat([]byte{1}, len(l.Encoded())))},
	} {
		_, s := welcomed(t, game, nil)
		require.NoError(t, s.Flush(&s.up))
		assert.ErrorContains(t, s.Receive(idLevel, slices.Concat([]byte{0, 1}, c.packed)), c.want)
	}

	_, s := welcomed(t, game, nil)
	assert.ErrorContains(t, s.Receive(idLevel, []byte{0, 0, 1}), "not expected now", "it has not asked")
	require.NoError(t, s.Flush(&s.up))
	s.download.partial = make([]byte, maxPack)
	assert.ErrorContains(t, s.Receive(idLevel, []byte{0, 0, 1}), "over the limit")
}

// FuzzUpload holds that, whatever a client says, it is sent no more than the game's levels.
func FuzzUpload(f *testing.F) {
	game := levelledGame(f, 2)
	packs, hashes := PackLevels(game), (*rules.Sealed)(game).LevelHashes()
	f.Add(fetchBody(0, 3, hashes...), []byte{0, 4}, fetchBody(0, 0))
	f.Add(fetchBody(0, 0, hashes[0]), []byte{1, 0}, fetchBody(0, 0, hashes[1]))
	f.Fuzz(func(t *testing.T, first, taken, second []byte) {
		_, s := welcomed(t, game, packs)
		for _, m := range []message{{idFetch, first}, {idTaken, taken}, {idFetch, second}} {
			if s.peer.Receive(m.id, m.body) != nil {
				break
			}
			require.NoError(t, s.peer.FlushSnapshots(&s.down))
		}
		require.LessOrEqual(t, len(s.down.bodies(idLevel)), len(packs))
	})
}

// FuzzDownload holds that a client predicts with no level but the game's.
func FuzzDownload(f *testing.F) {
	game := levelledGame(f, 1)
	want := (*rules.Sealed)(game).Levels()[0].Encoded()
	packed := pack(want)
	f.Add(slices.Concat([]byte{9, 0}, packed[:5]), slices.Concat([]byte{0, 1}, packed[5:]))
	f.Fuzz(func(t *testing.T, first, second []byte) {
		_, s := welcomed(t, game, nil)
		require.NoError(t, s.Flush(&s.up))
		if s.Receive(idLevel, first) == nil && s.Receive(idLevel, second) == nil && s.Predictor() != nil {
			require.Equal(t, want, (*rules.Sealed)(s.Predictor().View().Rules()).Levels()[0].Encoded())
		}
	})
}
