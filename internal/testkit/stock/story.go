package stock

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strconv"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// Story is a recording of Mirror's own server and clients, as they change players and scenes.
type Story struct {
	Note   string
	Scenes map[string][]string
	Steps  []Step
}

// Step is one action, with what was sent and what each peer then had and logged.
type Step struct {
	Name, Action string
	Messages     []struct{ From, To, Hex string }
	State        map[string]json.RawMessage
	Logs         map[string][]string
}

// State is what a client has.
type State struct {
	Scenes  []string
	Ready   bool
	Player  uint32
	Objects []Object
}

// Object is one that a client has spawned.
type Object struct {
	NetID              uint32
	Owned, LocalPlayer bool
}

// ReadStory reads a vector file.
func ReadStory(path string) (story Story, err error) {
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &story)
	}
	return story, err
}

// SceneObjects is for [Client.SceneObjects].
func (s *Story) SceneObjects() map[string][]uint64 {
	objects := map[string][]uint64{}
	for scene, ids := range s.Scenes {
		for _, text := range ids {
			id, _ := strconv.ParseUint(text, 10, 64) // as 0, it would match no spawn
			objects[scene] = append(objects[scene], id)
		}
	}
	return objects
}

// Clients returns the recorded state of each client that is connected.
func (s *Step) Clients() (map[string]State, error) {
	states := map[string]State{}
	for peer, text := range s.State {
		var state *State
		if peer == "server" {
			continue
		}
		if err := json.Unmarshal(text, &state); err != nil {
			return nil, err
		}
		if state != nil && state.Ready {
			states[peer] = *state
		}
	}
	return states, nil
}

// State returns what the client has, in the terms of a recording.
func (c *Client) State() State {
	state := State{Scenes: c.Scenes, Ready: c.Ready, Player: c.Player, Objects: []Object{}}
	for _, id := range slices.Sorted(maps.Keys(c.Objects)) {
		flags := c.Objects[id].Flags
		state.Objects = append(state.Objects, Object{id, flags&mirrorproto.FlagOwned != 0, flags&mirrorproto.FlagLocalPlayer != 0})
	}
	return state
}
