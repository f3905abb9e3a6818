package client

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto/transform"
)

// Child returns the pose of the first child whose target in the manifest is that path, or ends with it.
// It is in the coordinate space of the child's transform, which is normally its parent's.
func (o *Object) Child(path string) (pose transform.Pose, ok bool) {
	if t := o.child(path); t != nil {
		return *t.pose, true
	}
	return pose, false
}

// MoveChild moves a child whose transform syncs from this client. See [Object.Child].
func (o *Object) MoveChild(path string, pose transform.Pose) error {
	t := o.child(path)
	switch err := o.usable(); {
	case err != nil:
		return err
	case t == nil:
		return fmt.Errorf("%s has no transform for a child %q", o.Name(), path)
	case !t.steered():
		return fmt.Errorf("%s of object %d is not moved by this client", path, o.id)
	case !pose.Usable():
		return errors.New("the pose is out of range, or its rotation is no unit quaternion")
	}
	*t.pose = t.pose.With(t.settings, pose)
	return nil
}

func (o *Object) child(path string) (found *networkTransform) {
	for _, c := range o.components {
		switch t, ok := c.(*networkTransform); {
		case !ok || t.settings.Child == nil || path == "":
		case t.settings.Child.Path == path:
			return t
		case found == nil && strings.HasSuffix(t.settings.Child.Path, "/"+path):
			found = t
		}
	}
	return found
}
