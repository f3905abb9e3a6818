package server_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

// retelling does in Go what a recording of Mirror's own server did in C#.
type retelling struct {
	*rig
	story   stock.Story
	clients map[string]*stock.Client
	players map[string]*server.Player
	spawned []*server.Object // in order, as Mirror numbers them
	step    *stock.Step
	// survives says which prefabs the clients have marked DontDestroyOnLoad.
	survives func(asset uint32) bool
}

func newRetelling(story stock.Story) *retelling {
	r := &retelling{story: story, clients: map[string]*stock.Client{}, players: map[string]*server.Player{}}
	r.survives = func(uint32) bool { return false }
	return r
}

// actions leads from the words of a recorded step to what Go does. One that does nothing has no counterpart in our API.
//
//nolint:unparam // They share one type.
var actions = map[string]func(r *retelling, args []string) error{
	`^(\w+) connects$`: func(r *retelling, args []string) error {
		c := &stock.Client{SceneObjects: r.story.SceneObjects(), Survives: func(asset uint32) bool { return r.survives(asset) }}
		if r.server.Game().OnlineScene == "" {
			c.Scenes = []string{r.server.Game().Scenes()[0].Path}
		}
		r.attach(c)
		r.clients[args[0]], r.players[args[0]] = c, clientOf(r.room(), len(r.players))
		return nil
	},
	`connects during the game`: func(r *retelling, _ []string) error {
		late := new(stock.Client)
		r.attach(late)
		require.True(r.t, late.Gone)
		return nil
	},
	`^(\w+) disconnects`: func(r *retelling, args []string) error {
		r.players[args[0]].Kick("")
		delete(r.clients, args[0])
		return nil
	},
	`^(\w+) calls Cmd`: (*retelling).repeatCommands,
	`(?:Replace|Add)PlayerForConnection\((\w+), (?:a new object|netId (\d+)),? ?(\w*)\)`: func(r *retelling, args []string) error {
		if netID, err := strconv.Atoi(args[1]); err == nil {
			return r.replace(args[0], r.spawned[netID-1], args[2])
		}
		return r.replace(args[0], r.spawn(), args[2])
	},
	`RemovePlayerForConnection\((\w+), (\w+)\)`: func(r *retelling, args []string) error { return r.replace(args[0], nil, args[1]) },
	`spawns an unowned object`:                  func(r *retelling, _ []string) error { r.spawn(); return nil },
	`^(\w+) calls NetworkClient.AddPlayer`: func(r *retelling, args []string) error {
		r.clients[args[0]].Send(mirrorproto.IDAddPlayer, nil)
		return nil
	},
	`(DontDestroyOnLoad)?(?:; )?server calls ServerChangeScene\((\w+)\)`: func(r *retelling, args []string) error {
		if args[0] != "" {
			r.survives = func(uint32) bool { return true }
			for _, p := range r.players {
				require.NoError(r.t, p.Object().DontDestroyOnLoad())
			}
		}
		return r.room().ChangeScene(args[1])
	},
	`loads (\w+) additively|Scene\((\w+), add\) to all`: func(r *retelling, args []string) error { return r.room().LoadScene(args[0] + args[1]) },
	`server unloads (\w+)$|Scene\((\w+), unload\)`:      func(r *retelling, args []string) error { return r.room().UnloadScene(args[0] + args[1]) },
	`add\) again|with no NotReady`:                      func(*retelling, []string) error { return nil },
}

func (r *retelling) spawn() *server.Object {
	o, err := r.room().Spawn("Counter", gas.Vec{}, gas.Vec{})
	require.NoError(r.t, err)
	return o
}

func (r *retelling) replace(peer string, with *server.Object, option string) error {
	former := r.players[peer].Object()
	if err := r.players[peer].SetObject(with); err != nil {
		return err
	}
	switch option {
	case "KeepActive":
		return former.SetOwner(nil)
	case "Unspawn", "Destroy":
		former.Destroy()
	}
	return nil
}

// gameOf has the story's scenes, and begins in the one that its first step ends in.
func gameOf(t *testing.T, story *stock.Story, first string) *ruleset.Game {
	name := func(scene string) string { return strings.TrimSuffix(path.Base(scene), ".unity") }
	text := "version: 1\ntickRate: 20\nprefabs: {Counter: {assetId: 77}}\nfirstScene: " + name(first) + "\n"
	scenes := story.Scenes
	if scenes == nil {
		scenes = map[string][]string{first: nil}
	} else {
		text += "onlineScene: " + first + "\n"
	}
	text += "scenes:\n"
	for scene, ids := range scenes {
		text += fmt.Sprintf("  %s:\n    path: %s\n", name(scene), scene)
		for _, id := range ids {
			text += fmt.Sprintf("    sceneObjects: {Object%s: {sceneId: %[1]s}}\n", id)
		}
	}
	game, err := ruleset.Parse(text)
	require.NoError(t, err)
	return game
}

func TestClientsEndUpWithWhatMirrorsOwnServerHas(t *testing.T) {
	for _, name := range []string{"players", "scenes"} {
		story, err := stock.ReadStory("../testdata/mirror/" + name + ".json")
		require.NoError(t, err)
		first, err := story.Steps[0].Clients()
		require.NoError(t, err)
		r := newRetelling(story)
		r.rig = newRig(t, func(c *server.Config) {
			c.Game, c.Extensions = gameOf(t, &story, first["owner"].Scenes[0]), gas.Extensions{}
			c.Hooks.Spawn = func(_ *server.Room, o *server.Object) { r.spawned = append(r.spawned, o) }
			c.Hooks.AddPlayer = func(_ *server.Room, p *server.Player) { require.NoError(t, p.SetObject(r.spawn())) }
		})
		t.Run(name, r.tell)
	}
}

func (r *retelling) tell(t *testing.T) {
	for _, step := range r.story.Steps {
		r.step = &step
		t.Run(step.Name, func(t *testing.T) {
			r.act(t, &step)
			r.check(t, &step)
		})
	}
}

func (r *retelling) act(t *testing.T, step *stock.Step) {
	if strings.Contains(step.Action, "calls NetworkClient") && len(step.Messages) == 0 {
		return // Mirror's client refused to send it
	}
	for _, pattern := range slices.Sorted(maps.Keys(actions)) {
		if match := regexp.MustCompile(pattern).FindStringSubmatch(step.Action); match != nil {
			require.NoError(t, actions[pattern](r, match[1:]))
			r.settle()
			return
		}
	}
	t.Fatalf("no action for %q", step.Action)
}

// check takes scenes and objects from the recorded server, since Mirror's own leaves some clients without them.
func (r *retelling) check(t *testing.T, step *stock.Step) {
	var truth struct {
		Scenes  []string
		Objects []stock.Object
	}
	require.NoError(t, json.Unmarshal(step.State["server"], &truth))
	recorded, err := step.Clients()
	require.NoError(t, err)
	owned := func(state stock.State) (objects []stock.Object) {
		for _, o := range state.Objects {
			if o.Owned {
				objects = append(objects, o)
			}
		}
		return objects
	}
	for peer, c := range r.clients {
		state := c.State()
		require.Empty(t, c.Logs, peer)
		require.Equal(t, truth.Scenes, state.Scenes, peer)
		require.Len(t, state.Objects, len(truth.Objects), peer)
		require.Len(t, owned(state), len(owned(recorded[peer])), peer)
		require.Equal(t, recorded[peer].Player != 0, state.Player != 0, peer)
	}
}
