package demo_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/generate"
	"github.com/gasmirror/gasmirror/internal/testkit/demo"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/mirrorproto/classes"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

var game = must(ruleset.Load(demo.Files))

func load[T any](name string) (file T) {
	must(0, json.Unmarshal(must(os.ReadFile("../../../testdata/mirror/"+name)), &file))
	return file
}

func TestTheFilesAgree(t *testing.T) {
	result := must(generate.File(&game.Classes, generate.ReadPackage("mirror_gen.go")))
	assert.Equal(t, string(must(os.ReadFile("mirror_gen.go"))), string(result.Source), "run go generate")
	assert.Equal(t, string(must(os.ReadFile("classes.txt"))), game.Classes.String(), "C# and Go make other facts of one class")
	assert.NoError(t, game.Classes.Compare(demo.Behaviours, router.Functions()))
}

func generatedTypes() map[string]*behaviour.Type {
	types := map[string]*behaviour.Type{}
	for _, t := range demo.Behaviours {
		types[t.Name()] = t
	}
	return types
}

// relayTypes are those that the stock server builds, and Blob's, which only Go can supply.
func relayTypes() map[string]*behaviour.Type {
	types := game.Classes.Types(classes.Untrusted)
	types[demo.Blob.Type.Name()] = demo.Blob.Type
	return types
}

type object []*behaviour.Instance

func newObject(types map[string]*behaviour.Type, assetID uint32) (o object) {
	prefab := game.Prefabs[slices.IndexFunc(game.Prefabs, func(p mirrorproto.Prefab) bool { return p.AssetID == assetID })]
	for index, c := range prefab.Components {
		o = append(o, behaviour.NewInstance(types[c.Type], nil))
		must(0, o[index].Preset(game.InitialValues[prefab.Name][index]))
	}
	return o
}

func (o object) Behaviour(t *behaviour.Type) *behaviour.Instance {
	for _, in := range o {
		if in.Type().Is(t) {
			return in
		}
	}
	return nil
}

func (o object) read(state []byte, initial bool) error {
	return mirrorproto.ReadState(state, func(i int, r *mirrorproto.Reader) error {
		changes, err := o[i].Read(r, initial)
		o[i].Apply(changes)
		return err
	})
}

func (o object) initialState() []byte {
	var w mirrorproto.Writer
	mirrorproto.WriteState(&w, 1<<len(o)-1, func(i int) { o[i].WriteInitial(&w, true) })
	return w.Bytes()
}

// typed returns what a late joiner with generated Go would make of o.
func (o object) typed(assetID uint32) object {
	joiner := newObject(generatedTypes(), assetID)
	return must(joiner, joiner.read(o.initialState(), true))
}

// echo handles a call by encoding its arguments again.
func echo[T any](f *behaviour.Remote[T]) behaviour.Handler[*[]byte] {
	return behaviour.OnCall(f, func(again *[]byte, args T) { *again = f.With(args).Args() })
}

var router = must(behaviour.NewRouter([]behaviour.Handler[*[]byte]{
	echo(demo.Stats.CmdSay), echo(demo.Stats.CmdMove), echo(demo.Stats.CmdNothing), echo(demo.Stats.CmdPoke), echo(demo.Stats.CmdLook),
	echo(demo.Stats.CmdMany), echo(demo.Stats.RpcSaid), echo(demo.Stats.RpcOthers), echo(demo.Stats.RpcRef), echo(demo.Stats.TargetNotify),
	echo(demo.Stats.TargetScore), echo(demo.Dog.CmdFeed), echo(demo.NetworkRoomPlayer.CmdChangeReadyState),
	echo(demo.Messages.Hello), echo(demo.Messages.ChatMessage), echo(demo.Messages.BlobMessage), echo(demo.Messages.JoinMessage),
}))

