package host

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/internal/textfile"
	"github.com/gasmirror/gasmirror/mirrorproto"
	"github.com/gasmirror/gasmirror/server"
)

const (
	off = "off"
	// defaultURL has the port of Mirror's SimpleWebTransport.
	defaultURL = "ws://127.0.0.1:27777"
	// minAdminToken keeps a token from being guessed, even from many addresses.
	minAdminToken = 16
	// minIdleTimeout is twice the time between the pings of a KCP client that has nothing else to say.
	minIdleTimeout = 2 * time.Second
)

// network says where serve listens, and what protects those ports.
type network struct {
	ws, kcp, tcp, admin string // addresses, or off
	origins             []string
	certFile, keyFile   string
	adminSecret         cli.Secret
	encryption          encryptionFlags
	idleTimeout         time.Duration // 0 leaves each transport its own

	// What load has read.
	tls        *tls.Config
	adminToken string
}

func (n *network) define(flags *pflag.FlagSet) {
	cli.Var(flags, &n.ws, "ws", "localhost:27777", "WebSocket `ADDR`, or off", parseAddress)
	cli.Var(flags, &n.kcp, "kcp", "localhost:7777", "KCP (UDP) `ADDR`, or off", parseAddress)
	cli.Var(flags, &n.tcp, "tcp", "localhost:7777", "Telepathy (TCP) `ADDR`, or off", parseAddress)
	cli.Var(flags, &n.admin, "admin", off, "`ADDR` for health, metrics, API and inspector", parseAddress)
	cli.List(flags, &n.origins, "origin", "let in web pages from these `ORIGINS`, such as A,B or *")
	flags.StringVar(&n.certFile, "tls-cert", "", "serve wss:// on --ws with the PEM certificates in `FILE`")
	flags.StringVar(&n.keyFile, "tls-key", "", "the PEM private key for --tls-cert, in `FILE`")
	n.adminSecret.Define(flags, "admin-token", "require the token in `FILE` on --admin")
	n.encryption.define(flags)
	cli.Var(flags, &n.idleTimeout, "idle-timeout", "", "drop silent clients after `TIME` (kcp 10s, ws 20s, tcp 30s)", parseIdleTimeout)
}

func parseIdleTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < minIdleTimeout || timeout > 24*time.Hour {
		return 0, fmt.Errorf("it must be a time from %v to 24h, such as 45s or 10m", minIdleTimeout)
	}
	return timeout, nil
}

func parseAddress(text string) (string, error) {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil && text != off {
		return "", errors.New("it must be HOST:PORT, :PORT or off")
	}
	return text, nil
}

func (n *network) allOff() bool { return n.ws == off && n.kcp == off && n.tcp == off && n.admin == off }

// load reads the certificate, the admin token and the encryption key.
func (n *network) load() (err error) {
	switch {
	case (n.certFile == "") != (n.keyFile == ""):
		return cli.Usagef("--tls-cert and --tls-key go together")
	case n.ws == off && (n.certFile != "" || n.origins != nil):
		return cli.Usagef("--tls-cert and --origin apply only to --ws, which is off")
	case n.certFile != "":
		if n.tls, err = loadTLS(n.certFile, n.keyFile); err != nil {
			return fmt.Errorf("cannot use --tls-cert %s with --tls-key %s: %w", n.certFile, n.keyFile, err)
		}
	}
	if n.adminToken, err = n.adminSecret.Read(); err != nil {
		return err
	}
	tooShort := n.adminToken != "" && len(n.adminToken) < minAdminToken
	unprintable := strings.ContainsFunc(n.adminToken, func(r rune) bool { return r <= ' ' || r > '~' })
	if tooShort || unprintable {
		return cli.Usagef("the admin token must be at least %d ASCII characters with no space: make one with `openssl rand -hex 32`", minAdminToken)
	}
	return n.encryption.load(map[string]string{"ws": n.ws, "kcp": n.kcp, "tcp": n.tcp})
}

// accepts returns what each transport passes its connections to, by the name of its flag.
func (n *network) accepts(s *server.Server) (map[string]mirrorproto.Accept, error) {
	accepts := map[string]mirrorproto.Accept{"ws": s.Accept, "kcp": s.Accept, "tcp": s.Accept}
	if n.encryption.key == nil {
		return accepts, nil
	}
	encrypted, err := s.AcceptEncrypted(n.encryption.key)
	for _, transport := range n.encryption.transports {
		accepts[transport] = encrypted
	}
	return accepts, err
}

func loadTLS(certFile, keyFile string) (*tls.Config, error) {
	chain, chainErr := textfile.Read(certFile)
	key, keyErr := textfile.Read(keyFile)
	if err := errors.Join(chainErr, keyErr); err != nil {
		return nil, err
	}
	certificate, err := tls.X509KeyPair([]byte(chain), []byte(key))
	return &tls.Config{Certificates: []tls.Certificate{certificate}}, err
}

// checkExposure refuses a port that other machines can reach, unless the operator has said who may use it.
func (n *network) checkExposure(loginChosen bool) error {
	for _, transport := range []struct{ flag, address string }{{"ws", n.ws}, {"kcp", n.kcp}, {"tcp", n.tcp}} {
		if exposed(transport.address) && !loginChosen {
			return cli.Usagef("--%s %s lets other machines connect, and anybody could play: "+
				"add --login tickets, basic or device, or else --no-login", transport.flag, transport.address)
		}
	}
	if exposed(n.admin) && n.adminToken == "" {
		return cli.Usagef("other machines can reach --admin %s, so it needs a token: set --admin-token-file or %s, or listen on localhost",
			n.admin, n.adminSecret.Variable)
	}
	return nil
}

func exposed(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	if address == off || host == "localhost" {
		return false
	}
	ip, err := netip.ParseAddr(host)
	return err != nil || !ip.IsLoopback()
}

type listener interface {
	Addr() net.Addr
	io.Closer
}

// listenOn opens the listeners for a flag's address, and returns those that it has opened even on an error.
// The host localhost is both loopback addresses, since a client may resolve that name to either.
func listenOn(address string, listen func(string) (listener, error)) ([]listener, error) {
	host, port, _ := net.SplitHostPort(address)
	if host == "localhost" {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	first, err := listen(address)
	if err != nil {
		return nil, err
	}
	if host != "localhost" || !hasIPv6Loopback() {
		return []listener{first}, nil
	}
	_, port, _ = net.SplitHostPort(first.Addr().String())
	second, err := listen(net.JoinHostPort("::1", port))
	if err != nil {
		return []listener{first}, err
	}
	return []listener{first, second}, nil
}

func hasIPv6Loopback() bool {
	probe, err := net.Listen("tcp", "[::1]:0")
	if err == nil {
		probe.Close()
	}
	return err == nil
}
