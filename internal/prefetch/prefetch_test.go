package prefetch_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/prefetch"
)

func TestNothingFaults(t *testing.T) {
	assert.NotPanics(t, func() {
		prefetch.Value[[4096]byte](nil)
		prefetch.Value(&struct{}{})
		var pair struct{ first, second [4096]byte }
		prefetch.Between(&pair.first, &pair.second)
		prefetch.Between(&pair.second, &pair.first)
		prefetch.Slice([]int(nil))
		prefetch.Slice(make([]int, 0, 1))
		prefetch.Slice(make([]int, 1<<16))
	})
}
