package kcp2k

import (
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
)

// An upgrade of kcp-go that renames these still works, but costs memory and delay.
func TestKCPHasTheFieldsThatWeReachInto(t *testing.T) {
	assert.True(t, updatedField.found)
	assert.True(t, bufferField.found)
	assert.False(t, findField[string]("buffer").found)

	state := reflect.ValueOf(newKCP(func([]byte) {})).Elem()
	assert.Zero(t, state.FieldByName("buffer").Cap())
	for _, name := range []string{"snd_queue", "snd_buf", "rcv_queue"} {
		assert.Equal(t, smallRing, state.FieldByName(name).Elem().FieldByName("elements").Len(), name)
	}
}
