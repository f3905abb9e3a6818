package server

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/suggest"
	"github.com/gasmirror/gasmirror/server/internal/session"
)

// Scene returns the name of the room's main scene. It is empty in a game that names none.
func (r *Room) Scene() string { return r.scenes.loaded[0].Name }

// AdditiveScenes returns the names of those that are loaded beside it.
func (r *Room) AdditiveScenes() []string { return r.scenes.names()[1:] }

// ChangeScene starts the room over in a scene, which may be the one that it is in. Everything is destroyed, players
// included, except the match, the players' states and what was marked by [Object.DontDestroyOnLoad].
// Clients load the scene, and then ask for their players again.
func (r *Room) ChangeScene(name string) error {
	scene, err := r.scenes.find(name)
	if err != nil {
		return err
	}
	r.scenes.change(scene)
	return nil
}

// LoadScene adds a scene's objects, NPCs, starts and walls to the room. Every client loads it, now or when it joins.
func (r *Room) LoadScene(name string) error {
	scene, err := r.scenes.find(name)
	if err != nil {
		return err
	}
	if r.scenes.index(scene) >= 0 {
		return fmt.Errorf("scene %s is loaded already", name)
	}
	r.scenes.load(scene)
	return nil
}

// UnloadScene undoes LoadScene.
func (r *Room) UnloadScene(name string) error {
	scene, err := r.scenes.find(name)
	if err != nil {
		return err
	}
	i := r.scenes.index(scene)
	if i <= 0 {
		return fmt.Errorf("scene %s is not loaded as an additive one", name)
	}
	r.scenes.unload(i)
	return nil
}

// NextStart goes round the starts of the loaded scenes that serve a team. With none it returns the origin.
func (r *Room) NextStart(team string) ruleset.Start {
	starts := r.scenes.starts(team)
	if len(starts) == 0 {
		return ruleset.Start{}
	}
	// Teams with none of their own take turns, or the first of each would enter at one start.
	if !slices.ContainsFunc(starts, func(s ruleset.Start) bool { return s.Team != "" }) {
		team = ""
	}
	next := r.scenes.started[team] % len(starts)
	r.scenes.started[team]++
	return starts[next]
}

// scenes are those that one room has loaded.
type scenes struct {
	room   *Room
	loaded []*loadedScene // the main one first
	// unloading are kept by clients until the Step has removed their entities.
	unloading []*ruleset.Scene
	// emptying are unloaded, and wait for the last of what their NPCs have spawned.
	emptying []*loadedScene
	// wanted is what clients are to have. Any goroutine may read it.
	wanted atomic.Pointer[session.Scenes]

	changes int            // of the main scene
	busy    bool           // while Hooks.Leave runs for a change or an unloading
	started map[string]int // how many starts each team has used
}

type loadedScene struct {
	*ruleset.Scene
	placed  []gas.EntityID // its objects and NPCs
	spawned []gas.EntityID // by those, in an additive scene
}

func (sc *scenes) init(r *Room) {
	sc.room, sc.started = r, map[string]int{}
	sc.loaded = []*loadedScene{{Scene: &r.Game().FirstScene}}
	sc.publish()
}

func (sc *scenes) find(name string) (*ruleset.Scene, error) {
	if sc.busy {
		return nil, errors.New("the room is in the middle of changing its scenes")
	}
	game := sc.room.Game()
	if scene := game.Scene(name); scene != nil && scene.Path != "" {
		return scene, nil
	}
	var names []string
	for _, scene := range game.Scenes() {
		names = append(names, scene.Name)
	}
	return nil, fmt.Errorf("the game has no scene %q%s", name, suggest.DidYouMean(name, names))
}

func (sc *scenes) index(scene *ruleset.Scene) int {
	return slices.IndexFunc(sc.loaded, func(l *loadedScene) bool { return l.Scene == scene })
}

func (sc *scenes) names() (names []string) {
	for _, scene := range sc.loaded {
		names = append(names, scene.Name)
	}
	return names
}

func (sc *scenes) starts(team string) (starts []ruleset.Start) {
	for _, scene := range sc.loaded {
		starts = append(starts, scene.Starts...)
	}
	return slices.DeleteFunc(starts, func(s ruleset.Start) bool { return s.Team != "" && s.Team != team })
}

// key is the same for rooms that have the same scenes.
func (sc *scenes) key() string { return strings.Join(slices.Sorted(slices.Values(sc.names())), "\n") }

// populate adds what the files put in a scene, unless a hook unloads it first.
func (sc *scenes) populate(scene *loadedScene) {
	for id := range sc.room.objects.populate(scene.Scene) {
		scene.placed = append(scene.placed, id)
		if !slices.Contains(sc.loaded, scene) {
			sc.room.objects.destroy(scene.placed)
			return
		}
	}
}

func (sc *scenes) whileBusy(work func()) {
	sc.busy = true
	work()
	sc.busy = false
}

func (sc *scenes) change(scene *ruleset.Scene) {
	r := sc.room
	sc.whileBusy(r.players.leaveScene)
	r.objects.clear()
	_ = r.world.ClearObjects() // fails only within a Step
	r.listing.ForgetCarryovers()
	r.match.changeScene()

	sc.changes++
	sc.loaded, sc.unloading = []*loadedScene{{Scene: scene}}, nil
	clear(sc.started)
	sc.apply()
	r.players.enterScene()
	r.log.Info("scene changed", "scene", scene.Name)
	sc.populate(sc.loaded[0])
}

func (sc *scenes) load(scene *ruleset.Scene) {
	added := &loadedScene{Scene: scene}
	sc.loaded = append(sc.loaded, added)
	sc.apply()
	sc.populate(added)
}

func (sc *scenes) unload(i int) {
	scene := sc.loaded[i]
	sc.loaded = slices.Delete(sc.loaded, i, i+1)
	sc.unloading = append(sc.unloading, scene.Scene)
	sc.apply()
	sc.whileBusy(func() { sc.room.players.unloadScene(scene) })
	sc.room.objects.destroy(slices.Concat(scene.placed, scene.spawned))
	sc.emptying = append(sc.emptying, scene)
}

// finishUnloading comes after the Step.
func (sc *scenes) finishUnloading() {
	if sc.unloading != nil {
		sc.unloading = nil
		sc.publish()
	}
}

// apply tells the world and the clients.
func (sc *scenes) apply() {
	names := sc.names()
	_ = sc.room.world.SetScenes(names[0], names[1:]...) // they are the game's own
	sc.publish()
}

func (sc *scenes) publish() {
	wanted := &session.Scenes{Main: clientScene(sc.loaded[0].Scene)}
	for _, scene := range sc.loaded[1:] {
		wanted.Additive = append(wanted.Additive, clientScene(scene.Scene))
	}
	for _, scene := range sc.unloading {
		if !slices.Contains(wanted.Additive, clientScene(scene)) {
			wanted.Additive = append(wanted.Additive, clientScene(scene))
		}
	}
	sc.wanted.Store(wanted)
}

func clientScene(scene *ruleset.Scene) session.Scene {
	return session.Scene{Path: scene.Path, CustomHandling: scene.CustomHandling}
}
