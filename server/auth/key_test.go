package auth

import (
	"crypto/ecdh"
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"github.com/golang-jwt/jwt/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/gasmirror/gasmirror/internal/textfile"
)

const secret = "thirty-two bytes, for tests only"

func parse(t testing.TB, text string) *Key {
	key, err := ParseKey([]byte(text))
	require.NoError(t, err)
	return key
}

func publicPEM(t testing.TB, key any) string {
	der, err := x509.MarshalPKIXPublicKey(key)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
}

func pemPair(t testing.TB) (private, public string) {
	key := ed25519.NewKeyFromSeed([]byte(secret))
	der, err := x509.MarshalPKCS8PrivateKey(key)
	require.NoError(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})), publicPEM(t, key.Public())
}

func TestUnfitKeysAreRefused(t *testing.T) {
	private, public := pemPair(t)
	other, err := ecdh.X25519().NewPublicKey([]byte(secret))
	require.NoError(t, err)
	for text, want := range map[string]string{
		"":                                     "at least 32 bytes",
		secret[1:] + "\n":                      "this has 31",
		strings.Repeat("\xff", 44):             "must be text",
		strings.ReplaceAll(public, "\n", `\n`): "line breaks",
		strings.Split(public, "\n")[1]:         "not in PEM",
		"ssh-ed25519 " + secret:                "not in PEM",
		`{"kty":"OKP","x":"` + secret + `"}`:   "not in PEM",
		private + public:                       "more than one",
		publicPEM(t, other):                    "Ed25519",
	} {
		_, err := ParseKey([]byte(text))
		assert.ErrorContains(t, err, want, text)
	}
}

func TestAByteOrderMarkIsNoPartOfAKey(t *testing.T) {
	private, _ := pemPair(t)
	for _, text := range []string{secret, private} {
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text + "\r\n")
		require.NoError(t, err)
		for _, saved := range []string{"\ufeff" + text, utf16} {
			assert.NoError(t, newGate(t, "", parse(t, saved)).show(sign(t, parse(t, text), noon)))
		}
	}
	_, err := ParseKey([]byte("\ufeffssh-ed25519 " + secret))
	assert.ErrorContains(t, err, "not in PEM")
}

func TestSignNeedsAPrivateKeyAPlayerAndAnExpiry(t *testing.T) {
	_, public := pemPair(t)
	_, err := parse(t, public).Sign(Ticket{Identity: Identity{Player: "p"}, Expires: noon})
	require.ErrorContains(t, err, "private")
	_, err = parse(t, secret).Sign(Ticket{Expires: noon})
	require.ErrorContains(t, err, "Player")
	_, err = parse(t, secret).Sign(Ticket{Identity: Identity{Player: "p"}})
	require.ErrorContains(t, err, "Expires")
}

func TestAKeyDoesNotPrint(t *testing.T) {
	printed := fmt.Sprintf("%v %#[1]v", *parse(t, secret))
	for _, form := range []string{secret[:6], "116 104 105", "0x74, 0x68"} {
		assert.NotContains(t, printed, form)
	}
}

func FuzzParseKey(f *testing.F) {
	private, public := pemPair(f)
	for _, seed := range []string{private, public, secret} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		key, err := ParseKey(text)
		if err != nil {
			return
		}
		decoded, err := textfile.Decode(text)
		require.NoError(t, err)
		require.Equal(t, strings.Contains(decoded, "-----BEGIN"), key.method == jwt.SigningMethodEdDSA)
		if signing, _ := key.material(); signing != nil {
			require.NoError(t, newGate(t, "", key).show(sign(t, key, noon)))
		}
	})
}
