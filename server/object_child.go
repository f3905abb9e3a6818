package server

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/component"
)

// Scale returns its scale.
func (o *Object) Scale() mirrorproto.Vector3 { return o.subject.Scale }

// SetScale sets the scale that clients show. The rules' sizes stay as they are.
// Unless a transform carries the scale from the server, each change costs a Spawn.
func (o *Object) SetScale(scale mirrorproto.Vector3) error {
	if o.subject.Gone() {
		return errGone
	}
	if !(transform.Pose{Rotation: mirrorproto.Quaternion{W: 1}, Scale: scale}).Usable() {
		return fmt.Errorf("a scale must be within ±%d on each axis, not %v", transform.MaxCoordinate, scale)
	}
	o.body.SetScale(scale)
	return nil
}

// Child is a part of an object that a NetworkTransform of its own moves, such as a turret.
type Child struct {
	object *Object
	child  *component.Child
}

// Child returns the first child whose target in the manifest is that path, or ends with it. It returns nil if there is none.
func (o *Object) Child(path string) *Child {
	var found *Child
	for _, c := range o.subject.Components {
		switch child, ok := c.(*component.Child); {
		case !ok || child.Path() == "":
		case child.Path() == path:
			return &Child{o, child}
		case found == nil && strings.HasSuffix(child.Path(), "/"+path):
			found = &Child{o, child}
		}
	}
	return found
}

// Pose returns its pose in its parent's space.
func (c *Child) Pose() transform.Pose { return c.child.Local() }

// WorldPose returns its pose in the world. Parts that only clients move, such as bones, count as at rest.
func (c *Child) WorldPose() transform.Pose { return c.child.World() }

// Move sets those parts of its pose that its transform synchronizes, in its parent's space. It fails while an owner moves the child.
func (c *Child) Move(pose transform.Pose) error {
	switch {
	case c.object.subject.Gone():
		return errGone
	case c.child.Steered():
		return fmt.Errorf("%s of %s syncs from client to server, so its owner moves it", c.child.Path(), c.object.name)
	case !pose.Usable():
		return errors.New("the pose is out of range, or its rotation is no unit quaternion")
	}
	c.child.Move(pose)
	return nil
}