// requireEcho allows only that a null string or list, which is a 0, comes back empty, which is a 1.
func requireEcho(t *testing.T, f *behaviour.Function, args []byte) {
	t.Helper()
	var again []byte
	require.True(t, must(router.Call(&again, f, args)), f)
	require.Len(t, again, len(args), f)
	for i := range args {
		require.True(t, again[i] == args[i] || args[i] == 0 && again[i] == 1, "%v: %x came back as %x", f, args, again)
	}
}

type step struct {
	Name     string
	Messages []struct {
		To, Type string
		Channel  mirrorproto.Channel
		Fields   struct {
			NetID, AssetID uint32
			ComponentIndex int
			FunctionHash   uint16
			Payload        string
		}
	}
	State map[string]json.RawMessage
}

const playerAsset, roomPlayerAsset = 3237998081, 4001

// replay gives each client what Mirror's server sent it, and calls look for it after each step.
func replay(t *testing.T, file string, look func(t *testing.T, objects map[uint32]object, state json.RawMessage)) {
	for kind, types := range map[string]map[string]*behaviour.Type{"generated": generatedTypes(), "relay": relayTypes()} {
		t.Run(kind, func(t *testing.T) {
			peers, assets := map[string]map[uint32]object{}, map[uint32]uint32{}
			for _, s := range load[struct{ Steps []step }](file).Steps {
				for _, m := range s.Messages {
					id, payload := m.Fields.NetID, must(hex.DecodeString(m.Fields.Payload))
					if peers[m.To] == nil {
						peers[m.To] = map[uint32]object{}
					}
					switch m.Type {
					case "Mirror.SpawnMessage":
						assets[id] = m.Fields.AssetID
						if assets[id] == 0 {
							assets[id] = 77 // the one scene object has a Counter too
						}
						peers[m.To][id] = newObject(types, assets[id])
						require.NoError(t, peers[m.To][id].read(payload, true), s.Name)
					case "Mirror.EntityStateMessage":
						if m.To == "server" { // only its sender's values are of interest
							m.To = "owner"
						}
						require.NoError(t, peers[m.To][id].read(payload, false), s.Name)
					case "Mirror.CommandMessage", "Mirror.RpcMessage":
						f := newObject(types, assets[id])[m.Fields.ComponentIndex].Type().Function(m.Fields.FunctionHash)
						require.NotNil(t, f, s.Name)
						require.Equal(t, m.Channel, f.Channel(), s.Name)
						if kind == "generated" {
							requireEcho(t, f, payload)
						}
					}
				}
				for peer, state := range s.State {
					typed := map[uint32]object{}
					for id, o := range peers[peer] {
						typed[id] = o.typed(assets[id])
					}
					if peer != "server" {
						t.Run(s.Name+"/"+peer, func(t *testing.T) { look(t, typed, state) })
					}
				}
			}
		})
	}
}

type fields = map[string]any

func TestComponentsVectors(t *testing.T) {
	replay(t, "components.json", func(t *testing.T, objects map[uint32]object, state json.RawMessage) {
		o, stats := objects[1], demo.Stats
		var title, target any
		if text := stats.Title.Get(o); text != "" {
			title = text
		}
		if id := stats.Target.Get(o); id != 0 {
			target = fields{"netId": id}
		}
		home := stats.Home.Get(o)
		set := demo.Bag.Set.Get(o)
		slices.Sort(set)
		assert.JSONEq(t, string(state), string(must(json.Marshal(fields{
			"Stats": fields{
				"health": stats.Health.Get(o), "title": title, "speed": stats.Speed.Get(o), "gold": stats.Gold.Get(o),
				"home": []float32{home.X, home.Y, home.Z}, "alive": stats.Alive.Get(o), "team": stats.Team.Get(o),
				"target": target, "xp": strconv.FormatUint(stats.Xp.Get(o), 10),
			},
			"Secret":  fields{"pin": demo.Secret.Pin.Get(o)},
			"Bag":     fields{"list": demo.Bag.List.Get(o), "dict": demo.Bag.Dict.Get(o), "set": set, "slots": demo.Bag.Slots.Get(o)},
			"Blob":    fields{"data": hex.EncodeToString(demo.BlobState.Get(o))},
			"Plain":   fields{},
			"Aim":     fields{"yaw": demo.Aim.Yaw.Get(o), "pitch": demo.Aim.Pitch.Get(o)},
			"Dog":     fields{"nick": demo.Dog.Nick.Get(o), "legs": demo.Dog.Legs.Get(o)},
			"Counter": fields{"count": demo.Counter.Count.Get(o)},
		}))))
	})
}

