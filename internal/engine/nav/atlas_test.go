package nav

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
	"github.com/gasmirror/gasmirror/internal/engine/space"
	"github.com/gasmirror/gasmirror/internal/testkit/meshes"
)

func TestASceneThatAddsNothingToAMeshNeedsNoNewMap(t *testing.T) {
	r := &rules.Rules{Scenes: []rules.Scene{{}, {Walls: []space.Wall{{}}}}}
	terrain := &rules.Terrain{Mesh: meshes.Yard().Ground()}
	both := rules.NewSceneSet(1, []rules.SceneID{0})
	assert.Equal(t, []rules.SceneID{1}, shapingScenes(r, both, terrain))
	terrain.Mesh = nil
	assert.Len(t, shapingScenes(r, both, terrain), 2, "it may lower a flat ground")
}
