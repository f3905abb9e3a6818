package server_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/mirrorproto/animator"
)

const danceGame = `
version: 1
tickRate: 20
seats: 5
players: [Dancer]
units: {Dancer: }
prefabs:
  Dancer:
    assetId: 1
    components:
      - &owned
        type: Mirror.NetworkAnimator
        syncDirection: clientToServer
        parameters: [{name: Speed, type: float}, {name: Jump, type: trigger}, {name: Stance, type: int, default: 2}, {name: Grounded, type: bool}]
        layers: [{name: Base Layer, states: [Idle, {name: Run, seconds: 2}, Fall]}, {name: Arms, weight: 0, states: [Rest]}]
  Puppet: {assetId: 2, components: [{<<: *owned, syncDirection: serverToClient}]}
  Mask: {assetId: 3, components: [*owned]}
`

var (
	idleState = mirrorproto.AnimatorHash("Base Layer.Idle")
	runState  = mirrorproto.AnimatorHash("Base Layer.Run")
	fallState = mirrorproto.AnimatorHash("Base Layer.Fall")
)

func TestAnOwnersAnimatorReachesTheServerObserversAndLateJoiners(t *testing.T) {
	for _, version := range mirrorproto.Versions() {
		y := newYard(t, danceGame, version, false)
		owner, observer := y.driver(), y.driver()
		id := owner.Self().ID()
		mine := owner.Object(id).Animator()
		require.Equal(t, idleState, mine.Layers[0].State)
		mine.Values, mine.Speed = []float64{3.5, 0, -2, 1}, 1.5
		mine.Layers[0].State, mine.Layers[0].Time, mine.Layers[1].Weight = fallState, 0.25, 0.5
		y.run(time.Second)

		require.Equal(t, mine.State, observer.Object(id).Animator().State)
		require.Equal(t, mine.State, y.driver().Object(id).Animator().State)
		a := y.firstRoom().Object(id).Animator()
		speed, err1 := a.Float("Speed")
		stance, err2 := a.Int("Stance")
		grounded, err3 := a.Bool("Grounded")
		weight, err4 := a.Weight("Arms")
		state, at, err5 := a.State("Base Layer")
		require.NoError(t, errors.Join(err1, err2, err3, err4, err5))
		require.Equal(t,
			[]any{float32(3.5), int32(-2), true, float32(0.5), "Fall", float32(0.25), float32(1.5)},
			[]any{speed, stance, grounded, weight, state, at, a.Speed()})
		require.Empty(t, y.log.String())
	}
}

func TestGoDrivesAnAnimator(t *testing.T) {
	// A layer with no states keeps the animator out of the Spawn.
	for _, arms := range []string{"[Rest]", "[]"} {
		y := newYard(t, strings.Replace(danceGame, "[Rest]", arms, 1), mirrorproto.V96_11_0, false)
		owner, stock := y.driver(), y.connect()
		puppet := y.spawn("Puppet", owner)
		y.settle()
		a := puppet.Animator()
		require.NoError(t, errors.Join(a.SetFloat("Speed", 2), a.SetInt("Stance", 9), a.SetBool("Grounded", true),
			a.SetTrigger("Jump"), a.SetWeight("Arms", 1), a.SetSpeed(0.5), a.Play("Run", 0.25)))
		y.run(3500 * time.Millisecond)
		seen := owner.Object(puppet.ID()).Animator()
		require.Equal(t, []float64{2, 0, 9, 1}, seen.Values)
		require.Equal(t, []int{0, 1, 0, 0}, seen.Triggers)

		late := y.driver().Object(puppet.ID()).Animator()
		require.InDelta(t, 0.25+3.6*0.5/2, late.Layers[0].Time, 0.03)
		late.Layers[0].Time = seen.Layers[0].Time
		require.Equal(t, seen.State, late.State)
		require.Equal(t, []any{runState, float32(1), float32(0.5)}, []any{late.Layers[0].State, late.Layers[1].Weight, late.Speed})
		require.Zero(t, late.Triggers[1])
		stock.enter()
		require.Equal(t, arms == "[]", len(stock.spawns()[0].State) == 0)

		require.ErrorContains(t, a.SetFloat("Stance", 1), "has the type int, not float")
		require.ErrorContains(t, a.SetTrigger("Hop"), `no parameter "Hop"`)
		require.ErrorContains(t, a.Play("Swim", 0), `no state "Swim"`)
		require.Error(t, a.SetFloat("Speed", float32(math.NaN())))
		require.Error(t, a.SetSpeed(-1))
		require.Error(t, a.SetWeight("Arms", 2))
		puppet.Destroy()
		require.ErrorContains(t, a.SetInt("Stance", 1), "no longer exists")
	}
}