func TestRoomVectors(t *testing.T) {
	seen := 0
	replay(t, "room.json", func(t *testing.T, objects map[uint32]object, state json.RawMessage) {
		var peer struct {
			Objects []struct {
				NetID        uint32
				ReadyToBegin *bool
				Index        int32
			}
		}
		require.NoError(t, json.Unmarshal(state, &peer))
		for _, want := range peer.Objects {
			if want.ReadyToBegin != nil {
				seen++
				assert.Equal(t, *want.ReadyToBegin, demo.NetworkRoomPlayer.ReadyToBegin.Get(objects[want.NetID]))
				assert.Equal(t, want.Index, demo.NetworkRoomPlayer.Index.Get(objects[want.NetID]))
			}
		}
	})
	assert.Positive(t, seen)
}

func TestAPrefabSpawnsAsInMirror(t *testing.T) {
	for file, asset := range map[string]uint32{"components.json": playerAsset, "room.json": roomPlayerAsset} {
		var first string
		for _, s := range load[struct{ Steps []step }](file).Steps {
			for _, m := range s.Messages {
				if first == "" && m.Fields.AssetID == asset {
					first = m.Fields.Payload
				}
			}
		}
		assert.Equal(t, first, hex.EncodeToString(newObject(generatedTypes(), asset).initialState()), file)
		assert.Equal(t, first, hex.EncodeToString(newObject(relayTypes(), asset).initialState()), file)
	}
}

func TestMessagesVectors(t *testing.T) {
	for _, c := range load[struct {
		Cases []struct {
			Type, Hex string
			ID        uint16
		}
	}]("messages.json").Cases {
		if strings.HasPrefix(c.Type, "Demo.") {
			f := router.Message(c.ID)
			require.NotNil(t, f, c.Type)
			assert.Equal(t, c.Type, f.Name())
			requireEcho(t, f, must(hex.DecodeString(c.Hex))[2:])
		}
	}
}

func TestHashesVectors(t *testing.T) {
	for file, version := range map[string]mirrorproto.Version{
		"hashes.json": mirrorproto.V96_11_0, "hashes_2.json": mirrorproto.V96_11_0, "v96.0.1/hashes.json": mirrorproto.V96_0_1,
	} {
		seen := 0
		for _, c := range load[struct {
			Cases []struct {
				Text string
				ID   uint16
			}
		}](file).Cases {
			class, method, _ := strings.Cut(strings.TrimPrefix(c.Text, "System.Void "), "::")
			for _, described := range []*behaviour.Type{generatedTypes()[class], relayTypes()[class]} {
				if described == nil || method == "" {
					continue
				}
				seen++
				f := described.Function(c.ID)
				require.NotNil(t, f, c.Text)
				assert.Equal(t, c.ID, f.Hash(version), c.Text)
				assert.True(t, strings.HasPrefix(method, f.Name()+"("), c.Text)
			}
		}
		assert.Positive(t, seen, file)
	}
}

