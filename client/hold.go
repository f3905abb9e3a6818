package client

import (
	"github.com/google/uuid"

	"github.com/gasmirror/gasmirror/gas"
)

// Release lets go of an ability that has a hold, and aims it. [Client.Activate] is the press, and while the ability is held
// it changes the aim that counts if the hold releases itself. For any other ability Release is Stop. It answers as Activate does.
func (c *Client) Release(ability string, target gas.Target) (uuid.UUID, error) {
	if err := c.usable(); err != nil {
		return uuid.Nil, err
	}
	return c.predictor().Release(c.player, ability, target)
}

// Cancel calls a hold off, at no cost. For any other ability it is Stop. It answers as Activate does.
func (c *Client) Cancel(ability string) (uuid.UUID, error) {
	if err := c.usable(); err != nil {
		return uuid.Nil, err
	}
	return c.predictor().Cancel(c.player, ability)
}

// Release is [Client.Release] for any entity that the client owns.
func (o *Object) Release(ability string, target gas.Target) (uuid.UUID, error) {
	if err := o.usable(); err != nil {
		return uuid.Nil, err
	}
	return o.client.predictor().Release(o.id, ability, target)
}

// Cancel is [Client.Cancel] for any entity that the client owns.
func (o *Object) Cancel(ability string) (uuid.UUID, error) {
	if err := o.usable(); err != nil {
		return uuid.Nil, err
	}
	return o.client.predictor().Cancel(o.id, ability)
}
