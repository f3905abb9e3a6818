package mirrorproto_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

func TestHashVectors(t *testing.T) {
	type hashCase struct {
		Name, Kind, Text string
		Hash32           uint32
		Hash16, ID       uint16
		Hex              hexBytes
	}
	for version, file := range map[mp.Version]string{mp.V96_11_0: "hashes.json", mp.V96_0_1: "v96.0.1/hashes.json"} {
		for _, c := range loadCases[hashCase](t, file) {
			t.Run(version.String()+"/"+c.Name, func(t *testing.T) {
				// The low half, and the two halves folded, give the whole hash.
				require.Equal(t, uint16(c.Hash32), mp.V96_0_1.FunctionHash(c.Text))
				require.Equal(t, uint16(c.Hash32^c.Hash32>>16), mp.MessageID(c.Text))
				switch c.Kind {
				case "string":
					require.Equal(t, c.Hash16, mp.MessageID(c.Text))
					return
				case "message":
					require.Equal(t, c.ID, mp.MessageID(c.Text))
				case "command", "rpc":
					require.Equal(t, c.ID, version.FunctionHash(c.Text))
				default:
					t.Fatalf("unknown kind %q", c.Kind)
				}
				checkBothWays(t, "ushort", c.ID, c.Hex)
			})
		}
	}
}

func TestParseVersion(t *testing.T) {
	for text, want := range map[string]mp.Version{"v96.11.0": mp.V96_11_0, "v96.0.1": mp.V96_0_1} {
		require.Equal(t, text, want.String())
		require.Equal(t, want, must(mp.ParseVersion(text)))
		require.Equal(t, want, must(mp.ParseVersion(text[1:])))
	}
	_, err := mp.ParseVersion("v89.8.0")
	require.EqualError(t, err, `unknown Mirror version "v89.8.0": use v96.11.0 or v96.0.1`)
	require.Equal(t, "Version(9)", mp.Version(9).String())
}
