package churn_test

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gasmirror/gasmirror/internal/testkit/churn"
)

var seeds = flag.Uint64("seeds", 60, "how many random games to play")

func TestAPredictorStaysSound(t *testing.T) {
	for seed := range *seeds {
		assert.NoError(t, churn.Play(seed, nil), "seed %d", seed)
	}
}
