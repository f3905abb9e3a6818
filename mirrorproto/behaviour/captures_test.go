package behaviour_test

import (
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

type capturedStep struct {
	Name     string
	Messages []capturedMessage
	State    map[string]json.RawMessage
	Calls    json.RawMessage
}

type capturedMessage struct {
	From, To, Type string
	Channel        mirrorproto.Channel
	Fields         struct {
		NetID, AssetID uint32
		SpawnFlags     mirrorproto.SpawnFlags
		ComponentIndex int
		FunctionHash   uint16
		Payload        string
	}
}

func loadSteps(name string) []capturedStep {
	var file struct{ Steps []capturedStep }
	data := must(os.ReadFile(filepath.Join("..", "..", "testdata", "mirror", name)))
	return must(&file, json.Unmarshal(data, &file)).Steps
}

// actions are what the captured server did in each step, to the watched object.
var actions = map[string]func(o *object){
	"before_observer": func(o *object) { list.Add(o, 10); list.Add(o, 300); dict.Set(o, "a", 1); set.Add(o, "x") },
	"one_syncvar":     func(o *object) { health.Set(o, -7) },
	"all_syncvars": func(o *object) {
		health.Set(o, 5000)
		title.Set(o, "héro")
		speed.Set(o, 2.25)
		gold.Set(o, 70000)
		home.Set(o, vector{X: 1, Y: 2, Z: 3})
		alive.Set(o, false)
		side.Set(o, 300)
		target.Set(o, 2)
		xp.Set(o, 1<<40)
	},
	"ninth_syncvar": func(o *object) { xp.Set(o, 1) },
	"null_values":   func(o *object) { title.Set(o, ""); target.Set(o, 0) },
	"same_value":    func(o *object) { xp.Set(o, 1) },
	"owner_only":    func(o *object) { pin.Set(o, 9) },
	"list_ops":      func(o *object) { list.Add(o, 5); list.Set(o, 0, -1); list.Insert(o, 1, 77); list.RemoveAt(o, 2) },
	"dict_ops":      func(o *object) { dict.Set(o, "b", 2); dict.Set(o, "b", 3); dict.Remove(o, "a") },
	"set_ops":       func(o *object) { set.Add(o, "y"); set.Remove(o, "x") },
	"clear_all":     func(o *object) { list.Clear(o); dict.Clear(o); set.Clear(o); slots.Set(o, 9) },
	"custom_small":  func(o *object) { blobData.Set(o, []byte{9, 8}) },
	"derived_only":  func(o *object) { nick.Set(o, "fido") },
	"base_only":     func(o *object) { legs.Set(o, 3) },
	"custom_over_255": func(o *object) {
		data := make([]byte, 300)
		for i := range data {
			data[i] = byte(1 + 7*i)
		}
		blobData.Set(o, data)
	},
	"several_components": func(o *object) {
		health.Set(o, 1)
		pin.Set(o, 300)
		blobData.Set(o, []byte{7})
		nick.Set(o, "a")
		legs.Set(o, 2)
		count.Set(o, -7)
	},
	"command_rpc_syncvar":        func(o *object) { health.Set(o, health.Get(o)-1) },
	"spawn_with_pending_changes": func(o *object) { list.Add(o, 42) },
	"change":                     func(o *object) { count.Set(o, 5) },
	"change_again":               func(o *object) { count.Set(o, -6) },
}

// differences are the steps in which our server's bytes are not Mirror's, by
// receiver. There, only what they decode to is compared.
var differences = map[string]string{
	"null_values/owner":                   "a Go string is never null",
	"null_values/observer":                "a Go string is never null",
	"list_ops/owner":                      "refilling is shorter; see TestOperationBytes",
	"list_ops/observer":                   "refilling is shorter",
	"dict_ops/owner":                      "refilling is shorter",
	"dict_ops/observer":                   "refilling is shorter",
	"set_ops/owner":                       "refilling is shorter",
	"set_ops/observer":                    "refilling is shorter",
	"set_dirty/owner":                     "we send nothing without a change",
	"set_dirty/observer":                  "we send nothing without a change",
	"client_to_server/observer":           "we relay only the SyncVar that changed",
	"spawn_with_pending_changes/observer": "our spawn has skip 0 and no delta follows",
}

// world is one peer's objects by netId.
type world map[uint32]*object

// session replays a capture into two sets of clients: one is fed by Mirror's
// server, and one by ours.
type session struct {
	*testing.T
	server      world
	theirs      map[string]world
	ours        map[string]world
	sentAt      map[string]uint64 // of the watched object
	watched     uint32
	calls       map[string][]fields
	ourStates   map[string][]string
	theirStates map[string][]string
}

func TestCaptures(t *testing.T) {
	for name, watched := range map[string]uint32{"components.json": 1, "hybrid.json": 2} {
		s := &session{
			server: world{}, watched: watched, sentAt: map[string]uint64{},
			theirs: map[string]world{"owner": {}, "observer": {}}, ours: map[string]world{"owner": {}, "observer": {}},
		}
		s.theirs["server"] = s.server
		steps := loadSteps(name)
		require.NotEmpty(t, steps)
		for _, step := range steps {
			t.Run(name+"/"+step.Name, func(t *testing.T) {
				s.T = t
				s.play(step)
			})
		}
	}
}

func (s *session) play(step capturedStep) {
	s.calls, s.ourStates, s.theirStates = map[string][]fields{}, map[string][]string{}, map[string][]string{}
	if act := actions[step.Name]; act != nil {
		act(s.server[s.watched])
	}
	for _, m := range step.Messages {
		s.deliver(m)
	}
	for client, since := range s.sentAt {
		if o := s.server[s.watched]; o.clock.Version > since {
			s.send(client, s.watched, o.state(client == "owner", false, since), false)
			s.sentAt[client] = o.clock.Version
		}
	}
	require.JSONEq(s, string(step.Calls), string(must(json.Marshal(s.calls))))
	for peer, want := range step.State {
		require.JSONEq(s, string(want), string(must(json.Marshal(s.theirs[peer][s.watched].show()))), peer)
		if peer == "server" {
			continue
		}
		require.JSONEq(s, string(want), string(must(json.Marshal(s.ours[peer][s.watched].show()))), "our %s", peer)
		if why := differences[step.Name+"/"+peer]; why != "" {
			require.NotEqual(s, s.theirStates[peer], s.ourStates[peer], why)
		} else {
			require.Equal(s, s.theirStates[peer], s.ourStates[peer], peer)
		}
	}
}

func (s *session) deliver(m capturedMessage) {
	netID, payload := m.Fields.NetID, must(hex.DecodeString(m.Fields.Payload))
	peer := s.theirs[m.To]
	switch kind := strings.Replace(strings.TrimPrefix(m.Type, "Mirror."), "Message", "", 1); kind {
	case "Spawn":
		types := prefabs[m.Fields.AssetID]
		if s.server[netID] == nil {
			s.server[netID] = newObject(types...)
		}
		peer[netID], s.ours[m.To][netID] = newObject(types...), newObject(types...)
		s.receive(m, payload, true)
		s.send(m.To, netID, s.server[netID].state(m.Fields.SpawnFlags&mirrorproto.FlagOwned != 0, true, 0), true)
		if netID == s.watched {
			s.sentAt[m.To] = s.server[netID].clock.Version
		}
	case "EntityState", "EntityStateUnreliableDelta":
		if m.From == "owner" {
			// The one thing that the captured owner set.
			mine := s.ours["owner"][netID]
			since := mine.clock.Version
			yaw.Set(mine, 90.5)
			yaw.Set(s.theirs["owner"][netID], 90.5)
			require.Equal(s, payload, mine.state(false, false, since))
		}
		s.receive(m, payload, false)
	case "EntityStateUnreliableBaseline":
		require.NoError(s, peer[netID].read(payload, true))
		require.Equal(s, payload, s.server[netID].state(true, true, 0))
	case "Command", "Rpc":
		s.call(m, peer[netID], payload)
	case "ObjectHide", "ObjectDestroy":
		delete(peer, netID)
	}
}

func (s *session) receive(m capturedMessage, payload []byte, initial bool) {
	require.NoError(s, s.theirs[m.To][m.Fields.NetID].read(payload, initial))
	// A Hybrid component repeats its delta on every tick.
	if seen := s.theirStates[m.To]; m.Channel == mirrorproto.Reliable || len(seen) == 0 || seen[len(seen)-1] != m.Fields.Payload {
		s.theirStates[m.To] = append(seen, m.Fields.Payload)
	}
}

func (s *session) send(client string, netID uint32, state []byte, initial bool) {
	if initial || len(state) > 0 {
		require.NoError(s, s.ours[client][netID].read(state, initial))
		s.ourStates[client] = append(s.ourStates[client], hex.EncodeToString(state))
	}
}

func (s *session) call(m capturedMessage, o *object, payload []byte) {
	f := o.components[m.Fields.ComponentIndex].Type().Function(m.Fields.FunctionHash)
	require.NotNil(s, f)
	require.Equal(s, m.Fields.FunctionHash, f.Hash(mirrorproto.V96_11_0))
	require.Equal(s, m.Channel, f.Channel())
	require.False(s, f.SkipsOwner() && m.To == "owner" || f.NeedsAuthority() && m.From != "owner")

	var log callLog
	require.True(s, must(demoRouter.Call(&log, f, payload)))
	s.calls[m.To] = append(s.calls[m.To], log.shown...)
	if f == cmdMany.Function() {
		payload[len(payload)-2] = 1 // its last string is null, which we write as empty
	}
	require.Same(s, f, log.again.Function())
	require.Equal(s, hex.EncodeToString(payload), hex.EncodeToString(log.again.Args()))
}

func (o *object) read(state []byte, initial bool) error {
	return mirrorproto.ReadState(state, func(i int, r *reader) error {
		changes, err := o.components[i].Read(r, initial)
		o.components[i].Apply(changes)
		return err
	})
}

// state picks components as a server does: Secret is for the owner, and Aim is from the owner.
func (o *object) state(owner, initial bool, since uint64) []byte {
	var mask uint64
	for i, in := range o.components {
		if initial && (owner || in.Type() != secret) || !initial && in.Changed(owner, since) && (!owner || in.Type() != aim) {
			mask |= 1 << i
		}
	}
	var w writer
	mirrorproto.WriteState(&w, mask, func(i int) {
		if initial {
			o.components[i].WriteInitial(&w, owner)
		} else {
			o.components[i].WriteDelta(&w, owner, since)
		}
	})
	return w.Bytes()
}

// With more elements a refill is the longer form, and our bytes are Mirror's.
func TestOperationBytes(t *testing.T) {
	o := newObject(prefabs[playerAsset]...)
	actions["before_observer"](o)
	for i := range 20 {
		list.Add(o, int32(i))
		dict.Set(o, strings.Repeat("k", i), 0)
		set.Add(o, strings.Repeat("k", i))
	}
	compared := 0
	for _, step := range loadSteps("components.json") {
		if strings.HasSuffix(step.Name, "_ops") {
			since := o.clock.Version
			actions[step.Name](o)
			require.Equal(t, step.Messages[0].Fields.Payload, hex.EncodeToString(o.state(true, false, since)))
			compared++
		}
	}
	require.Equal(t, 3, compared)
}

func FuzzRead(f *testing.F) {
	for _, step := range loadSteps("components.json") {
		for _, m := range step.Messages {
			f.Add(must(hex.DecodeString(m.Fields.Payload)), m.Type == "Mirror.SpawnMessage")
		}
	}
	f.Fuzz(func(t *testing.T, state []byte, initial bool) {
		server, client := newObject(prefabs[playerAsset]...), newObject(prefabs[playerAsset]...)
		actions["before_observer"](server)
		actions["before_observer"](client)
		since := server.clock.Version
		_ = mirrorproto.ReadState(state, func(i int, r *reader) error {
			if i >= len(server.components) {
				return mirrorproto.SkipComponent
			}
			in, before := server.components[i], server.clock.Version
			changes, err := in.Read(r, initial)
			require.Equal(t, before, server.clock.Version)
			require.True(t, err == nil || changes == nil)
			in.Apply(changes)
			return err
		})
		// Whatever was accepted can be passed on.
		for i, in := range server.components {
			transfer(t, client.components[i], false, func(w *writer) { in.WriteDelta(w, true, since) })
		}
		require.Equal(t, server.show(), client.show())
	})
}
