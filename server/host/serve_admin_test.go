package host

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func adminTokenFile(t *testing.T, token string) string {
	path := filepath.Join(t.TempDir(), "token")
	require.NoError(t, os.WriteFile(path, []byte(token+"\n"), 0o600))
	return path
}

func TestTheAdminPortNeedsAGoodTokenBeyondLoopback(t *testing.T) {
	got := gasmirror("serve", "no-such-game", "--admin", ":0")
	assert.Equal(t, cli.ExitUsage, got.status)
	assert.Contains(t, got.stderr, "GASMIRROR_ADMIN_TOKEN")
	for _, token := range []string{"tiny", "long enough but with spaces"} {
		got = gasmirror("serve", "--admin", "127.0.0.1:0", "--admin-token-file", adminTokenFile(t, token))
		assert.Equal(t, cli.ExitUsage, got.status)
		assert.Contains(t, got.stderr, "at least 16")
		assert.NotContains(t, got.stderr, token)
	}
}

func TestAnAdminTokenIsNeededOnLoopbackToo(t *testing.T) {
	const token = "0123456789abcdef"
	urls, _ := startServe(t, "--ws", "127.0.0.1:0", "--admin", "127.0.0.1:0", "--admin-token-file", adminTokenFile(t, token))
	for sent, want := range map[string]int{"": http.StatusUnauthorized, token: http.StatusOK} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, urls[1]+"api/rooms", nil)
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+sent)
		answer, err := http.DefaultClient.Do(request)
		require.NoError(t, err)
		answer.Body.Close()
		assert.Equal(t, want, answer.StatusCode)
	}
}
