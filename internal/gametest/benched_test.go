package gametest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestALateJoinerWithNoUnitIsNamed(t *testing.T) {
	const game = "version: 1\nplayers: [Hero]\nattributes: {Health: }\nunits: {Hero: {assetId: 1, attributes: {Health: 5}}}\nmatch: {countdown: 0, time: 1m, lateJoin: wait}\n"
	for _, late := range []string{"join b\nset b Health 1", "join b\nteleport b 0,3"} {
		script := "join a\nwait until match phase Playing\n" + late + "\nexpect a alive"
		out, err := report(t, suiteOf(t, game, map[string]string{"late.txt": script}))
		require.ErrorIs(t, err, ErrFailed)
		assert.Contains(t, out, "b has no unit; one who joins during play waits", late)
	}
}
