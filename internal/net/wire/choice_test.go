package wire

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

// lastBody keeps the latest message.
type lastBody []byte

func (b *lastBody) Send(_ uint16, body []byte) error { *b = body; return nil }
func (b *lastBody) MaxBody() int                     { return maxPart }

func FuzzChoice(f *testing.F) {
	f.Add("Mage")
	f.Add("\xff")
	f.Fuzz(func(t *testing.T, text string) {
		var sent lastBody
		require.NoError(t, SendChoose(&sent, text))
		unit, err := ParseChoose(sent)
		require.Equal(t, len(text) <= maxName && utf8.ValidString(text), err == nil)
		require.True(t, err != nil || unit == text)

		require.NoError(t, SendChoice(&sent, errors.New("no: "+text)))
		refusal := ParseChoice(sent).Error()
		require.True(t, utf8.ValidString(refusal))
		require.LessOrEqual(t, len(refusal), maxText)
	})
}
