package agones_test

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/gasmirror/gasmirror/examples/arena"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/testkit/sidecartest"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/agones"
)

func Example() {
	defer pretendAgones()() // in a pod, leave this out

	game, err := ruleset.Load(arena.Files)
	if err != nil {
		log.Fatal(err)
	}
	s, err := server.New(server.Config{Game: game})
	if err != nil {
		log.Fatal(err)
	}
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer listener.Close()

	running, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	shutdown, err := agones.Start(s, agones.Options{OnShutdown: stop, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		log.Fatal(err)
	}
	<-running.Done()

	deadline, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	fmt.Println("drain:", s.Drain(deadline))
	fmt.Println("shutdown:", shutdown())
	// Output:
	// the GameServer is Ready, and its fleet scales down
	// drain: <nil>
	// shutdown: <nil>
}

func pretendAgones() (stop func()) {
	sidecar := sidecartest.New(log.Panicf)
	web := httptest.NewServer(sidecar)
	os.Setenv("AGONES_SDK_HTTP_PORT", web.URL[strings.LastIndex(web.URL, ":")+1:])
	go func() {
		for g, changed := sidecar.Get(); g.State != "Ready"; g, changed = sidecar.Get() {
			<-changed
		}
		fmt.Println("the GameServer is Ready, and its fleet scales down")
		sidecar.Edit(func(g *sidecartest.GameServer) { g.State = "Shutdown" })
	}()
	return func() {
		os.Unsetenv("AGONES_SDK_HTTP_PORT")
		web.Close()
	}
}
