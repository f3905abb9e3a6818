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
	// A game may have declared a bare one itself.
	switch script := catalog.scripts[settings.Type]; {
	case script != nil && (!settings.Stock() || settings.Bare()):
		made := component.NewScript(&o.subject, script, catalog.router, callerOf)
		catalog.initialize(made.Instance, o.subject.Prefab, index)
		return made
	case settings.Child() != nil:
		return component.NewChild(o.body, index)
	case settings.Transform != nil:
		return component.NewTransform(o.body, index)
	case settings.Animator != nil:
		return component.NewAnimator(o.body, index)
	}
	return nil
}
