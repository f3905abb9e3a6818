package lobby

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLeaversAreBoundedAndThenForgotten(t *testing.T) {
	rs := newRosters()
	lasting := &Room{name: "lasting", roster: newRoster("lasting")}
	rs.open(lasting)
	stayer := rs.enter(lasting, "stayer")
	for i := range maxLeavers + 1000 {
		name := strconv.Itoa(i)
		r := &Room{name: name, roster: newRoster(name)}
		rs.open(r)
		m := rs.enter(r, name)
		m.played = true
		rs.leave(m, 0)
		rs.close(r, false, 0)
	}
	assert.Equal(t, []int{maxLeavers, maxLeavers, maxLeavers + 1}, []int{rs.leavers.Len(), len(rs.closed), len(rs.public)})
	assert.Nil(t, rs.lastPublic("999"), "the longest gone go first")
	assert.NotNil(t, rs.lastPublic("1000"))

	rs.expire(briefAbsence)
	assert.Equal(t, []int{0, 0, 1}, []int{rs.leavers.Len(), len(rs.closed), len(rs.public)})
	assert.Same(t, stayer, lasting.roster.members["stayer"])
}
