package animator_test

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
)

const vectors = "../../testdata/mirror/"

// An owner sends the parameters that changed, and the other end sets them.
func Example() {
	settings := &mirrorproto.Animator{Parameters: []mirrorproto.AnimatorParameter{{Name: "Speed"}, {Name: "Gear", Type: mirrorproto.IntParameter}}}
	owner, server := animator.NewState(settings), animator.NewState(settings)
	owner.Values[1] = 3

	var w mirrorproto.Writer
	call := animator.Call{Function: animator.CmdParameters, Mask: animator.Bit(1)}
	call.Write(&w, settings, owner.Values)

	r := mirrorproto.NewReader(w.Bytes())
	animator.ReadCall(r, animator.CmdParameters, settings, server.Values)
	fmt.Println(server.Values, r.Err())
	// Output: [0 3] <nil>
}

type capturedLayer struct {
	StateHash              int32
	NormalizedTime, Weight float32
}

func (l capturedLayer) layer() animator.Layer {
	return animator.Layer{State: l.StateHash, Time: l.NormalizedTime, Weight: l.Weight}
}

type capturedMessage struct {
	Type   string
	Fields struct {
		NetID        uint32
		FunctionHash uint16
		Payload      string
	}
	Decoded struct {
		capturedLayer
		Layer, Hash int32
		Speed       float32
		Layers      []capturedLayer
		Parameters  struct {
			Count  *int
			Mask   animator.Mask `json:",string"`
			Values map[string]any
		}
	}
}

type capture struct {
	Watched uint32
	Prefab  struct {
		Layers     int
		Parameters []struct {
			Name, Type        string
			Hash              int32
			ControlledByCurve bool
		}
	}
	Steps []struct {
		Name     string
		Messages []capturedMessage
	}
}

func load(t testing.TB, path string, into any) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, into))
}

func (c *capture) settings(t testing.TB) *mirrorproto.Animator {
	settings := &mirrorproto.Animator{Layers: make([]mirrorproto.AnimatorLayer, c.Prefab.Layers)}
	for _, p := range c.Prefab.Parameters {
		require.Equal(t, p.Hash, mirrorproto.AnimatorHash(p.Name))
		if !p.ControlledByCurve {
			kind := slices.Index([]string{"float", "int", "bool", "trigger"}, p.Type)
			settings.Parameters = append(settings.Parameters, mirrorproto.AnimatorParameter{Name: p.Name, Type: mirrorproto.ParameterType(kind)})
		}
	}
	return settings
}

func TestCapturesAreReadAndWrittenBack(t *testing.T) {
	paths, err := filepath.Glob(vectors + "animator_*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		var c capture
		load(t, path, &c)
		for _, step := range c.Steps {
			t.Run(filepath.Base(path)+"/"+step.Name, func(t *testing.T) {
				for _, m := range step.Messages {
					if m.Fields.NetID == c.Watched && m.Fields.Payload != "" {
						checkMessage(t, c.settings(t), m)
					}
				}
			})
		}
	}
}

