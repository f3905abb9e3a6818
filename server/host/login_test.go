package host

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/auth"
)

func newKeyFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "ticket.key")
	made := gasmirror("ticket", "--new-key", path)
	require.Equal(t, cli.ExitOK, made.status, made.stderr)
	return path
}

func secretFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(path, []byte(text+"\n"), 0o600))
	return path
}

func TestBotsLogInEachWay(t *testing.T) {
	t.Parallel()
	key, shared, basic := newKeyFile(t), secretFile(t, strings.Repeat("k", 32)), secretFile(t, "user:pass:word")
	tickets := func(key, audience string) []string {
		return []string{"--login", "tickets", "--ticket-key-file", key, "--ticket-audience", audience}
	}
	password := func(file string) []string { return []string{"--login", "basic", "--basic-auth-file", file} }
	for name, c := range map[string]struct {
		serve, good, bad []string
		refusal          string
	}{
		"Ed25519": {tickets(key+".pub", "eu"), tickets(key, "eu"), tickets(key, "us"), "for another server"},
		"HS256":   {tickets(shared, ""), tickets(shared, ""), tickets(key, ""), "not valid"},
		"basic":   {password(basic), password(basic), password(secretFile(t, "user:pass")), "wrong user name or password"},
		"device":  {[]string{"--login", "device"}, []string{"--login", "device"}, nil, "needs a login"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			urls, _ := startServe(t, append(c.serve, "--ws", "127.0.0.1:0", "--kcp", "127.0.0.1:0", "--tcp", "127.0.0.1:0")...)
			for _, url := range urls {
				bots := []string{"bot", "--url", url, "--bots", "3", "--duration", "1ms"}
				got := gasmirror(append(bots, c.good...)...)
				assert.Equal(t, cli.ExitOK, got.status, got.stderr)
				got = gasmirror(append(bots, c.bad...)...)
				assert.Equal(t, cli.ExitFailed, got.status)
				assert.Contains(t, got.stderr, c.refusal, url)
			}
		})
	}
}

func TestAnIssuedTicketJoinsOnce(t *testing.T) {
	t.Parallel()
	key := newKeyFile(t)
	urls, _ := startServe(t, "--ws", "127.0.0.1:0", "--login", "tickets", "--ticket-key-file", key+".pub")
	issued := gasmirror("ticket", "--ticket-key-file", key, "--player", "42", "--room", "duel")
	options := client.Options{Ticket: strings.TrimSpace(issued.stdout)}
	c, err := client.Dial(t.Context(), urls[0], options)
	require.NoError(t, err)
	defer c.Close()
	assert.Equal(t, "duel", c.Room())
	_, err = client.Dial(t.Context(), urls[0], options)
	require.ErrorContains(t, err, "has been used")

	assert.Contains(t, gasmirror("ticket", "--ticket-key-file", key+".pub", "--player", "42").stderr, "only checks")
}

func TestANewKeyOverwritesNothing(t *testing.T) {
	key := newKeyFile(t)
	public, err := os.ReadFile(key + ".pub")
	require.NoError(t, err)
	assert.Equal(t, cli.ExitFailed, gasmirror("ticket", "--new-key", key).status)
	require.NoError(t, os.Remove(key))
	assert.Equal(t, cli.ExitFailed, gasmirror("ticket", "--new-key", key).status)
	assert.NoFileExists(t, key, "it would not match the public key")
	after, err := os.ReadFile(key + ".pub")
	require.NoError(t, err)
	assert.Equal(t, public, after)
}

// The game is missing, so that no failure opens a port to other machines.
func TestListeningBeyondLoopbackNeedsAChoice(t *testing.T) {
	const passed = "there is no such folder"
	for _, transport := range []string{"ws", "kcp", "tcp"} {
		for address, exposed := range map[string]bool{":1": true, "[::]:1": true, "game.test:1": true, "localhost:1": false, "[::1]:1": false, off: false} {
			serve := []string{"serve", "no-such-game", "--" + transport, address}
			if got := gasmirror(serve...); exposed {
				require.Contains(t, got.stderr, "--"+transport+" "+address+" lets other machines connect")
			} else {
				require.Contains(t, got.stderr, passed)
			}
			require.Contains(t, gasmirror(append(serve, "--no-login")...).stderr, passed)
			require.Contains(t, gasmirror(append(serve, "--login", "device")...).stderr, passed)
			require.Contains(t, run(Program{Login: auth.Device()}, serve...).stderr, passed)
		}
	}
}

// windowsFile saves text as Windows's programs do: with CRLF and a byte order mark.
func windowsFile(t *testing.T, as encoding.Encoding, text string) string {
	t.Helper()
	saved, err := as.NewEncoder().String(strings.ReplaceAll(text+"\n", "\n", "\r\n"))
	require.NoError(t, err)
	path := filepath.Join(t.TempDir(), "saved")
	require.NoError(t, os.WriteFile(path, []byte(saved), 0o600))
	return path
}

func TestAByteOrderMarkIsNoPartOfASecret(t *testing.T) {
	t.Parallel()
	private := newKeyFile(t)
	public, err := os.ReadFile(private + ".pub")
	require.NoError(t, err)
	const shared, password = "0123456789abcdef0123456789abcdef", "user:word"
	for _, as := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		for _, c := range []struct{ method, flag, servers, bots string }{
			{"tickets", "--ticket-key-file", string(public), private},
			{"tickets", "--ticket-key-file", shared, secretFile(t, shared)},
			{"basic", "--basic-auth-file", password, secretFile(t, password)},
		} {
			urls, _ := startServe(t, "--ws", "127.0.0.1:0", "--login", c.method, c.flag, windowsFile(t, as, c.servers),
				"--admin-token-file", windowsFile(t, as, shared))
			got := gasmirror("bot", "--url", urls[0], "--bots", "1", "--duration", "1ms", "--login", c.method, c.flag, c.bots)
			assert.Equal(t, cli.ExitOK, got.status, got.stderr)
		}
	}
}

func TestWrongUsageOfLogins(t *testing.T) {
	t.Setenv("GASMIRROR_TICKET_KEY", "")
	t.Setenv("GASMIRROR_BASIC_AUTH", "s3cret")
	const serve = "serve no-such-game "
	for args, want := range map[string]string{
		serve + "--login steam":                          "tickets, basic or device",
		serve + "--login device --no-login":              "contradict",
		serve + "--login-timeout 0":                      "above zero",
		serve + "--login tickets":                        "ticket --new-key",
		serve + "--login basic":                          "USER:PASSWORD",
		serve + "--ticket-key-file k":                    "need --login tickets",
		serve + "--login device --basic-auth-file f":     "needs --login basic",
		"bot --url ws://127.0.0.1:0 --ticket-audience a": "need --login tickets",
		"ticket":                           "--player is missing",
		"ticket --player p --lifetime 11m": "from 1s to 10m",
		"ticket --player p --new-key k":    "no other flag",
		"ticket --player p --ticket-key-file " + secretFile(t, "s3cret"): "at least 32 bytes",
	} {
		got := gasmirror(strings.Fields(args)...)
		assert.Equal(t, cli.ExitUsage, got.status, args)
		assert.Contains(t, got.stderr, want, args)
		assert.NotContains(t, got.stderr, "s3cret", args)
	}
}
