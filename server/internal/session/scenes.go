package session

import (
	"fmt"
	"slices"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/tally"
)

// Scene is a Unity scene, as a client is told of it.
type Scene struct {
	// Path is empty for the scene of a game that names none.
	Path string
	// CustomHandling has the game's own code load it.
	CustomHandling bool
}

// Scenes are those that a client is to have. Replace them, and do not change them.
type Scenes struct {
	Main     Scene
	Additive []Scene
}

// loaded is what a client has been told to load. The methods in this file belong to whoever holds the session.
//
// A client is told of another main scene only while it is ready, so each Ready is known to be for the latest.
type loaded struct {
	main     string
	additive []Scene
	// untold says that the client waits to hear of its first scene, and stale that it must load its main scene again.
	untold, stale bool

	matches *Scenes // that it is known to have, and no others
	receipt link.Receipt
	toldAt  time.Duration // of the oldest change that it has yet to answer
}

// sendScene lets a client with an online scene go on: it sends no Ready until it is told to load one.
// It is for a session with no seat, which is sent the scene that its room is likely to be in.
func (s *Session) sendScene() {
	if s.reader.seated || !s.scenes.untold || s.Gone() {
		return
	}
	scene := s.gate.lobby.LikelyScene(s)
	s.scenes.main, s.scenes.untold = scene.Path, false
	_ = s.SendNow(func(out *mirrorproto.Outbox) error {
		return mirrorproto.Post(out, mirrorproto.Reliable, scene.message(mirrorproto.SceneReplace))
	})
}

func (scene Scene) message(operation mirrorproto.SceneOperation) mirrorproto.Scene {
	return mirrorproto.Scene{Name: scene.Path, Operation: operation, CustomHandling: scene.CustomHandling}
}

// Introduce tells a seated client of its first scene, if it still waits for one.
func (s *Session) Introduce(want *Scenes) {
	if s.scenes.untold {
		s.replaceScene(want.Main)
	}
}

// ReadyIn reports whether the client has said that it is ready, with that main scene.
func (s *Session) ReadyIn(want *Scenes) bool { return s.ready && s.scenes.has(want.Main) }

func (l *loaded) has(main Scene) bool {
	return main.Path == "" || l.main == main.Path && !l.stale
}

// differ reports whether the client is yet to be told of a change.
func (l *loaded) differ(want *Scenes) bool {
	return l.matches != want && (!l.has(want.Main) || !slices.Equal(l.additive, want.Additive))
}

// ForgetScene has the client load its next main scene, even if that is the one that it has.
func (s *Session) ForgetScene() { s.scenes.stale, s.scenes.matches = true, nil }

// InheritScenes is for a client that resumes. Unless it is loading a scene anew, it has those of its last connection.
func (s *Session) InheritScenes(former *Session) {
	if s.reloads {
		return
	}
	s.scenes.main, s.scenes.additive = former.scenes.main, former.scenes.additive
	s.scenes.stale = former.scenes.stale || former.scenes.receipt.Awaited()
}

// Load tells a ready client of the additive scenes that it lacks. It comes before the tick's spawns.
func (s *Session) Load(want *Scenes) {
	s.link.Loading = s.loading() || s.scenes.differ(want)
	if s.scenes.matches == want {
		return
	}
	for _, scene := range want.Additive {
		if !slices.Contains(s.scenes.additive, scene) {
			s.scenes.additive = append(s.scenes.additive, scene)
			s.tell(scene, mirrorproto.SceneAdd)
		}
	}
}

// Unload tells the client to leave the scenes that it is not to have. It comes after the tick's destroys.
func (s *Session) Unload(want *Scenes) {
	switch l := &s.scenes; {
	case l.matches == want, !s.ready:
	case !l.has(want.Main):
		s.ready = false
		link.Post(&s.link, mirrorproto.Reliable, mirrorproto.NotReady{})
		s.replaceScene(want.Main)
	default:
		s.unloadAdditive(want)
	}
}

func (s *Session) replaceScene(main Scene) {
	l := &s.scenes
	l.main, l.additive, l.matches = main.Path, nil, nil
	l.untold, l.stale = false, false
	s.tell(main, mirrorproto.SceneReplace)
}

func (s *Session) unloadAdditive(want *Scenes) {
	l := &s.scenes
	l.additive = slices.DeleteFunc(l.additive, func(scene Scene) bool {
		unwanted := !slices.Contains(want.Additive, scene)
		if unwanted {
			s.tell(scene, mirrorproto.SceneUnload)
		}
		return unwanted
	})
	l.matches = nil
	if len(l.additive) == len(want.Additive) {
		l.matches = want
	}
}

func (s *Session) tell(scene Scene, operation mirrorproto.SceneOperation) {
	link.Post(&s.link, mirrorproto.Reliable, scene.message(operation))
	if !s.loading() {
		s.scenes.toldAt = s.now
	}
	s.link.Await(&s.scenes.receipt, nil)
}

// loading reports whether the client may be busy with a scene. Mirror reads nothing meanwhile.
func (s *Session) loading() bool { return s.scenes.receipt.Awaited() }

func (s *Session) checkLoading() error {
	if most := s.gate.config.LoginTimeout; s.now-s.scenes.toldAt > most {
		return Because(tally.Slow, fmt.Errorf("it took more than %v to load a scene", most))
	}
	return nil
}
