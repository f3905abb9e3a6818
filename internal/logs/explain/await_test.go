package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestATriggerOnAConditionNamesIt(t *testing.T) {
	r := newRoom(t, `
abilities:
  Brand: {effects: [Mark, {grant: Notice}]}
  Notice: {trigger: {when: 'source.stacks("Mark") == 1'}}
effects:
  Mark: {duration: 9s}
`)
	brand := r.cast("Brand")
	assert.Contains(t, textOf(explained(t, r.end(), brand)), `as Ada came to meet source.stacks("Mark") == 1`)
}