func TestAFormerOwnerOfAnAnimatorIsBroughtIntoStep(t *testing.T) {
	y := newYard(t, danceGame, mirrorproto.V96_11_0, false)
	first, second := y.driver(), y.driver()
	mask := y.spawn("Mask", first)
	require.NoError(t, mask.Animator().SetInt("Stance", 5))
	y.settle()
	old, next := first.Object(mask.ID()).Animator(), second.Object(mask.ID()).Animator()
	require.Equal(t, 5.0, old.Values[2])
	old.Values[0] = 7 // which arrives too late
	require.NoError(t, mask.SetOwner(y.seatOf(second)))
	y.settle()
	next.Values[2] = 6
	y.settle()
	require.Equal(t, []float64{0, 0, 6, 0}, old.Values)
}

func TestWhatAnOwnersAnimatorSendsIsCheckedBeforeOthersGetIt(t *testing.T) {
	y := newYard(t, danceGame, mirrorproto.V96_11_0, false)
	owner, observer := y.connect(), y.connect()
	id, other := owner.enter(), observer.enter()
	settings := y.firstRoom().Game().Prefabs[0].Components[0].Animator
	command := func(target uint32, function uint16, args []byte) (relayed int) {
		before := len(observer.batches)
		for _, m := range owner.exchange(encoded(mirrorproto.Command{NetID: target, Function: function, Args: args})) {
			require.NotEqual(t, mirrorproto.IDRPC, m.id, "an echo")
		}
		for _, batch := range observer.batches[before:] {
			for _, m := range batch {
				if m.id == mirrorproto.IDRPC || m.id == mirrorproto.IDEntityState {
					relayed++
				}
			}
		}
		return relayed
	}
	call := func(target uint32, c animator.Call, values ...float64) int {
		var w mirrorproto.Writer
		c.Write(&w, settings, append(values, 0, 0, 0, 0)[:4])
		return command(target, c.Function.Hash(y.version), w.Bytes())
	}
	own, nan, jump := uint32(id), float32(math.NaN()), animator.Call{Function: animator.CmdTrigger, Trigger: mirrorproto.AnimatorHash("Jump")}
	require.Equal(t, 1, call(own, jump))
	require.Zero(t, call(uint32(other), jump))

	// Our adapter's report of a state is only for those who come later.
	var report mirrorproto.Writer
	report.Uint8(0)
	report.Uint32(uint32(fallState))
	report.Float32(0.125)
	require.Zero(t, command(own, 0x6761, report.Bytes()))
	require.Equal(t, animator.Layer{State: fallState, Time: 0.125, Weight: 1}, y.driver().Object(id).Animator().Layers[0])
	require.Empty(t, y.log.String())

	for _, bad := range []animator.Call{
		{Function: animator.CmdTrigger, Trigger: 5},
		{Function: animator.CmdResetTrigger, Trigger: mirrorproto.AnimatorHash("Speed")},
		{Function: animator.CmdSpeed, Speed: -1},
		{Function: animator.CmdSpeed, Speed: nan},
		{Function: animator.CmdAnimation, Index: 2},
		{Function: animator.CmdAnimation, Index: -1},
		{Function: animator.CmdAnimation, Index: 1, Layer: animator.Layer{State: runState}},
		{Function: animator.CmdAnimation, Layer: animator.Layer{State: runState, Time: nan, Weight: nan}},
		{Function: animator.RPCTrigger, Trigger: jump.Trigger},
	} {
		require.Zero(t, call(own, bad), "%+v", bad)
	}
	require.Zero(t, call(own, animator.Call{Function: animator.CmdParameters, Mask: 1}, math.Inf(1)))
	require.Zero(t, command(own, animator.CmdParameters.Hash(y.version), []byte{10, 1, 0, 0, 0, 0, 0, 0, 0, 0}))
	require.False(t, owner.closed)
	require.Equal(t, 1, strings.Count(y.log.String(), "export the manifest again"))

	require.Zero(t, command(own, animator.CmdAnimation.Hash(y.version), []byte{1}))
	y.settle()
	require.True(t, owner.closed)
	require.False(t, observer.closed)
}
