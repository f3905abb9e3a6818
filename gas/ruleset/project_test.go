package ruleset

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
)

func TestTheProjectsRelease(t *testing.T) {
	assert.Equal(t, mirrorproto.V96_11_0, mustParse(t, base).Mirror)
	assert.Equal(t, mirrorproto.V96_7_1, mustParse(t, "mirror: v96.7.1"+base).Mirror)
	_, err := Parse("mirror: v90.0.0" + base)
	assert.ErrorContains(t, err, "game.yaml:1: release v90.0.0 of Mirror is too old")
	_, err = Parse("mirror: latest" + base)
	assert.ErrorContains(t, err, `"latest" is no Mirror release`)
}

func TestUsesMayNameAnyFeatureAndAnyPlace(t *testing.T) {
	game := mustParse(t, `uses: {meshCollider: {where: ["«Rock» (1", Cliff], more: 7}, ofALaterExporter: {where: X}}`+base)
	assert.Equal(t, []Use{
		{Feature: "meshCollider", Where: []string{"«Rock» (1", "Cliff"}, More: 7},
		{Feature: "ofALaterExporter", Where: []string{"X"}},
	}, game.Uses)
}

func TestAnExportThatLacksAFileIsRefused(t *testing.T) {
	files := map[string]string{
		"game.yaml":               base,
		"unity/manifest.yaml":     "continuedIn: [manifest_002.yaml]",
		"unity/manifest_002.yaml": "walls: [{sphere: 1, at: [9, 9, 9]}]",
	}
	_, err := Load(folder(files))
	require.NoError(t, err)
	delete(files, "unity/manifest_002.yaml")
	_, err = Load(folder(files))
	assert.ErrorContains(t, err, "unity/manifest.yaml:1: the export goes on in manifest_002.yaml, which is missing")
}
