package main

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
)

// hobble joins a game and shoots at enemies until it has hobbled one.
func hobble(ctx context.Context, url string) error {
	c, err := client.Dial(ctx, url, client.Options{Unit: "Hunter"})
	if err != nil {
		return err
	}
	defer c.Close()
	for {
		events, err := c.Next(ctx)
		if err != nil {
			return err
		}
		for _, event := range events {
			if event.Kind == gas.EffectApplied && event.Name == "Hobbled" && event.Other == c.Self().ID() {
				return nil
			}
		}
		if enemy, found := nearestEnemy(c.View(), c.Self()); found {
			_, err := c.Activate("Shoot", gas.Target{Entity: enemy.ID()})
			var refusal gas.Reason // such as gas.Cooldown: try again in the next frame
			if err != nil && !errors.As(err, &refusal) {
				return err
			}
		}
	}
}

func TestABotPlaysOverASocket(t *testing.T) {
	game, err := ruleset.Parse(gameYAML)
	require.NoError(t, err)
	srv, err := server.New(server.Config{Game: game, Extensions: extensions, Hooks: hooks})
	require.NoError(t, err)
	listener, err := simpleweb.Listen("127.0.0.1:0", srv.Accept, simpleweb.Options{})
	require.NoError(t, err)
	defer listener.Close()
	defer srv.Close()

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.NoError(t, hobble(ctx, "ws://"+listener.Addr().String()))
}
