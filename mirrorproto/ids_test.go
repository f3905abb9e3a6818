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
