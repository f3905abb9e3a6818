package bot_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
)

func (v *venue) endRooms() {
	for _, room := range v.Rooms() {
		room.End()
	}
}

func TestARoomThatEndsIsASuccess(t *testing.T) {
	v := openVenue(t)
	// The delay keeps requests on their way when it ends.
	config := bot.Config{Bots: 3, Link: client.Link{Latency: 200 * time.Millisecond}}
	r := v.play(t, config, func(r bot.Report) bool {
		if r.Accepted > 0 {
			v.endRooms()
		}
		return false
	})
	assert.True(t, r.OK(), r.FirstError)
	assert.Equal(t, 3, r.Ended)
	assert.Equal(t, r.Requested, r.Accepted+r.Rejected["Declined"])
}

func TestTheLastStateOfARoomIsChecked(t *testing.T) {
	v := openVenue(t)
	alter := alterMarker
	r := v.play(t, bot.Config{Bots: 1}, func(r bot.Report) bool {
		if r.Accepted > 0 {
			v.spoil.Store(&alter)
			v.endRooms()
		}
		return false
	})
	assert.False(t, r.OK())
	assert.Equal(t, []int{1, 1, 0}, []int{r.Ended, r.Diverged, r.Disconnects})
}
