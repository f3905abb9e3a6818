// Viewerrig gives the browser tests real rooms of the moba.
//
//	viewerrig report NAME...   writes the report of a simulated match to standard output
//	viewerrig live NAME...     prints the address of an admin port, then obeys lines on standard input
//
// Players take the names in turn. The lines are "play ROOM", "end ROOM", and "cut" to drop the port's connections.
// RIG_TOKEN is the admin token, if any. RIG_GAME is the folder of another game, whose walking NPCs go from start to start.
package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net/http/httptest"
	"os"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/examples/moba"
	"github.com/gasmirror/gasmirror/gas"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/internal/logs/playback"
	"github.com/gasmirror/gasmirror/internal/logs/viewer"
	"github.com/gasmirror/gasmirror/internal/testkit/sim"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/admin"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	modes := map[string]func(server.Config) error{"report": report, "live": live}
	if len(args) < 2 || modes[args[0]] == nil {
		return errors.New("usage: viewerrig report|live NAME [NAME...]")
	}
	files := fs.FS(moba.Files)
	if dir := os.Getenv("RIG_GAME"); dir != "" {
		files = os.DirFS(dir)
	}
	game, err := ruleset.Load(files)
	if err != nil {
		return err
	}
	names := args[1:]
	join := func(room *server.Room, player *server.Player) {
		joined, _ := room.Data.(int)
		player.SetName(names[joined%len(names)])
		room.Data = joined + 1
	}
	return modes[args[0]](server.Config{Game: game, Hooks: server.Hooks{Join: join, Tick: patrol}, Logger: slog.New(slog.DiscardHandler)})
}

func patrol(room *server.Room, _ []gas.Event) {
	w, game := room.World(), room.Game()
	for e := range w.View().Entities() {
		isNPC := int(e.ID()) <= len(game.NPCs)
		if !isNPC || !e.HasMotor() || e.Walking() || w.Tick()%30 != 1 {
			continue
		}
		start := game.Starts[(int(e.ID())+int(w.Tick())/30)%len(game.Starts)]
		if err := w.GoTo(e.ID(), start.Position); err != nil {
			log.Fatal(err)
		}
	}
}

func report(config server.Config) error {
	match, err := sim.RandomPlay(config, 1, 40*time.Second)
	if err != nil {
		return err
	}
	return viewer.Report(context.Background(), os.Stdout, bytes.NewReader(match.Log()), viewer.ReportOptions{Playback: playback.Options{Levels: match.Levels()}})
}

func live(config server.Config) error {
	// The moba's whole field is in sight, so something must be hidden for relevance to show.
	if config.Game.Name == "Moba" {
		config.Hooks.Relevant = map[string]func(*server.Player, *server.Object) bool{
			"Dummy": func(*server.Player, *server.Object) bool { return false },
		}
	}
	srv, err := server.New(config)
	if err != nil {
		return err
	}
	listener, err := simpleweb.Listen("127.0.0.1:0", srv.Accept, simpleweb.Options{})
	if err != nil {
		return err
	}
	port := httptest.NewServer(admin.Handler(srv, admin.Options{Token: os.Getenv("RIG_TOKEN")}))
	fmt.Println(port.URL)

	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		switch verb, name, _ := strings.Cut(lines.Text(), " "); verb {
		case "play":
			go play(fmt.Sprint("ws://", listener.Addr()), name, config.Game.Players)
		case "end":
			for _, room := range srv.Rooms() {
				if room.Name() == name {
					room.End()
				}
			}
		case "cut":
			port.CloseClientConnections()
		}
	}
	return lines.Err()
}

func play(url, room string, units []string) {
	_, err := bot.Run(context.Background(), bot.Config{
		URL: url, Room: room, Bots: 4, Units: units,
		Style: bot.Style{Random: true, Rate: 4, Move: true, Seed: 1},
		Link:  client.Link{Latency: 80 * time.Millisecond},
	})
	if err != nil {
		log.Fatal(err)
	}
}
