package server

import (
	"github.com/gasmirror/gasmirror/server/internal/component"
	"github.com/gasmirror/gasmirror/server/internal/replica"
)

// addComponents gives a new object its body, and the scale and components of its prefab.
func (o *Object) addComponents() {
	s := &o.subject
	o.body = component.NewBody(s, o.room.world)
	if s.Prefab == nil {
		return
	}
	if s.Prefab.Scale != nil {
		s.Scale = *s.Prefab.Scale
	}
	for index := range s.Prefab.Components {
		s.Components = append(s.Components, o.newComponent(index))
	}
}

// steer acts on what the object's owner has reported. It comes after the owner's messages, and before the Step.
func (o *Object) steer() { o.body.Steer() }

// newComponent picks the kind of one of an object's components. It returns nil for an inert one.
func (o *Object) newComponent(index int) replica.Component {
	catalog, settings := o.room.catalog, &o.subject.Prefab.Components[index]
	if script := catalog.scripts[settings.Type]; script != nil {
		made := component.NewScript(&o.subject, script, catalog.router, callerOf)
		if catalog.runsAsScript(settings) {
			catalog.initialize(made.Instance, o.subject.Prefab, index)
			return made
		}
		o.body.AddSubclass(index, made)
	}
	switch {
	case settings.Child() != nil:
		return component.NewChild(o.body, index)
	case settings.Transform != nil:
		return component.NewTransform(o.body, index)
	case settings.Animator != nil:
		return component.NewAnimator(o.body, index)
	}
	return nil
}
