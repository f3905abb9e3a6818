package moba_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas/ruleset"
)

func TestLoad(t *testing.T) {
	_, err := ruleset.Load(moba.Files)
	require.NoError(t, err)
}
