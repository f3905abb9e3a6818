package bot_test

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/gas/ruleset"
	"github.com/gasmirror/gasmirror/mirrorproto/simpleweb"
	"github.com/gasmirror/gasmirror/server"
	"github.com/gasmirror/gasmirror/server/auth"
)

func ExampleRun() {
	game, err := ruleset.Parse("{version: 1, players: [Mage], units: {Mage: {assetId: 1, abilities: [Wave]}}, abilities: {Wave: {}}}")
	if err != nil {
		panic(err)
	}
	s, err := server.New(server.Config{Game: game, Login: auth.Device(), Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		panic(err)
	}
	defer s.Close()
	listener, err := simpleweb.Listen("127.0.0.1:0", s.Accept, simpleweb.Options{})
	if err != nil {
		panic(err)
	}
	defer listener.Close()

	report, err := bot.Run(context.Background(), bot.Config{
		URL: "ws://" + listener.Addr().String(), Bots: 3, Duration: 100 * time.Millisecond, Style: bot.Style{Rate: bot.MaxRate},
		Login: func(i int, options *client.Options) error {
			options.DeviceID = fmt.Sprint("bot-", i)
			return nil
		},
	})
	fmt.Println(report.Joined, report.OK(), err)
	// Output: 3 true <nil>
}
