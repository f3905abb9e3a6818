package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/behaviour"
	"github.com/gasmirror/gasmirror/server"
)

// playLocally joins a server in this process, and prints the chat and the scores until the hunt is over.
func playLocally(ctx context.Context, srv *server.Server, out io.Writer) error {
	c, err := client.Local(ctx, srv.Accept, client.Options{
		Behaviours: behaviours,
		Handlers: []behaviour.Handler[client.Caller]{
			behaviour.OnCall(RPCChat, func(_ client.Caller, line string) { fmt.Fprintln(out, line) }),
			behaviour.OnChange(Score, func(c client.Caller, _, _ int32) { fmt.Fprintln(out, scoreboard(c.Client)) }),
		},
	})
	if err != nil {
		return err
	}
	defer c.Close()
	state := ownState(c)
	err = errors.Join(state.Call(CmdSetName.With("Robin")), state.Call(CmdChat.With("Good hunting!")))
	for err == nil {
		err = playFrame(ctx, c)
	}
	if errors.Is(err, client.ErrRefused) { // the room has ended
		return nil
	}
	return err
}

// playFrame waits for the next frame, and shoots if it can.
func playFrame(ctx context.Context, c *client.Client) error {
	if _, err := c.Next(ctx); err != nil {
		return err
	}
	enemy, found := nearestEnemy(c.View(), c.Self())
	if !found {
		return nil
	}
	_, err := c.Activate("Shoot", gas.Target{Entity: enemy.ID()})
	if errors.As(err, new(gas.Reason)) { // such as gas.Cooldown: try again in the next frame
		return nil
	}
	return err
}

// ownState returns the client's own PlayerState, which spawns before its player does.
func ownState(c *client.Client) *client.Object {
	for o := range c.Objects() {
		if o.Behaviour(PlayerState) != nil && o.Role() == mirrorproto.AutonomousProxy {
			return o
		}
	}
	return nil
}

func scoreboard(c *client.Client) string {
	var rows []string
	for o := range c.Objects() {
		if o.Behaviour(PlayerState) != nil {
			rows = append(rows, fmt.Sprintf("%s: %d", Name.Get(o), Score.Get(o)))
		}
	}
	return strings.Join(rows, ", ")
}
