package steer_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/engine/core"
	"github.com/gasmirror/gasmirror/internal/net/predict"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/transform"
	"github.com/gasmirror/gasmirror/server/internal/link"
	"github.com/gasmirror/gasmirror/server/internal/steer"
)

const game = `
version: 1
tickRate: 20
speedAttribute: Speed
attributes: {Speed: {}}
units: {Runner: {attributes: {Speed: 5}}}
`

// unread is a connection whose outbox is never flushed.
type unread struct{ mirrorproto.Conn }

func (unread) Multiplexed() bool { return true }

func (unread) Limits(mirrorproto.Channel) mirrorproto.Limits {
	return mirrorproto.Limits{MaxBatch: 1000, Threshold: 1000}
}

// rig is an owner at the origin, who reports once a tick.
type rig struct {
	steer.Tracker
	world  *gas.World
	entity *core.Entity
	link   link.Link
	clock  float64 // the owner's
}

func newRig(t *testing.T) *rig {
	loaded, err := ruleset.Parse(game)
	require.NoError(t, err)
	r := new(rig)
	r.world, err = gas.NewWorld(loaded.Rules, 0, gas.Extensions{})
	require.NoError(t, err)
	id, err := r.world.Spawn(gas.Spawn{Unit: "Runner"})
	require.NoError(t, err)
	r.world.Step()
	engine := (*core.Sealed)(r.world).Open()
	r.entity = engine.Entity(id)
	r.link.Out = mirrorproto.NewOutbox(unread{})
	r.Tracker = steer.New(engine, r.entity, &r.link, poseAt(0))
	return r
}

func poseAt(x float32) transform.Pose {
	return transform.Pose{Position: mirrorproto.Vector3{X: x}, Rotation: mirrorproto.Quaternion{W: 1}}
}

func (r *rig) report(places ...float32) {
	for _, x := range places {
		r.clock += 0.05
		r.Report(poseAt(x), r.clock)
	}
}

// claims returns the places that count in one tick.
func (r *rig) claims() (places []float32) {
	for _, pose := range r.Decide(nil).Claims {
		places = append(places, pose.Position.X)
	}
	r.world.Step()
	return places
}

func TestAWalkCountsAtOnceAndMovesNothing(t *testing.T) {
	r := newRig(t)
	r.report(0.25, 0.5)
	assert.Equal(t, []float32{0.25, 0.5}, r.claims())
	assert.Empty(t, r.claims())
	assert.Zero(t, r.entity.Position)
}

func TestReportsAreVoidUntilTheOwnerHasHeardOfAnImposedMove(t *testing.T) {
	r := newRig(t)
	r.Impose()
	r.link.AskAll()
	r.report(0.1)
	assert.Empty(t, r.claims())
	r.report(0.2, 0.3)
	r.link.Answer(1, r.clock)
	assert.Equal(t, []float32{0.3}, r.claims(), "only that of the pong's own frame")
}

func TestAReportWaitsForTheMoveThatItRestsOn(t *testing.T) {
	r := newRig(t)
	r.Rebase(predict.Basis{Warps: 256}, r.clock)
	r.report(7)
	for range 40 {
		require.Empty(t, r.claims())
	}
	r.entity.Warps = 256
	assert.Equal(t, []float32{7}, r.claims())
}

func TestAReportOfARefusedBlinkIsDroppedOnceOvertaken(t *testing.T) {
	r := newRig(t)
	r.Rebase(predict.Basis{Warps: 256}, r.clock)
	r.report(0.2)
	r.Rebase(predict.Basis{}, r.clock+0.01)
	r.report(0.1)
	assert.Equal(t, []float32{0.1}, r.claims())
}

func TestAReportWaitsForTheEndOfAMotion(t *testing.T) {
	r := newRig(t)
	r.entity.Motion.End = 100
	r.report(0.1)
	assert.Empty(t, r.Decide(nil).Claims)
	r.entity.Motion.End = 0
	assert.Equal(t, []float32{0.1}, r.claims())
}

func TestASuddenReportWaitsAQuarterSecondForABlink(t *testing.T) {
	r := newRig(t)
	r.report(3)
	for range 5 {
		require.Empty(t, r.claims())
	}
	assert.Equal(t, []float32{3}, r.claims(), "for the engine to check as a walk")

	r.report(6)
	require.Empty(t, r.claims())
	r.entity.Warps = 256
	assert.Equal(t, []float32{6}, r.claims(), "the blink that it overtook has come")
}

func TestAnImpossiblePoseRecallsTheOwnerAndVoidsWhatFollows(t *testing.T) {
	r := newRig(t)
	r.report(0.1, float32(math.NaN()), 0.2)
	assert.Equal(t, steer.Decision{Claims: []transform.Pose{poseAt(0.1)}, Recall: true}, r.Decide(nil))
}
