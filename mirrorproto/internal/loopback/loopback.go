// Package loopback makes "localhost" mean both IP families to a listener. A
// Mirror client tries only the first address that the name resolves to.
package loopback

import (
	"io"
	"net"
	"strings"
)

// portTries bounds the search for a port that is free in both families.
const portTries = 8

// Listen opens addr with open, which also reports the address that it got. The
// host localhost gives 127.0.0.1 and, if the machine has it, ::1 on the same port.
func Listen[S io.Closer](addr string, open func(addr string) (S, net.Addr, error)) ([]S, error) {
	host, port, _ := net.SplitHostPort(addr) // open reports a bad address
	both := strings.EqualFold(host, "localhost")
	if both {
		addr = net.JoinHostPort("127.0.0.1", port)
		both = HasIPv6()
	}
	for try := 1; ; try++ {
		first, bound, err := open(addr)
		if err != nil {
			return nil, err
		}
		if !both {
			return []S{first}, nil
		}
		_, boundPort, _ := net.SplitHostPort(bound.String())
		second, _, err := open(net.JoinHostPort("::1", boundPort))
		if err == nil {
			return []S{first, second}, nil
		}
		_ = first.Close()
		if port != "0" || try == portTries {
			return nil, err
		}
	}
}

func ListenTCP(addr string) ([]net.Listener, error) {
	return Listen(addr, func(addr string) (net.Listener, net.Addr, error) {
		socket, err := net.Listen("tcp", addr)
		if err != nil {
			return nil, nil, err
		}
		return socket, socket.Addr(), nil
	})
}

// HasIPv6 reports whether the machine has ::1.
func HasIPv6() bool {
	probe, err := net.ListenPacket("udp", "[::1]:0")
	if err == nil {
		_ = probe.Close()
	}
	return err == nil
}
