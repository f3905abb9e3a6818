package mirrorproto_test

import (
	"io"
	"reflect"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	mp "github.com/gasmirror/gasmirror/mirrorproto"
)

type messageCase struct {
	Name, Type string
	ID         uint16
	Fields     map[string]any
	Hex        hexBytes
}

type builtIn interface {
	mp.Message
	Decode(body []byte) error
}

// builtIn returns the message that the case describes, or nil for a game's own.
func (c messageCase) builtIn() builtIn {
	f := c.Fields
	netID := func() uint32 { return integer[uint32](f["netId"]) }
	payload := blob(f["payload"])
	switch c.Type {
	case "Mirror.ReadyMessage":
		return &mp.Ready{}
	case "Mirror.NotReadyMessage":
		return &mp.NotReady{}
	case "Mirror.AddPlayerMessage":
		return &mp.AddPlayer{}
	case "Mirror.ObjectSpawnStartedMessage":
		return &mp.ObjectSpawnStarted{}
	case "Mirror.ObjectSpawnFinishedMessage":
		return &mp.ObjectSpawnFinished{}
	case "Mirror.SceneMessage":
		return &mp.Scene{Name: f["sceneName"].(string), Operation: integer[mp.SceneOperation](f["sceneOperation"]),
			CustomHandling: f["customHandling"].(bool)}
	case "Mirror.SpawnMessage":
		return &mp.Spawn{NetID: netID(), Flags: integer[mp.SpawnFlags](f["spawnFlags"]),
			SceneID: integer[uint64](f["sceneId"]), AssetID: integer[uint32](f["assetId"]),
			Position: vector3(f["position"]), Rotation: quaternion(f["rotation"]), Scale: vector3(f["scale"]),
			State: payload}
	case "Mirror.ChangeOwnerMessage":
		return &mp.ChangeOwner{NetID: netID(), Flags: integer[mp.SpawnFlags](f["spawnFlags"])}
	case "Mirror.ObjectDestroyMessage":
		return &mp.ObjectDestroy{NetID: netID()}
	case "Mirror.ObjectHideMessage":
		return &mp.ObjectHide{NetID: netID()}
	case "Mirror.EntityStateMessage":
		return &mp.EntityState{NetID: netID(), State: payload}
	case "Mirror.EntityStateMessageUnreliableBaseline":
		return &mp.UnreliableBaseline{BaselineTick: integer[uint8](f["baselineTick"]), NetID: netID(), State: payload}
	case "Mirror.EntityStateMessageUnreliableDelta":
		return &mp.UnreliableDelta{BaselineTick: integer[uint8](f["baselineTick"]), NetID: netID(), State: payload}
	case "Mirror.CommandMessage":
		return &mp.Command{NetID: netID(), Component: integer[uint8](f["componentIndex"]),
			Function: integer[uint16](f["functionHash"]), Args: payload}
	case "Mirror.RpcMessage":
		return &mp.RPC{NetID: netID(), Component: integer[uint8](f["componentIndex"]),
			Function: integer[uint16](f["functionHash"]), Args: payload}
	case "Mirror.TimeSnapshotMessage":
		if len(f) == 0 {
			return &mp.TimeSnapshot{Empty: true}
		}
		return &mp.TimeSnapshot{ScaledTime: f64(f["scaledTime"])}
	case "Mirror.NetworkPingMessage":
		return &mp.Ping{LocalTime: f64(f["localTime"]), PredictedTime: f64(f["predictedTimeAdjusted"])}
	case "Mirror.NetworkPongMessage":
		return &mp.Pong{LocalTime: f64(f["localTime"]), ErrorUnadjusted: f64(f["predictionErrorUnadjusted"]),
			ErrorAdjusted: f64(f["predictionErrorAdjusted"])}
	}
	return nil
}

func messageCases(t testing.TB) []messageCase {
	return append(loadCases[messageCase](t, "messages.json"), loadCases[messageCase](t, "v96.0.1/messages.json")...)
}

func blank(like builtIn) builtIn {
	return reflect.New(reflect.TypeOf(like).Elem()).Interface().(builtIn)
}

func encode(m mp.Message) []byte {
	var w mp.Writer
	m.Encode(&w)
	return append([]byte{}, w.Bytes()...)
}

func TestMessageVectors(t *testing.T) {
	for _, c := range messageCases(t) {
		t.Run(c.Name, func(t *testing.T) {
			require.Equal(t, c.ID, mp.MessageID(c.Type))
			checkBothWays(t, "ushort", c.ID, c.Hex[:2])
			body := []byte(c.Hex[2:])
			want := c.builtIn()
			if want == nil {
				checkBothWays(t, c.Type, c.Fields, body)
				return
			}
			require.Equal(t, c.ID, want.ID())
			written := slices.Clone(body)
			if spawn, ok := want.(*mp.Spawn); ok && spawn.State == nil {
				written[len(written)-1] = 1 // empty in place of null
			}
			require.Equal(t, written, encode(want))
			got := blank(want)
			for n := 1; n < len(body); n++ {
				require.ErrorIs(t, got.Decode(body[:n]), io.ErrUnexpectedEOF, "first %d bytes", n)
			}
			require.NoError(t, got.Decode(body))
			require.Equal(t, want, got)
			if len(body) > 0 {
				require.NoError(t, got.Decode(append(body, 0xff)), "trailing bytes are ignored")
				require.Equal(t, want, got)
			}
		})
	}
}

func TestSpawnWithNoStateWritesAnEmptyBlob(t *testing.T) {
	body := encode(mp.Spawn{NetID: 1})
	require.EqualValues(t, 1, body[len(body)-1])
}

// FuzzMessages covers every built-in message: each has a vector.
func FuzzMessages(f *testing.F) {
	var kinds []builtIn
	for _, c := range messageCases(f) {
		if m := c.builtIn(); m != nil {
			f.Add(uint8(len(kinds)), []byte(c.Hex[2:]))
			kinds = append(kinds, m)
		}
	}
	f.Fuzz(func(t *testing.T, which uint8, body []byte) {
		m := blank(kinds[int(which)%len(kinds)])
		if err := m.Decode(body); err != nil {
			require.ErrorContains(t, err, reflect.TypeOf(m).Elem().Name())
			return
		}
		canonical, again := encode(m), blank(m)
		require.LessOrEqual(t, len(canonical), len(body))
		require.NoError(t, again.Decode(canonical))
		require.Equal(t, canonical, encode(again))
	})
}
