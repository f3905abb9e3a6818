package client

import (
	"errors"
	"fmt"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/internal/net/wire"
	"github.com/gasmirror/gasmirror/mirrorproto"
)

// choices are the units that a client has asked for.
type choices struct {
	unsent     []string
	unanswered int
	refusal    error // of the latest
}

// Player returns the client's local player, or nil while it has none.
func (c *Client) Player() *Object { return c.objects[c.player] }

// AddPlayer asks for a player, as a client does by itself unless Options.NoPlayer is set.
func (c *Client) AddPlayer() { c.wantsPlayer, c.askedForPlayer = true, false }

// ChooseUnit asks for a player of that unit, or for a change to it. [Client.Choice] has the answer.
func (c *Client) ChooseUnit(unit string) error {
	if err := c.usable(); err != nil {
		return err
	}
	if _, err := wire.ParseChoose([]byte(unit)); err != nil {
		return err
	}
	c.choices.unsent = append(c.choices.unsent, unit)
	c.choices.unanswered++
	return nil
}

// Choice reports whether each ChooseUnit has been answered, and then why the last was refused, or nil.
func (c *Client) Choice() (done bool, refusal error) {
	if c.choices.unanswered > 0 {
		return false, nil
	}
	return true, c.choices.refusal
}

func (ch *choices) answer(body []byte) error {
	if ch.unanswered == len(ch.unsent) {
		return errors.New("the server has answered a choice that was not made")
	}
	ch.unanswered--
	ch.refusal = wire.ParseChoice(body)
	return nil
}

// abandon takes in that the connection is lost.
func (ch *choices) abandon() {
	if ch.unanswered > 0 {
		*ch = choices{refusal: fmt.Errorf("%w before the server had answered", ErrDisconnected)}
	}
}

// askForPlayer sends what the client wants of the server, after its Ready.
func (c *Client) askForPlayer() (err error) {
	if c.wantsPlayer && !c.askedForPlayer {
		c.askedForPlayer = true
		err = mirrorproto.Post(c.out, mirrorproto.Reliable, mirrorproto.AddPlayer{})
	}
	for _, unit := range c.choices.unsent {
		err = errors.Join(err, wire.SendChoose((*countingSender)(c), unit))
	}
	c.choices.unsent = nil
	return err
}

// receiveOurs passes on a message of gasmirror's. One may take the client to another room.
func (c *Client) receiveOurs(id uint16, body []byte) error {
	if wire.IsChoice(id) {
		return c.choices.answer(body)
	}
	former, visit := c.link.Predictor(), c.link.Visit()
	if err := c.link.Receive(id, body); err != nil {
		return err
	}
	if c.link.Visit() == visit || former == nil {
		return nil
	}
	former.Abandon()
	c.events = former.AppendEvents(c.events)
	for e := range former.View().Entities() {
		c.events = append(c.events, gas.Event{Kind: gas.EntityRemoved, Tick: former.View().Tick(), Entity: e.ID(), Name: e.Unit()})
	}
	c.forgetAll()
	c.prefabs, c.vacant = nil, predict.New(former.View().Rules())
	return nil
}

func (c *Client) forgetAll() {
	for id := range c.objects {
		c.forget(id)
	}
	c.player = 0
}
