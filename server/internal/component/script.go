// Package component holds the kinds of Mirror component that the server runs: transforms, children, animators and scripts. Each is a [replica.Component].
package component

import (
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// Script is a game's own NetworkBehaviour. C is what its handlers are told of a caller.
type Script[C any] struct {
	// Instance holds its values.
	Instance *behaviour.Instance

	clock  behaviour.Clock
	router *behaviour.Router[C]
	caller func(replica.Slot) C
}

// NewScript returns a script on s, with the defaults of its type.
func NewScript[C any](s *replica.Subject, t *behaviour.Type, router *behaviour.Router[C], caller func(replica.Slot) C) *Script[C] {
	script := &Script[C]{router: router, caller: caller}
	script.clock.OnChange = s.Changed
	script.Instance = behaviour.NewInstance(t, &script.clock)
	return script
}

func (s *Script[C]) View(slot replica.Slot) replica.ComponentView {
	return &scriptView[C]{Slot: slot, script: s, version: s.clock.Version}
}

// References makes it a [replica.Referrer].
func (s *Script[C]) References(owner bool, found func(netID uint32)) {
	s.Instance.References(owner, found)
}

type scriptView[C any] struct {
	replica.Slot
	script  *Script[C]
	version uint64 // that the client has
	since   uint64 // that it had before this update
	// whole says that the next delta holds every value, and not only the changed.
	whole bool
}

func (v *scriptView[C]) Visible() bool {
	excluded := behaviour.OwnerOnly
	if v.Owned() {
		excluded = behaviour.SkipOwner
	}
	t := v.script.Instance.Type()
	return v.Slot.Visible() && t.Condition() != excluded && !t.Stateless()
}

func (v *scriptView[C]) WriteInitial(w *mirrorproto.Writer) {
	v.script.Instance.WriteInitial(w, v.Owned())
}

func (v *scriptView[C]) Due() gas.Tick {
	if v.version == v.script.clock.Version || v.Subject().Settings.NoProperties {
		return replica.Never
	}
	return 0
}

func (v *scriptView[C]) HandOver() {
	v.version = v.script.clock.Version
	v.whole = v.whole || v.Visible()
	if v.Writes() {
		v.Overwrite() // what it sent as an earlier owner may still be on its way
	}
}

func (v *scriptView[C]) Update(gas.Tick) bool {
	if v.Due() == replica.Never {
		return v.whole
	}
	v.since, v.version = v.version, v.script.clock.Version
	// A client that writes the component would only get an echo.
	follows := v.Visible() && !v.Writes()
	return v.whole || follows && v.script.Instance.Changed(v.Owned(), v.since)
}

func (v *scriptView[C]) WriteDelta(w *mirrorproto.Writer) {
	if v.whole {
		v.script.Instance.WriteAll(w, v.Owned())
	} else {
		v.script.Instance.WriteDelta(w, v.Owned(), v.since)
	}
	v.whole = false
}

func (v *scriptView[C]) Read(r *mirrorproto.Reader, origin replica.Origin) error {
	instance, router := v.script.Instance, v.script.router
	proposed, err := instance.Read(r, origin.Initial)
	if err != nil && origin.Stale {
		return mirrorproto.SkipComponent // its operations need not apply to the collections as they are now
	}
	if err != nil || origin.Stale {
		return err
	}
	caller := v.script.caller(v.Slot)
	allowed := router.Allow(caller, proposed)
	instance.Apply(allowed)
	router.Notify(caller, allowed)
	if len(allowed) < len(proposed) {
		v.Overrule()
	}
	return nil
}

func (v *scriptView[C]) Overrule() {
	v.whole = true
	v.Overwrite()
	v.Hurry()
}

func (v *scriptView[C]) Command(hash uint16, args []byte, _ float64) error {
	return v.script.Command(v.Slot, hash, args)
}

// Command runs the handler of a call from the slot's client.
func (s *Script[C]) Command(slot replica.Slot, hash uint16, args []byte) error {
	t := s.Instance.Type()
	f := t.FunctionIn(slot.Link().Version, hash)
	if f == nil || f.Kind() != behaviour.KindCommand {
		slot.Warn(t.Name(), "a command is not declared in Go, or not with the parameters that it has in C#", "component", t.Name(), "hash", hash)
		return nil
	}
	if f.NeedsAuthority() && !slot.Owned() {
		return nil
	}
	handled, err := s.router.Call(s.caller(slot), f, args)
	if !handled {
		slot.Warn(f.Name(), "a command has no handler", "command", f.Name())
	}
	return err
}
