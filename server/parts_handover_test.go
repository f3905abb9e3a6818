package server_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestAFormerOwnersUnsentMoveOfAChildIsUndone(t *testing.T) {
	inEveryYard(t, func(t *testing.T, y *yard) {
		owner := y.driver()
		for frames := range 10 { // one of which is the last before it hears
			tank := y.spawn("Tank", owner)
			y.run(time.Second)
			require.NoError(t, tank.SetOwner(nil))
			y.run(time.Duration(frames) * tick / 2)
			_ = owner.Object(tank.ID()).MoveChild("Turret", y.randomPose()) // while it believes that it may
			y.run(time.Second)
			requireParts(t, tank, owner)
		}
	})
}