func checkMessage(t *testing.T, settings *mirrorproto.Animator, m capturedMessage) {
	payload, err := hex.DecodeString(m.Fields.Payload)
	require.NoError(t, err)
	state, want := animator.NewState(settings), m.Decoded
	var w mirrorproto.Writer
	read := func(read func(*mirrorproto.Reader)) {
		require.NoError(t, mirrorproto.ReadState(payload, func(_ int, r *mirrorproto.Reader) error { read(r); return r.Err() }))
		require.Equal(t, want.Speed, state.Speed)
	}
	switch m.Type {
	case "Mirror.SpawnMessage":
		read(func(r *mirrorproto.Reader) { state.ReadInitial(r, settings) })
		for i, layer := range want.Layers {
			require.Equal(t, layer.layer(), state.Layers[i])
		}
		mirrorproto.WriteState(&w, 1, func(int) { state.WriteInitial(&w, settings) })
	case "Mirror.EntityStateMessage":
		read(state.ReadDelta)
		mirrorproto.WriteState(&w, 1, func(int) { state.WriteDelta(&w) })
	default:
		function, known := animator.FunctionOf(m.Fields.FunctionHash)
		require.True(t, known)
		r := mirrorproto.NewReader(payload)
		call := animator.ReadCall(r, function, settings, state.Values)
		if count := want.Parameters.Count; count != nil && *count != len(state.Values) {
			require.ErrorIs(t, r.Err(), animator.ErrOtherController)
			return
		}
		require.NoError(t, r.Err())
		require.Equal(t, animator.Call{
			Function: function, Index: want.Layer, Layer: want.layer(), Mask: want.Parameters.Mask, Trigger: want.Hash, Speed: want.Speed,
		}, call)
		call.Write(&w, settings, state.Values)
	}
	require.Equal(t, payload, w.Bytes())
	for i, p := range settings.Parameters {
		switch value := want.Parameters.Values[p.Name].(type) {
		case float64:
			require.Equal(t, float32(value), float32(state.Values[i]), p.Name)
		default:
			require.Equal(t, value == true, state.Values[i] != 0, p.Name)
		}
	}
}

func TestEachFunctionHasItsCapturedID(t *testing.T) {
	var file struct {
		Cases []struct {
			Text string
			ID   uint16
		}
	}
	load(t, vectors+"hashes_2.json", &file)
	found := map[animator.Function]bool{}
	for _, c := range file.Cases {
		function, known := animator.FunctionOf(c.ID)
		require.Equal(t, strings.Contains(c.Text, "NetworkAnimator::"), known, c.Text)
		for _, version := range mirrorproto.Versions() {
			require.Equal(t, known, version.FunctionHash(c.Text) == function.Hash(version), c.Text)
		}
		found[function] = true
	}
	require.Len(t, found, int(animator.CmdSpeed)+1)
}

func TestThe65thParameterSharesTheFirstOnesBit(t *testing.T) {
	settings := &mirrorproto.Animator{Parameters: make([]mirrorproto.AnimatorParameter, 70)}
	sent, got := animator.NewState(settings), animator.NewState(settings)
	sent.Values[1], sent.Values[2], sent.Values[65] = 1, 2, 3
	var w mirrorproto.Writer
	animator.WriteParameters(&w, settings, sent.Values, animator.Bit(65))
	animator.ReadParameters(mirrorproto.NewReader(w.Bytes()), settings, got.Values)
	require.Equal(t, []float64{1, 0, 3}, []float64{got.Values[1], got.Values[2], got.Values[65]})
}

func fuzzCaptures(f *testing.F, read func(*testing.T, *mirrorproto.Reader, *mirrorproto.Animator, *animator.State)) {
	var c capture
	load(f, vectors+"animator_client_to_server.json", &c)
	for _, step := range c.Steps {
		for _, m := range step.Messages {
			payload, err := hex.DecodeString(m.Fields.Payload)
			require.NoError(f, err)
			f.Add(payload)
			f.Add(payload[min(2, len(payload)):]) // a state without its mask and safety byte
		}
	}
	settings := c.settings(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		state := animator.NewState(settings)
		read(t, mirrorproto.NewReader(data), settings, &state)
	})
}

func FuzzReadCall(f *testing.F) {
	fuzzCaptures(f, func(t *testing.T, data *mirrorproto.Reader, settings *mirrorproto.Animator, state *animator.State) {
		for function := range animator.CmdSpeed + 1 {
			r := *data
			if call := animator.ReadCall(&r, function, settings, state.Values); r.Err() == nil {
				var w mirrorproto.Writer
				call.Write(&w, settings, state.Values)
				require.LessOrEqual(t, w.Len(), data.Len())
			}
		}
	})
}

func FuzzReadState(f *testing.F) {
	fuzzCaptures(f, func(t *testing.T, r *mirrorproto.Reader, settings *mirrorproto.Animator, state *animator.State) {
		delta := *r
		state.ReadDelta(&delta)
		state.ReadInitial(r, settings)
		require.Len(t, state.Layers, len(settings.Layers))
	})
}
