package stock_test

import (
	"encoding/binary"
	"encoding/hex"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/testkit/stock"
)

const roomPlayer = 4001

func TestTheModelFollowsMirrorsOwnClients(t *testing.T) {
	for _, name := range []string{"players", "scenes", "room"} {
		story, err := stock.ReadStory("../../../testdata/mirror/" + name + ".json")
		require.NoError(t, err)
		clients, marked := map[string]*stock.Client{}, false
		for _, step := range story.Steps {
			marked = marked || strings.Contains(step.Action, "DontDestroyOnLoad")
			states, err := step.Clients()
			require.NoError(t, err)
			require.NotEmpty(t, states)
			for peer, want := range states {
				if clients[peer] == nil {
					survives := func(asset uint32) bool { return marked || asset == roomPlayer }
					clients[peer] = &stock.Client{SceneObjects: story.SceneObjects(), Survives: survives}
					if story.Scenes == nil {
						clients[peer].Scenes = want.Scenes
					}
				}
				c := clients[peer]
				c.Logs = nil
				for _, m := range step.Messages {
					if raw, _ := hex.DecodeString(m.Hex); m.To == peer && len(raw) >= 2 {
						c.Take(binary.LittleEndian.Uint16(raw), raw[2:])
					}
				}
				c.Frame(0)
				where := name + "/" + step.Name + "/" + peer
				require.Equal(t, want, c.State(), where)
				// What its own code calls is no message's doing.
				complaints := slices.DeleteFunc(step.Logs[peer], func(log string) bool { return strings.Contains(log, "NetworkClient.AddPlayer") })
				require.Equal(t, len(complaints) > 0, len(c.Logs) > 0, "%s: %v", where, c.Logs)
			}
		}
	}
}
