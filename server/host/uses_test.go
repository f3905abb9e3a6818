package host

import (
	"encoding/json"
	"io"
	"testing"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

const leastGame = "version: 1\nplayers: [Mage]\nunits: {Mage: {assetId: 1}}\n"

func TestCheckListsWhatDoesNotWorkHere(t *testing.T) {
	const uses = "uses: {collider2D: {where: [Rock, Cliff], more: 3}, timeTravel: {where: Clock}}\n"
	dir := gameDir(t, leastGame+uses)
	got := gasmirror("check", dir)
	assert.Equal(t, cli.ExitOK, got.status)
	assert.Contains(t, got.stdout, "does not work here:\n  2D colliders: Rock, Cliff and 3 more\n    The server knows only 3D ones")
	assert.Contains(t, got.stdout, "  timeTravel: Clock\n    A later exporter wrote this.")

	var result struct{ Unsupported []map[string]any }
	require.NoError(t, json.Unmarshal([]byte(gasmirror("check", "--json", dir).stdout), &result))
	require.Len(t, result.Unsupported, 2)
	assert.Equal(t, map[string]any{
		"feature": "collider2D", "what": "2D colliders", "where": []any{"Rock", "Cliff"}, "more": 3.0,
		"advice": adviceByFeature["collider2D"].advice,
	}, result.Unsupported[0])

	refused := gasmirror("check", gameDir(t, "version: 1\nplayers: [Mage]\nunits: {Mage: {}}\n"+uses))
	assert.Equal(t, cli.ExitFailed, refused.status)
	assert.Contains(t, refused.stdout, "2D colliders")
	assert.NotContains(t, gasmirror("check", gameDir(t, leastGame)).stdout, "does not work")
}

func TestTheExportsReleaseIsServedUnlessOneIsChosen(t *testing.T) {
	dir := gameDir(t, leastGame+"mirror: v96.7.1\n")
	served := func(configure func(*server.Config) error, args ...string) mirrorproto.Version {
		program := Program{Configure: configure}
		s := &service{program: &program, config: program.config()}
		flags := pflag.NewFlagSet("serve", pflag.ContinueOnError)
		s.options.define(flags, &s.config)
		s.network.define(flags)
		s.login.define(flags)
		require.NoError(t, flags.Parse(args))
		require.NoError(t, s.settle(flags, dir, io.Discard))
		require.NoError(t, s.loadGame(io.Discard))
		assert.Equal(t, s.config.Mirror, s.config.Game.Mirror)
		return s.config.Mirror
	}
	leave := func(*server.Config) error { return nil }
	chooseZero := func(config *server.Config) error {
		config.Mirror = mirrorproto.V96_11_0
		return nil
	}
	assert.Equal(t, mirrorproto.V96_7_1, served(nil))
	assert.Equal(t, mirrorproto.V96_7_1, served(leave))
	assert.Equal(t, mirrorproto.V96_11_0, served(chooseZero))
	assert.Equal(t, mirrorproto.V96_11_0, served(nil, "--mirror", "v96.11.0"))
	assert.Equal(t, mirrorproto.V96_0_1, served(leave, "--mirror", "v96.0.1"))
	t.Setenv("GASMIRROR_MIRROR", "v96.11.0")
	assert.Equal(t, mirrorproto.V96_11_0, served(nil))
}
