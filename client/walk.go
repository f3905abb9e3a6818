package client

import "github.com/gasmirror/gasmirror/gas"

// Walk steers a player whose unit has "movement: server". The direction holds until the next call, so call it in every
// frame or only on a change. A length under 1 walks more slowly, and any but zero ends a WalkTo.
// A zero facing faces the way that it walks.
func (c *Client) Walk(direction, facing gas.Vec) error {
	if err := c.usable(); err != nil {
		return err
	}
	return c.predictor().Walk(c.player, direction, facing)
}

// WalkTo has the player walk to a place, or as near as there is a way. The view heads straight there until the server has found that.
func (c *Client) WalkTo(destination gas.Vec) error {
	if err := c.usable(); err != nil {
		return err
	}
	return c.predictor().WalkTo(c.player, destination)
}

// Halt ends what Walk or WalkTo began.
func (c *Client) Halt() error {
	if err := c.usable(); err != nil {
		return err
	}
	return c.predictor().Halt(c.player)
}

// Shown returns where to draw an entity in this frame, and false if it is not in view. A unit with "movement: server" moves
// smoothly at any frame rate. The player's own shows this frame's Walk; the others are where the server judges the player's hits.
func (c *Client) Shown(id gas.EntityID) (position, facing gas.Vec, ok bool) {
	if !c.Joined() {
		return position, facing, false
	}
	return c.predictor().Shown(id)
}

// Walk is [Client.Walk] for any entity that the client owns.
func (o *Object) Walk(direction, facing gas.Vec) error {
	if err := o.usable(); err != nil {
		return err
	}
	return o.client.predictor().Walk(o.id, direction, facing)
}

// WalkTo is [Client.WalkTo] for any entity that the client owns.
func (o *Object) WalkTo(destination gas.Vec) error {
	if err := o.usable(); err != nil {
		return err
	}
	return o.client.predictor().WalkTo(o.id, destination)
}

// Halt is [Client.Halt] for any entity that the client owns.
func (o *Object) Halt() error {
	if err := o.usable(); err != nil {
		return err
	}
	return o.client.predictor().Halt(o.id)
}
