package behaviour_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	b "github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// Go initializes the second SyncVar first, because the first waits for its codec.
var (
	shuffled  = b.NewType("Lab.Shuffled")
	_         = b.SyncVar(shuffled, lateCodec)
	_         = b.SyncVar(shuffled, b.Int)
	lateCodec = b.Array(b.Int)
)

// The same for each kind of collection.
var (
	lateList, lateDictionary, lateSet = b.NewType("Lab.List"), b.NewType("Lab.Dictionary"), b.NewType("Lab.Set")

	_        = b.SyncList(lateList, lateTeam)
	_        = b.SyncList(lateList, b.Int)
	_        = b.SyncDictionary(lateDictionary, lateTeam, b.Int)
	_        = b.SyncDictionary(lateDictionary, b.Int, b.Int)
	_        = b.SyncSet(lateSet, lateTeam)
	_        = b.SyncSet(lateSet, b.Int)
	lateTeam = b.Enum[team]("Lab.Team")
)

// collidingName returns a name whose hash is want.
func collidingName(want uint16, hash func(name string) uint16) string {
	for i := 0; ; i++ {
		if name := "N" + strconv.Itoa(i); hash(name) == want {
			return name
		}
	}
}

func TestCheck(t *testing.T) {
	for _, good := range append([]*b.Type{heir}, prefabs[playerAsset]...) {
		require.NoError(t, good.Check())
	}
	for _, bad := range []*b.Type{shuffled, lateList, lateDictionary, lateSet} {
		require.ErrorContains(t, bad.Check(), "move the variables that it uses above it")
		require.ErrorContains(t, bad.Check(), "at type_test.go:")
	}
	require.ErrorContains(t, b.NewType("").Check(), "no name")

	for fault, declare := range map[string]func(base, derived *b.Type){
		"65 SyncVars": func(base, derived *b.Type) {
			b.SyncVar(derived, b.Int)
			for range 64 {
				b.SyncVar(base, b.Int)
			}
		},
		"65 collections": func(base, _ *b.Type) {
			for range 65 {
				b.SyncSet(base, b.Int)
			}
		},
		"only property":  func(base, derived *b.Type) { b.Custom(base, b.Int); b.SyncVar(derived, b.Int) },
		"needs a Custom": func(base, _ *b.Type) { b.SyncVar(base, b.Int).Delta(nil, nil) },
		"at least 1":     func(base, _ *b.Type) { b.SyncList(base, b.Int).Limit(0) },
		"condition 9":    func(base, _ *b.Type) { b.SyncVar(base, b.Int).Only(9) },
		"another kind":   func(base, _ *b.Type) { b.Command(base, "Cmd", b.None, b.ExcludeOwner) },
		"the same hash":  func(base, _ *b.Type) { b.Command(base, "Cmd", b.None); b.ClientRPC(base, "Cmd", b.None) },
	} {
		base := b.NewType("A")
		derived := base.Derive("B")
		declare(base, derived)
		require.ErrorContains(t, derived.Check(), fault)
	}
}

func TestHashesClashOnlyWithinOneRelease(t *testing.T) {
	releases := []mirrorproto.Version{mirrorproto.V96_0_1, mirrorproto.V96_11_0}
	for _, firsts := range releases {
		for _, seconds := range releases {
			base := b.NewType("A")
			derived := base.Derive("B")
			first := b.Command(base, "Cmd", b.None).Function()
			hash := first.Hash(firsts)
			name := collidingName(hash, func(name string) uint16 { return seconds.FunctionHash("System.Void B::" + name + "()") })
			second := b.Command(derived, name, b.None).Function()
			require.NoError(t, derived.Check())
			for _, served := range releases {
				if served == firsts && served == seconds {
					require.ErrorContains(t, derived.CheckIn(served), "A.Cmd and B."+name+" have the same hash")
					continue
				}
				require.NoError(t, derived.CheckIn(served))
				require.Same(t, first, derived.FunctionIn(served, first.Hash(served)))
				require.Same(t, second, derived.FunctionIn(served, second.Hash(served)))
			}
		}
	}
}

func TestMisusePanicsInWords(t *testing.T) {
	o := newObject(dog)
	require.PanicsWithValue(t, "behaviour: the object has no Demo.Stats component", func() { health.Get(o) })
	require.PanicsWithValue(t, "behaviour: Demo.Animal is already in use, so its declaration cannot change", func() { b.SyncVar(animal, b.Int) })
	require.PanicsWithValue(t, "behaviour: a SyncVar of A has a codec without Write or Read", func() { b.SyncVar(b.NewType("A"), b.Codec[int]{}) })
	require.PanicsWithValue(t, "behaviour: message M has an option other than Unreliable", func() { b.Message("M", b.None, b.WithSender) })
	raw := b.Message("M", b.Codec[string]{Write: (*writer).Text, Read: (*reader).Text})
	require.PanicsWithValue(t, "behaviour: cannot encode this string: string is not valid UTF-8", func() { raw.With("\xff") })
}

func TestFunctionsByMirrorsHashes(t *testing.T) {
	for version, dir := range map[mirrorproto.Version]string{mirrorproto.V96_11_0: "", mirrorproto.V96_0_1: "v96.0.1"} {
		var file struct {
			Cases []struct {
				Kind, Text string
				ID         uint16
			}
		}
		require.NoError(t, json.Unmarshal(must(os.ReadFile(filepath.Join("..", "..", "testdata", "mirror", dir, "hashes.json"))), &file))
		found := 0
		for _, c := range file.Cases {
			if !strings.HasPrefix(c.Text, "System.Void Demo.") {
				continue
			}
			holder := stats
			if strings.Contains(c.Text, "Animal") {
				holder = dog
			}
			f := holder.Function(c.ID)
			require.NotNil(t, f, c.Text)
			require.Contains(t, c.Text, f.Type().Name()+"::"+f.Name()+"(")
			require.Equal(t, c.ID, f.Hash(version))
			require.Equal(t, c.Kind == "command", f.Kind() == b.KindCommand)
			found++
		}
		require.Equal(t, 12, found)
	}
	require.Nil(t, stats.Function(cmdFeed.Function().Hash(mirrorproto.V96_11_0)))
	require.True(t, cmdSay.Function().NeedsAuthority() && rpcOthers.Function().SkipsOwner())
}
