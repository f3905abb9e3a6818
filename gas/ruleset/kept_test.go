package ruleset

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/engine/rules"
)

// everything.yaml stands for the files that studios hold in version 1 of the format.
// Never edit it: test a new key in a file of its own.
func TestVersion1KeepsItsMeaning(t *testing.T) {
	text := everything(t)
	require.Equal(t, "1e7dbe341bd85b97128447fa4cb13da4b1707e4fead6e9cf03f5f544a0c15a98", fmt.Sprintf("%x", sha256.Sum256([]byte(text))))
	require.Equal(t, "a022e711afb47a0b08aaed4e998a197a", fmt.Sprintf("%x", sealed(mustParse(t, text)).FullHash()),
		"it compiles to other rules; only a new encoding of the same rules may change this")

	// Less what came later, they are still the rules that the first release made of it.
	first := *sealed(mustParse(t, text)).Full()
	first.Format = 1
	encoded, err := rules.Encode(&first)
	require.NoError(t, err)
	require.Equal(t, "e896fedb6a8ddffed51cb3696fb625c1", fmt.Sprintf("%x", rules.HashOf(encoded)))
}
