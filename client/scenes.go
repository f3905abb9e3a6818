package client

import (
	"fmt"
	"slices"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

// maxScenes bounds those that a server can have a client keep a list of.
const maxScenes = 4096

// Scene returns the path of the main scene that the server has had the client load, or "".
func (c *Client) Scene() string { return c.scene }

// AdditiveScenes returns the paths of those that it has had it load beside that.
func (c *Client) AdditiveScenes() []string { return slices.Clone(c.additive) }

// startOver has the client say that it is ready and ask for its player, as on each connection and in each new scene.
func (c *Client) startOver() {
	c.ready, c.changesScene, c.askedForPlayer = false, false, false
	c.wantsPlayer = c.wantsPlayer || !c.options.NoPlayer
}

// takeScene has nothing to load, and so is done at once.
func (c *Client) takeScene(body []byte) error {
	var m mirrorproto.Scene
	if err := m.Decode(body); err != nil {
		return err
	}
	c.additive = slices.DeleteFunc(c.additive, func(path string) bool { return path == m.Name })
	switch m.Operation {
	case mirrorproto.SceneAdd:
		c.additive = append(c.additive, m.Name)
	case mirrorproto.SceneReplace:
		c.scene, c.additive = m.Name, nil
		c.forgetAll()
		if c.changesScene {
			c.startOver()
		}
	}
	if len(c.additive) > maxScenes {
		return fmt.Errorf("the server has had this client load over %d scenes", maxScenes)
	}
	return nil
}
