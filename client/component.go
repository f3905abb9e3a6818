package client

import (
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
)

// component is one NetworkBehaviour of an object.
type component interface {
	// read takes state from the server.
	read(r *mirrorproto.Reader, initial bool) error
	// call takes an Rpc.
	call(hash uint16, args []byte) error
	// update runs in each frame while the component syncs from this client. It reports whether a writeDelta is to follow.
	update(now time.Duration) (bool, error)
	writeDelta(w *mirrorproto.Writer)
}

// addComponent gives an object the next of its prefab's components.
func (o *Object) addComponent() {
	index := len(o.components)
	c := newStock(o, index)
	var s *script
	if t := o.client.scriptType(o.prefab.Components[index].Type); t != nil {
		s = &script{object: o}
		s.instance = behaviour.NewInstance(t, &s.clock)
	}
	if c == nil && s != nil {
		c = s
	}
	o.components, o.scripts = append(o.components, c), append(o.scripts, s)
}

// newStock returns a transform or an animator, or else nil.
func newStock(o *Object, index int) component {
	settings := o.prefab.Components[index]
	switch {
	case settings.Transform != nil && settings.Child() == nil:
		o.transform = newNetworkTransform(o, index)
		return o.transform
	case settings.Bare():
	case settings.Transform != nil:
		return newNetworkTransform(o, index)
	case settings.Animator != nil:
		return newAnimator(o, index)
	}
	return nil
}

// script is a game's own component.
type script struct {
	object      *Object
	instance    *behaviour.Instance
	clock       behaviour.Clock
	sentVersion uint64
}

func (s *script) read(r *mirrorproto.Reader, initial bool) error {
	changes, err := s.instance.Read(r, initial)
	if err != nil {
		return err
	}
	caughtUp := s.sentVersion == s.clock.Version
	s.instance.Apply(changes)
	if caughtUp { // the server's own changes must not be sent back to it
		s.sentVersion = s.clock.Version
	}
	s.object.client.router.Notify(s.caller(), changes)
	return nil
}

func (s *script) call(hash uint16, args []byte) (err error) {
	if f := s.function(hash); f != nil && f.Kind() != behaviour.KindCommand {
		_, err = s.object.client.router.Call(s.caller(), f, args)
	}
	return err
}

func (s *script) function(hash uint16) *behaviour.Function {
	return s.instance.Type().FunctionIn(s.object.client.options.Mirror, hash)
}

func (s *script) caller() Caller { return Caller{Client: s.object.client, Object: s.object} }

func (s *script) update(time.Duration) (bool, error) {
	return s.instance.Changed(true, s.sentVersion), nil
}

func (s *script) writeDelta(w *mirrorproto.Writer) {
	s.instance.WriteDelta(w, true, s.sentVersion)
	s.sentVersion = s.clock.Version
}
