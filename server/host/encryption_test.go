package host

import (
	"context"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
	"github.com/gasmirror/gasmirror/server"
)

var everyTransport = []string{"--ws", "127.0.0.1:0", "--kcp", "127.0.0.1:0", "--tcp", "127.0.0.1:0"}

// startWarning is startServe on every transport, and also returns the server's warnings.
func startWarning(t *testing.T, args ...string) (urls []string, warnings writes) {
	t.Helper()
	program, warnings := stock, make(writes, 100)
	program.Configure = func(config *server.Config) error {
		config.Logger = slog.New(slog.NewTextHandler(warnings, &slog.HandlerOptions{Level: slog.LevelWarn}))
		return nil
	}
	urls, _ = startServeOf(t, program, append(args, everyTransport...)...)
	return urls, warnings
}

func oneBot(url string, args ...string) outcome {
	return gasmirror(append([]string{"bot", "--url", url, "--bots", "1", "--duration", "100ms", "--rate", "max", "--move"}, args...)...)
}

func fingerprintIn(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	key, err := encryption.ParseKey(text)
	require.NoError(t, err)
	return key.Fingerprint()
}

func TestBotsPinTheKeyBehindALogin(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "server-keys.json")
	urls, warnings := startWarning(t, "--encrypt", "kcp,tcp,ws", "--encryption-key-file", path, "--new-encryption-key", "--login", "device")
	pin := fingerprintIn(t, path)
	for _, url := range urls {
		got := oneBot(url, "--login", "device", "--fingerprint", strings.ToUpper(pin))
		require.Equal(t, cli.ExitOK, got.status, got.stderr)
		require.Empty(t, warnings)

		got = oneBot(url, "--login", "device", "--fingerprint", strings.Repeat("0", 64))
		require.Equal(t, cli.ExitFailed, got.status)
		assert.Contains(t, got.stderr, "not trusted: its fingerprint is "+pin)
		assert.Contains(t, <-warnings, "must trust the fingerprint "+pin)
	}
}

func TestBothEndsSayWhenOnlyOneEncrypts(t *testing.T) {
	t.Parallel()
	urls, warnings := startWarning(t, "--encrypt", "kcp,tcp,ws")
	for _, url := range urls {
		assert.Contains(t, oneBot(url).stderr, "only encrypted connections", url)
		assert.Contains(t, <-warnings, "the client does not encrypt", url)
	}
	urls, warnings = startWarning(t)
	for _, url := range urls {
		assert.Contains(t, oneBot(url, "--encrypt").stderr, "does not encrypt on this port", url)
		assert.Contains(t, <-warnings, "see gasmirror serve --encrypt", url)
	}
}

func TestAnEncryptedClientHearsThatTheServerIsFull(t *testing.T) {
	t.Parallel()
	urls, _ := startServe(t, "--ws", off, "--kcp", "127.0.0.1:0", "--encrypt", "kcp", "--max-connections", "1")
	got := gasmirror("bot", "--url", urls[0], "--bots", "2", "--duration", "1ms", "--encrypt")
	assert.Contains(t, got.stderr, "the server is full")
}

// banner starts serve and stops it again.
func banner(args ...string) outcome {
	program := stock
	program.WhileServing = func(context.Context, *server.Server) error { return nil }
	var stdout, stderr strings.Builder
	status := program.Run(context.Background(), append(append([]string{"serve"}, everyTransport...), args...), &stdout, &stderr)
	return outcome{status: status, stdout: stdout.String(), stderr: stderr.String()}
}

func TestTheKeyIsMadeOnceAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "server-keys.json")
	assert.Contains(t, banner("--encryption-key-file", path).stderr, "--new-encryption-key makes it")
	first := banner("--encryption-key-file", path, "--new-encryption-key")
	line := "Encrypting kcp and tcp with the key that clients may pin. Its fingerprint is " + fingerprintIn(t, path)
	assert.Contains(t, first.stdout, line)
	assert.Contains(t, banner("--encryption-key-file", path, "--new-encryption-key").stdout, line)
	info, err := os.Stat(path)
	require.NoError(t, err)
	if runtime.GOOS != "windows" {
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}
	assert.Contains(t, banner("--encrypt", "tcp").stdout, "Encrypting tcp with a key for this run only")

	text, err := os.ReadFile(path)
	require.NoError(t, err)
	t.Setenv("GASMIRROR_ENCRYPTION_KEY", string(text))
	assert.Contains(t, banner().stdout, line)
	assert.Contains(t, banner("--console-format", "json").stderr, `"fingerprint":"`+fingerprintIn(t, path))

	require.NoError(t, os.WriteFile(path, []byte("my notes"), 0o600))
	assert.Contains(t, banner("--encryption-key-file", path, "--new-encryption-key").stderr, "not a key pair")
	text, err = os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "my notes", string(text))
}

func TestTransportFlagsAreChecked(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"--encrypt udp":                               `not "udp"`,
		"--encrypt kcp --kcp off":                     "nothing would be encrypted",
		"--kcp off --tcp off --encryption-key-file k": "nothing would be encrypted",
		"--new-encryption-key":                        "needs --encryption-key-file",
		"--idle-timeout 1s":                           "from 2s to 24h",
	} {
		got := banner(strings.Fields(args)...)
		assert.Equal(t, cli.ExitUsage, got.status, args)
		assert.Contains(t, got.stderr, want, args)
	}
	assert.Contains(t, oneBot("tcp://127.0.0.1:0", "--fingerprint", "abc").stderr, "64 hexadecimal digits")
}

func TestIdleTimeoutReachesEveryTransport(t *testing.T) {
	t.Parallel()
	urls, warnings := startWarning(t, "--idle-timeout", "2s")
	ws, _, err := websocket.DefaultDialer.Dial(urls[0], nil)
	require.NoError(t, err)
	defer ws.Close()
	tcp, err := net.Dial("tcp", strings.TrimPrefix(urls[2], "tcp://"))
	require.NoError(t, err)
	defer tcp.Close()

	// A KCP client that says hello, echoes the cookie in an empty acknowledgement, and is then silent.
	udp, err := net.Dial("udp", strings.TrimPrefix(urls[1], "kcp://"))
	require.NoError(t, err)
	defer udp.Close()
	hello, welcome := make([]byte, 30), make([]byte, 100)
	hello[0], hello[9], hello[25], hello[29] = 1, 81, 1, 1
	_, err = udp.Write(hello)
	require.NoError(t, err)
	_, err = udp.Read(welcome)
	require.NoError(t, err)
	_, err = udp.Write(welcome[:29])
	require.NoError(t, err)

	for range urls {
		assert.Contains(t, <-warnings, "idle for 2s")
	}
}
