package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/auth"
)

var botCommand = cli.Command{
	Name:    "bot",
	Summary: "play on a server with a crowd of bots, and check what they see",
	Details: `Joins bots to the server at --url, where they cast at random. At the end, or on
Ctrl-C, each waits for its verdicts and compares its state with a fresh snapshot.
It fails if a bot could not join, was disconnected, missed an answer or diverged.

Example: gasmirror bot --url ` + defaultURL + ` --bots 20 --latency 150ms`,
	Define: func(flags *flag.FlagSet) cli.Action {
		var c bot.Config
		flags.StringVar(&c.URL, "url", "", "the server's `URL`, as ws://HOST:PORT, or with wss, kcp or tcp (required)")
		flags.IntVar(&c.Bots, "bots", 10, "join `N` bots")
		flags.DurationVar(&c.Duration, "duration", 10*time.Second, "`TIME` to play once all have joined; 0 is until Ctrl-C")
		rate := flags.String("rate", "2", "each bot's casts `PER_SECOND`, or max")
		flags.BoolVar(&c.Style.Move, "move", false, "walk about instead of standing still")
		flags.DurationVar(&c.Link.Latency, "latency", 0, "`TIME` added to each round trip")
		flags.DurationVar(&c.Link.Jitter, "jitter", 0, "the most `TIME` added at random in each direction")
		flags.Float64Var(&c.Link.Loss, "loss", 0, "the `SHARE` of packets that are lost, such as 0.02")
		flags.StringVar(&c.Room, "room", "", "join the room with this `NAME`, not the first with a free seat")
		flags.Func("unit", "play these `UNITS` in turn, with commas between", func(list string) error {
			for unit := range strings.SplitSeq(list, ",") {
				c.Units = append(c.Units, strings.TrimSpace(unit))
			}
			return nil
		})
		flags.Uint64Var(&c.Style.Seed, "seed", 1, "seed the bots' choices and their links with `N`")
		flags.BoolVar(&c.NoPrediction, "no-prediction", false, "show only what the server has confirmed")
		var login credentials
		login.define(flags)
		asJSON := flags.Bool("json", false, "print the report as one JSON object")
		return func(ctx context.Context, _ cli.Operands, stdout, stderr io.Writer) (err error) {
			if c.Style.Rate, err = parseRate(*rate); err != nil {
				return err
			}
			if err := checkBotFlags(&c); err != nil {
				return err
			}
			if err := login.load(); err != nil {
				return err
			}
			c.Login = botLogin(&login)
			return runBots(ctx, c, *asJSON, stdout, stderr)
		}
	},
}

// botLogin makes each bot a player of its own, also beside another crowd.
func botLogin(c *credentials) func(int, *client.Options) error {
	crowd := rand.Text()[:8]
	return func(index int, options *client.Options) (err error) {
		player := fmt.Sprintf("bot-%s-%d", crowd, index)
		switch c.method {
		case loginTickets:
			options.Ticket, err = c.key.Sign(auth.Ticket{
				Identity: auth.Identity{Player: player, Room: options.Room},
				Audience: c.audience, Expires: time.Now().Add(defaultTicketLifetime),
			})
		case loginBasic:
			options.Username, options.Password = c.username, c.password
		case loginDevice:
			options.DeviceID = player
		}
		return err
	}
}

func parseRate(text string) (float64, error) {
	if text == "max" {
		return bot.MaxRate, nil
	}
	rate, err := strconv.ParseFloat(text, 64)
	if err != nil || !(rate >= 0) {
		return 0, cli.Usagef("--rate must be a number of at least 0, or max, not %q", text)
	}
	return rate, nil
}

func checkBotFlags(c *bot.Config) error {
	switch u, err := url.Parse(c.URL); {
	case c.URL == "":
		return cli.Usagef("--url is missing; 'gasmirror serve' listens on %s by default", defaultURL)
	case err != nil || !slices.Contains([]string{"ws", "wss", "kcp", "tcp"}, u.Scheme) || u.Hostname() == "":
		return cli.Usagef("--url must look like ws://HOST:PORT, or the same with wss, kcp or tcp, not %q", c.URL)
	case c.Bots < 1:
		return cli.Usagef("--bots must be at least 1")
	case c.Duration < 0 || c.Link.Latency < 0 || c.Link.Jitter < 0:
		return cli.Usagef("--duration, --latency and --jitter must not be negative")
	case !(c.Link.Loss >= 0 && c.Link.Loss < 1):
		return cli.Usagef("--loss must be from 0 to below 1: 2%% is 0.02")
	}
	return nil
}

func runBots(ctx context.Context, c bot.Config, asJSON bool, stdout, stderr io.Writer) error {
	line := cli.NewStatusLine(stderr)
	if line != nil {
		c.Progress = func(p bot.Progress) { line.Show(describeProgress(p)) }
	}
	report, err := bot.Run(ctx, c)
	line.Clear()
	if strings.HasPrefix(c.URL, "kcp:") && report.Joined > 0 {
		// No kernel says goodbye for UDP: exiting at once would leave the seats taken until the timeout.
		time.Sleep(c.Link.Latency + c.Link.Jitter + 250*time.Millisecond)
	}
	if asJSON {
		err = errors.Join(err, cli.PrintJSON(stdout, report))
	} else if err == nil {
		printReport(stdout, &report)
	}
	if err == nil && !report.OK() {
		return errors.New(report.FirstError)
	}
	return err
}

func describeProgress(p bot.Progress) string {
	r := &p.Report
	return fmt.Sprintf("%s %v: %d/%d bots, %d accepted, %d rejected, verdict %d ms", p.Phase,
		p.Elapsed.Truncate(time.Second), r.Joined-r.Disconnects, r.Bots, r.Accepted, rejections(r), r.VerdictMillis.Median)
}

func rejections(r *bot.Report) (total int) {
	for _, n := range r.Rejected {
		total += n
	}
	return total
}

func printReport(w io.Writer, r *bot.Report) {
	row := func(label, format string, args ...any) {
		fmt.Fprintf(w, "%-12s %s\n", label, fmt.Sprintf(format, args...))
	}
	row("Bots", "%d of %d joined and played for %.1f s", r.Joined, r.Bots, r.Seconds)
	row("Requests", "%d: %d accepted, %d rejected, %d unanswered", r.Requested, r.Accepted, rejections(r), r.Unanswered)
	for _, reason := range slices.Sorted(maps.Keys(r.Rejected)) {
		row("", "%d rejected as %s", r.Rejected[reason], reason)
	}
	if r.Requested > r.Unanswered {
		row("Verdicts", "median %d ms, 99th percentile %d ms", r.VerdictMillis.Median, r.VerdictMillis.P99)
	}
	row("Corrections", "%d", r.Corrections)
	bytes := r.BytesPerSecond
	row("Received", "%.0f B/s a client, of which abilities %.0f", bytes.Received, bytes.AbilityReceived)
	row("Sent", "%.0f B/s a client, of which abilities %.0f", bytes.Sent, bytes.AbilitySent)
	row("Check", "%d diverged, %d unchecked, %d disconnected", r.Diverged, r.Unchecked, r.Disconnects)
	if r.Reconnects > 0 {
		row("Reconnects", "%d", r.Reconnects)
	}
}
