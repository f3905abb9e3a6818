package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/gasmirror/gasmirror/mirrorproto/kcp2k"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/mirrorproto/telepathy"
)

const (
	off = "off"
	// defaultPort is that of Mirror's SimpleWebTransport.
	defaultPort = "27777"
	defaultURL  = "ws://127.0.0.1:" + defaultPort
	// defaultSocket has the port of both KcpTransport (UDP) and TelepathyTransport (TCP).
	defaultSocket = "localhost:7777"
)

// endpoint is one way into the server. Each entry of endpoints gives serve a flag.
type endpoint struct {
	flag, usage    string
	defaultAddress string
	// url is a format for the address that it listens on.
	url string
	// secureURL replaces url if the endpoint uses the certificate.
	secureURL string
	note      string
	listen    func(address string, s *site) (listener, error)
}

type listener interface {
	Addr() net.Addr
	io.Closer
}

var endpoints = []endpoint{
	{
		flag: "ws", usage: "WebSocket `ADDR`, or off",
		defaultAddress: "localhost:" + defaultPort, url: "ws://%s", secureURL: "wss://%s",
		listen: func(address string, s *site) (listener, error) {
			return simpleweb.Listen(address, s.server.Accept, s.web)
		},
	},
	{
		flag: "kcp", usage: "KCP (UDP) `ADDR`, or off",
		defaultAddress: defaultSocket, url: "kcp://%s",
		listen: func(address string, s *site) (listener, error) {
			return kcp2k.Listen(address, s.server.Accept, s.kcp)
		},
	},
	{
		flag: "tcp", usage: "Telepathy (TCP) `ADDR`, or off",
		defaultAddress: defaultSocket, url: "tcp://%s",
		listen: func(address string, s *site) (listener, error) {
			return telepathy.Listen(address, s.server.Accept, s.tcp)
		},
	},
	{
		flag: "admin", usage: "`ADDR` for health, metrics, API and inspector",
		defaultAddress: off, url: "http://%s/", note: " (the inspector)",
		listen: func(address string, s *site) (listener, error) { return listenHTTP(address, s.admin, s.log) },
	},
}

func (e *endpoint) urlOf(address net.Addr, s *site) string {
	if s.web.TLS != nil && e.secureURL != "" {
		return fmt.Sprintf(e.secureURL, address)
	}
	return fmt.Sprintf(e.url, address)
}

// address is the value of an endpoint's flag.
type address struct{ text *string }

func (a address) String() string {
	if a.text == nil {
		return ""
	}
	return *a.text
}

func (a address) Set(text string) error {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil && text != off {
		return errors.New("it must be HOST:PORT, :PORT or off")
	}
	*a.text = text
	return nil
}

// open listens on a flag's address. The host localhost is both
// loopback addresses, since a client may resolve that name to either.
func (e *endpoint) open(address string, s *site) ([]listener, error) {
	host, port, _ := net.SplitHostPort(address)
	if host == "localhost" {
		address = net.JoinHostPort("127.0.0.1", port)
	}
	first, err := e.listen(address, s)
	if err != nil {
		return nil, err
	}
	if host != "localhost" || !hasIPv6Loopback() {
		return []listener{first}, nil
	}
	_, port, _ = net.SplitHostPort(first.Addr().String())
	second, err := e.listen(net.JoinHostPort("::1", port), s)
	if err != nil {
		return nil, errors.Join(err, first.Close())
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

type httpListener struct {
	socket net.Listener
	server http.Server
	served chan error
}

func listenHTTP(address string, handler http.Handler, log *slog.Logger) (listener, error) {
	socket, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	l := &httpListener{
		socket: socket, served: make(chan error, 1),
		server: http.Server{
			Handler: handler, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second,
			ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
		},
	}
	go func() { l.served <- l.server.Serve(socket) }()
	return l, nil
}

func (l *httpListener) Addr() net.Addr { return l.socket.Addr() }

func (l *httpListener) Close() error {
	// An open inspector is first told that its room has ended.
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	err := l.server.Shutdown(ctx)
	if err != nil {
		err = l.server.Close()
	}
	if served := <-l.served; !errors.Is(served, http.ErrServerClosed) {
		return served
	}
	return err
}
