package host

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/gasmirror/gasmirror/client"
	"github.com/gasmirror/gasmirror/client/bot"
	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/mirrorproto/encryption"
	"github.com/gasmirror/gasmirror/server/auth"
)

func (p *Program) botCommand() *cobra.Command {
	b := botJob{program: p, crowd: rand.Text()[:8]}
	command := &cobra.Command{
		Use:     "bot",
		Aliases: []string{"bots"},
		Short:   "Play on a server with a crowd of bots, and check what they see",
		Long: `Joins bots to the server at --url, where they fight, help each other and go for
the match's objectives. At the end, or on Ctrl-C, each waits for its verdicts and
compares its state with a fresh snapshot; so it does if its room ends first.
It fails if a bot could not join, was disconnected, missed an answer or diverged.`,
		Example: "  " + p.Name + " bot --url " + defaultURL + " --bots 20 --latency 150ms",
		Args:    cli.Operands,
		RunE:    b.run,
	}
	flags, c := command.Flags(), &b.config
	flags.StringVar(&c.URL, "url", "", "the server's `URL`: ws://HOST:PORT, or wss, kcp or tcp (required)")
	cli.Var(flags, &c.Bots, "bots", "10", "join `N` bots", parseLimit)
	cli.Var(flags, &c.Duration, "duration", "10s", "`TIME` to play once all have joined; 0 is until Ctrl-C", parseTime)
	cli.Var(flags, &c.Matches, "matches", "", "play until `N` matches have ended, and then by default for any time", parseLimit)
	cli.Var(flags, &c.Style.Rate, "rate", "2", "each bot's casts `PER_SECOND`, or max", parseRate)
	flags.BoolVar(&c.Style.Move, "move", true, "walk; --move=false stands still")
	flags.BoolVar(&c.Style.Random, "random", false, "cast and walk at random, for a steady load")
	cli.Var(flags, &c.Link.Latency, "latency", "", "`TIME` added to each round trip", parseTime)
	cli.Var(flags, &c.Link.Jitter, "jitter", "", "the most `TIME` added at random in each direction", parseTime)
	flags.Float64Var(&c.Link.Loss, "loss", 0, "the `SHARE` of packets that are lost, such as 0.02")
	flags.StringVar(&c.Room, "room", "", "join the room with this `NAME`, not the first with a free seat")
	cli.List(flags, &c.Units, "unit", "play these `UNITS` in turn, comma-separated (default: all)")
	cli.List(flags, &c.Teams, "team", "join these `TEAMS` in turn, comma-separated (default: the smallest)")
	flags.Uint64Var(&c.Style.Seed, "seed", 1, "seed the bots' choices and their links with `N`")
	flags.BoolVar(&c.NoPrediction, "no-prediction", false, "show only what the server has confirmed")
	flags.BoolVar(&b.json, "json", false, "print the report as one JSON object")
	flags.BoolVar(&b.encrypt, "encrypt", false, "speak Mirror's EncryptionTransport")
	cli.Var(flags, &b.fingerprint, "fingerprint", "", "encrypt, and trust only the key with this `FINGERPRINT`", encryption.ParseFingerprint)
	b.login.define(flags)
	return command
}

type botJob struct {
	program *Program
	config  bot.Config
	login   credentials
	json    bool
	crowd   string // keeps its players apart from those of another run

	encrypt     bool
	fingerprint string
}

func (b *botJob) run(command *cobra.Command, _ []string) error {
	c := b.config
	if err := checkBotFlags(&c); err != nil {
		return err
	}
	if c.Matches > 0 && !command.Flags().Changed("duration") {
		c.Duration = 0
	}
	if err := b.login.load(); err != nil {
		return err
	}
	progress := cli.Progress{Out: command.ErrOrStderr()}
	c.Login = b.prepare
	c.Progress = func(p bot.Progress) {
		r := &p.Report
		text := fmt.Sprintf("%s %v: %d/%d bots, %d accepted, %d rejected, verdict %d ms", p.Phase,
			p.Elapsed.Truncate(time.Second), r.Joined-r.Disconnects, r.Bots, r.Accepted, rejections(r), r.VerdictMillis.Median)
		progress.Show(text, int64(p.Elapsed), int64(c.Duration))
	}
	report, err := bot.Run(command.Context(), c)
	progress.Clear()
	if strings.HasPrefix(c.URL, "kcp:") && report.Joined > 0 {
		// No kernel says goodbye for UDP: exiting at once would leave the seats taken until the timeout.
		time.Sleep(c.Link.Latency + c.Link.Jitter + 250*time.Millisecond)
	}
	if b.json {
		err = errors.Join(err, cli.PrintJSON(command.OutOrStdout(), report))
	} else if err == nil {
		err = printReport(command.OutOrStdout(), &report)
	}
	if err == nil && !report.OK() {
		return errors.New(report.FirstError)
	}
	return err
}

// prepare gives a bot the game's components, and makes it a player of its own.
func (b *botJob) prepare(index int, options *client.Options) (err error) {
	options.Behaviours = b.program.Behaviours
	options.Encrypt = b.encrypt
	if b.fingerprint != "" {
		options.Fingerprints = []string{b.fingerprint}
	}
	player := fmt.Sprintf("bot-%s-%d", b.crowd, index)
	switch b.login.method {
	case loginTickets:
		options.Ticket, err = b.login.key.Sign(auth.Ticket{
			Identity: auth.Identity{Player: player, Room: options.Room},
			Audience: b.login.audience, Expires: time.Now().Add(defaultTicketLifetime),
		})
	case loginBasic:
		options.Username, options.Password = b.login.username, b.login.password
	case loginDevice:
		options.DeviceID = player
	}
	if err != nil || b.program.Bot == nil {
		return err
	}
	return b.program.Bot(index, options)
}

func parseRate(text string) (float64, error) {
	if text == "max" {
		return bot.MaxRate, nil
	}
	rate, err := strconv.ParseFloat(text, 64)
	if err != nil || !(rate >= 0) {
		return 0, errors.New("it must be a number of at least 0, or max")
	}
	return rate, nil
}

func checkBotFlags(c *bot.Config) error {
	switch u, err := url.Parse(c.URL); {
	case c.URL == "":
		return cli.Usagef("--url is missing; serve listens on %s by default", defaultURL)
	case err != nil || !slices.Contains([]string{"ws", "wss", "kcp", "tcp"}, u.Scheme) || u.Hostname() == "":
		return cli.Usagef("--url must look like ws://HOST:PORT, or the same with wss, kcp or tcp, not %q", c.URL)
	case !(c.Link.Loss >= 0 && c.Link.Loss < 1):
		return cli.Usagef("--loss must be from 0 to below 1: 2%% is 0.02")
	}
	return nil
}

func rejections(r *bot.Report) (total int) {
	for _, n := range r.Rejected {
		total += n
	}
	return total
}

func printReport(w io.Writer, r *bot.Report) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(label, format string, args ...any) { fmt.Fprintf(table, label+"\t"+format+"\n", args...) }
	row("Bots", "%d of %d joined and played for %.1f s", r.Joined, r.Bots, r.Seconds)
	for i := range r.Matches {
		row("Match", "%s", describeMatch(&r.Matches[i]))
	}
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
	if r.Ended > 0 {
		row("Rooms", "ended normally for %d of the bots", r.Ended)
	}
	if r.Reconnects > 0 {
		row("Reconnects", "%d", r.Reconnects)
	}
	return table.Flush()
}