func TestSignaturesThatTheVectorsLack(t *testing.T) {
	for signature, f := range map[string]*behaviour.Function{
		"Demo.Odd.Holder`1::CmdDrop(Mirror.NetworkConnectionToClient,System.Int32)": demo.Hand.CmdDrop.Function(),
		"Demo.Odd.Cat::TargetPurr(Mirror.NetworkConnection,System.Double)":          demo.Kitten.TargetPurr.Function(),
		"Demo.Odd.Cat::CmdFeed()":                            demo.Kitten.CmdFeed.Function(),
		"Demo.Odd.Cat::CmdFeed(Demo.Odd.Item,System.Single)": demo.Kitten.CmdFeed2.Function(),
	} {
		assert.Equal(t, mirrorproto.NewFunctionID("System.Void "+signature).In(mirrorproto.V96_11_0), f.Hash(mirrorproto.V96_11_0), signature)
	}
}

func TestInitialValuesArriveAsCSharpHadThem(t *testing.T) {
	o, e := newObject(generatedTypes(), 5), demo.Everything
	assert.Equal(t, " é\u0301 \"#1\" \\ :( \u00a0\n😀", e.Text.Get(o))
	assert.Greater(t, e.Far.Get(o), float32(3e38))
	assert.Equal(t, float32(1e-20), e.Tiny.Get(o))
	assert.Equal(t, mirrorproto.Quaternion{Y: 0.6, W: 0.8}, e.Turn.Get(o))
	assert.Equal(t, new(int64(0)), e.Maybe.Get(o))
	assert.Equal(t, demo.WideMost, e.Wide.Get(o))
	assert.Equal(t, [4]uint32{1<<31 | 1<<16, 0, 15, 0}, e.Price.Get(o))
	assert.Equal(t, time.Date(2001, 2, 3, 6, 0, 0, 0, time.UTC), e.Born.Get(o))
	assert.Equal(t, uuid.MustParse("00112233-4455-6677-8899-aabbccddeeff"), e.Id.Get(o))
	assert.Equal(t, &demo.Pet{Name: "own", Grade: 'A', Name2: "base"}, e.Pet.Get(o))
	assert.Equal(t, &demo.Tree{Children: []*demo.Tree{{}, nil}}, e.Tree.Get(o))
	assert.Equal(t, []string{"(", "", ""}, e.X名前.Get(o))
	assert.Equal(t, demo.OddItem{Type2: -1}, e.Type2.Get(o))
	assert.True(t, e.Auto.Get(o))
	assert.Equal(t, []demo.DemoItem{{Id: 7}, {}}, e.Scores.Get(o))
	assert.Equal(t, map[string]mirrorproto.Vector3{"\x01\x02\x01\x00": {X: 1, Y: 2, Z: 3}}, e.Places.Get(o))
	assert.Equal(t, []int32{1, 2}, []int32{demo.Hand.Held.Get(o), demo.Hand.Held2.Get(o)})
	assert.Equal(t, int32(3), demo.Wallet.Coins.Get(o))
	assert.Equal(t, []int32{0, 5}, []int32{demo.Counter.Count.Get(o[6]), demo.Counter.Count.Get(o[7])})
}

// FuzzRelay holds that whatever the stock server takes from an owner, it passes on in a form that generated Go can read.
func FuzzRelay(f *testing.F) {
	relay := relayTypes()[demo.Everything.Type.Name()]
	var w mirrorproto.Writer
	seed := newObject(generatedTypes(), 5)[0]
	demo.Everything.Far.Set(seed, 1)
	seed.WriteAll(&w, true)
	f.Add(w.Bytes())
	f.Fuzz(func(t *testing.T, delta []byte) {
		server := behaviour.NewInstance(relay, nil)
		changes, err := server.Read(mirrorproto.NewReader(delta), false)
		if err != nil {
			return
		}
		server.Apply(changes)
		var w mirrorproto.Writer
		server.WriteInitial(&w, false)
		r := mirrorproto.NewReader(w.Bytes())
		_, err = behaviour.NewInstance(demo.Everything.Type, nil).Read(r, true)
		require.NoError(t, err)
		require.Zero(t, r.Len())
	})
}
