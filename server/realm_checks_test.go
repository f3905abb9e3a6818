package server_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/logs/logfile"
	"github.com/gasmirror/gasmirror/internal/testkit/stock"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/replay"
	"github.com/gasmirror/gasmirror/server"
)

// The checks of TestRandomChangesOfPlayersScenesAndRooms.

// expected returns the state of a client that is in step.
func expected(room *server.Room, p *server.Player) stock.State {
	state := stock.State{Ready: true, Objects: []stock.Object{}}
	for _, name := range slices.Insert(room.AdditiveScenes(), 0, room.Scene()) {
		state.Scenes = append(state.Scenes, room.Game().Scene(name).Path)
	}
	slices.Sort(state.Scenes[1:])
	for o := range room.Objects() {
		if o.RoleFor(p) == mirrorproto.NoRole {
			continue
		}
		state.Objects = append(state.Objects, stock.Object{NetID: uint32(o.ID()), Owned: o.Owner() == p, LocalPlayer: o == p.Object()})
		if o == p.Object() {
			state.Player = uint32(o.ID())
		}
	}
	return state
}

func requirePlainHas(t *testing.T, room *server.Room, p *server.Player, c *stock.Client) {
	require.Empty(t, c.Logs)
	slices.Sort(c.Scenes[1:])
	require.Equal(t, expected(room, p), c.State())
}

func requireClientHas(t *testing.T, room *server.Room, p *server.Player, c *player) {
	require.NoError(t, c.err)
	difference, done := c.Audit()
	require.True(t, done)
	require.Empty(t, difference)
	require.Zero(t, c.Pending())
	require.Equal(t, room.Name(), c.Room())
	state := stock.State{Ready: true, Objects: []stock.Object{}}
	state.Scenes = slices.Insert(slices.Sorted(slices.Values(c.AdditiveScenes())), 0, cmp.Or(c.Scene(), townPath))
	for o := range c.Objects() {
		state.Objects = append(state.Objects, stock.Object{NetID: uint32(o.ID()), Owned: o.Role() == mirrorproto.AutonomousProxy, LocalPlayer: o == c.Player()})
		if o == c.Player() {
			state.Player = uint32(o.ID())
		}
	}
	require.Equal(t, expected(room, p), state)
}

func requireSamePoses(t *testing.T, room *server.Room, c *player) {
	for seen := range c.Objects() {
		o := room.Object(seen.ID())
		if !slices.Contains([]string{"Mage", "Knight", "Cursor"}, o.Name()) { // the others have no transform
			continue
		}
		requireSamePlace(t, o.Pose().Position, seen.Pose().Position, o.Name(), o.ID())
		for _, name := range cursorChildren {
			if pose, ok := seen.Child(name); ok {
				requireSamePlace(t, o.Child(name).Pose().Position, pose.Position, name, " of ", o.ID(), ", a ", seen.Role())
			}
		}
	}
}

// requireRelevance applies the rules of fogged anew. A client that Go has told to watch may look from anywhere.
func requireRelevance(t *testing.T, room *server.Room, p *server.Player, watches bool) {
	for o := range room.Objects() {
		seen := o.RoleFor(p) != mirrorproto.NoRole
		switch {
		case p.Object() == nil || o.Owner() == p:
		case o.Name() == "Knight":
			require.Equal(t, room.World().Entity(o.ID()).Team() == p.Team(), seen, "Knight %d", o.ID())
		case o.Name() == "Mage" && !watches:
			distance := o.Position().Sub(p.Object().Position()).Len().Float64()
			if nearEdge := math.Abs(distance-fogDistance) < 3; !nearEdge {
				require.Equal(t, distance < fogDistance, seen, "Mage %d at %v", o.ID(), distance)
			}
		}
	}
}

// lifeCycles holds the last hook that ran for each client in a room, other than Ready.
type lifeCycles map[*server.Player]string

func (l lifeCycles) note(hook string, p *server.Player) error {
	after := map[string][]string{
		"Enter": {""}, "Ready": {"Enter", "Join", "Leave"}, "Join": {"Enter", "Leave"}, "Leave": {"Join"}, "Exit": {"Enter", "Leave"},
	}
	switch {
	case !slices.Contains(after[hook], l[p]):
		return fmt.Errorf("%s follows %q", hook, l[p])
	case p.Object() == nil && (hook == "Join" || hook == "Leave"):
		return fmt.Errorf("%s has no object", hook)
	case hook == "Exit":
		delete(l, p)
	case hook != "Ready":
		l[p] = hook
	}
	return nil
}

// requireSoundLogs runs each room again, and checks that whoever joins it also leaves.
func requireSoundLogs(t *testing.T, dir string) {
	paths, err := filepath.Glob(filepath.Join(dir, "*"+logfile.Ext))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		log, err := os.ReadFile(path)
		require.NoError(t, err)
		requireVerifies(t, log, gas.Extensions{})
		present := map[string]bool{}
		for _, note := range notesOf(t, log) {
			switch words := strings.Fields(note); words[0] {
			case "joined", "left":
				require.Equal(t, words[0] == "left", present[words[1]], note)
				present[words[1]] = words[0] == "joined"
			}
		}
		for entity, stays := range present {
			require.False(t, stays, "entity %s never leaves", entity)
		}
	}
	var out bytes.Buffer
	require.Zero(t, replay.Run(t.Context(), []string{"stats", paths[0]}, &out, &out, replay.Options{}), out.String())
}
